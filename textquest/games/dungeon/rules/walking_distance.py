"""Walking distances within a cavern, for creatures' pathfinding and for wards."""

from functools import lru_cache

from textquest.core.geometry import Point
from textquest.games.dungeon.rules.terrain import Terrain

MAX_DISTANCE = 20


@lru_cache(maxsize=32)
def distances_to(terrain: Terrain, x: int, y: int, limit: int = MAX_DISTANCE) -> dict[Point, int]:
    """Return the number of steps to a tile from each floor tile within `limit` steps of it."""
    steps, edge, exits = {(x, y): 0}, [(x, y)], terrain.exits
    for length in range(1, limit + 1):
        last, edge = edge, []
        for cell in last:
            for onward in exits[cell]:
                if onward not in steps:
                    steps[onward] = length
                    edge.append(onward)
    return steps
