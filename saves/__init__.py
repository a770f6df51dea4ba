"""The ready-made parties, installed as `textquest.saves`."""
