"""Quest Creator in words."""
