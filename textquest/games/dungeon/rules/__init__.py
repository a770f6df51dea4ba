"""The rules of the dungeon. They use no terminal, clock or file."""
