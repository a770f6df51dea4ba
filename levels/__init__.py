"""The built-in content of every game, installed as `textquest.levels`."""
