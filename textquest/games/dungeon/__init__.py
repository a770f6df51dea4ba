"""Caverns of Serpentile, a real-time dungeon seen from above. The code calls it the dungeon."""
