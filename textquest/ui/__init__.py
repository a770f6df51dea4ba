"""Scenes, the stack that they live on, and the widgets that they are made of."""
