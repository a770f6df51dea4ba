"""Walking distances within a cavern, for creatures' pathfinding and for wards."""

from functools import lru_cache
from itertools import islice

from textquest.core.geometry import Point
from textquest.core.grid import spread
from textquest.games.dungeon.rules.terrain import Terrain

MAX_DISTANCE = 20


@lru_cache(maxsize=128)
def distances_to(terrain: Terrain, x: int, y: int, limit: int = MAX_DISTANCE) -> dict[Point, int]:
    """Return the number of steps to a tile from each floor tile within `limit` steps of it."""
    *_, steps = islice(spread(terrain.exits, [(x, y)]), limit + 1)
    return steps
