"""The character generator's screens."""
