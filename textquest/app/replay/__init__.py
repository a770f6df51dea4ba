"""Watching replays: the list of them, the viewer, and checking and exporting one."""
