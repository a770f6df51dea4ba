"""Crystal's rules, which use only whole numbers and report what happens as events."""
