"""How a character is made. Nothing here knows of files or screens."""
