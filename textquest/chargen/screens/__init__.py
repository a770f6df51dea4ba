"""The generator on screen."""
