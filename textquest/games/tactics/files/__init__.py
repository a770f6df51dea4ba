"""Parties, quests and games in progress, to and from their files."""
