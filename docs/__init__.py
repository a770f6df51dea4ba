"""The manual, installed as `textquest.docs` so that `textquest help` can show it."""
