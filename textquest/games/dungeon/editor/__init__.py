"""The editor of the dungeon's levels."""
