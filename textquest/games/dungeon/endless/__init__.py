"""The endless caverns: a level for every seed and depth."""
