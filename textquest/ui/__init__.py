"""Scenes, the stack that holds them, and the widgets that screens are made of."""
