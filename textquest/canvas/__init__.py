"""The cell buffer that scenes draw on, and how it is to look on a given terminal."""
