"""Watching another player's games."""
