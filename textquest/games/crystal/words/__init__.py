"""Crystal in words."""
