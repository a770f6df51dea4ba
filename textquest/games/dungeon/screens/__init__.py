"""The dungeon's screens and drawing code."""
