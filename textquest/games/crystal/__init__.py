"""Crystal, a scrolling platformer."""
