"""What the real-time games share: a sitting, the scene that plays it, and its menus."""
