"""What the player sees of the dungeon."""
