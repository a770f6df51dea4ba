"""The rules of the dungeon: no terminal, clock or file."""
