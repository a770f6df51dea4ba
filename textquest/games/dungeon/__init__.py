"""Caverns of Serpentile, a real-time dungeon seen from above."""
