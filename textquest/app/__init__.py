"""The interactive program: the main loop, the launcher and the screens that belong to no game."""
