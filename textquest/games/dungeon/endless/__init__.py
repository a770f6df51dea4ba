"""The generator of the endless caverns, which makes a level for any seed and depth."""
