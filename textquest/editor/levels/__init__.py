"""Editing a real-time game's level: several maps drawn as text, to be played or tried by a bot."""
