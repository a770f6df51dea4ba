"""Bots that play the dungeon."""
