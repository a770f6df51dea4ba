"""Line of sight and lighting: which tiles can be seen from a tile, and which are lit.

A set of tiles is one integer, with the bit `y * width + x` set for each tile.
"""

from collections.abc import Iterable, Iterator
from functools import cache

from textquest.core.geometry import Point
from textquest.core.grid import ray
from textquest.games.dungeon.rules.terrain import BRAZIER, CLEAR, Terrain

SIGHT_RANGE = 18
BRAZIER_LIGHT = 4
SIGHT_CACHE_SIZE = 2000

# A sight is a bit offset, then the tiles in view and the lit ones, both counted from that offset.
Sight = tuple[int, int, int]


def field_of_view(terrain: Terrain, x: int, y: int, radius: int) -> Iterator[Point]:
    """Yield the tiles in view from a tile, some of them twice.

    This is symmetric shadowcasting, so any creature that the hero can see can also see him.
    """
    yield x, y
    flags, width, height = terrain.flags, terrain.width, terrain.height
    limit = radius * (radius + 1)
    for ahead_x, ahead_y in ((1, 0), (-1, 0), (0, 1), (0, -1)):
        # Each entry is a row's depth, and two fractions for the slopes between which it is in view.
        rows = [(1, -1, 1, 1, 1)]
        while rows:
            depth, low, low_over, high, high_over = rows.pop()
            first = (2 * depth * low + low_over) // (2 * low_over)
            last = -((high_over - 2 * depth * high) // (2 * high_over))
            was_clear = None
            for column in range(first, last + 1):
                at_x = x + ahead_x * depth + ahead_y * column
                at_y = y + ahead_y * depth + ahead_x * column
                inside = 0 <= at_x < width and 0 <= at_y < height
                clear = inside and flags[at_y][at_x] & CLEAR > 0
                centred = column * low_over >= depth * low and column * high_over <= depth * high
                near = depth * depth + column * column <= limit
                if near and (centred if clear else inside):
                    yield at_x, at_y
                if clear and was_clear is False:
                    low, low_over = 2 * column - 1, 2 * depth
                elif was_clear and not clear and depth < radius:
                    rows.append((depth + 1, low, low_over, 2 * column - 1, 2 * depth))
                was_clear = clear
            if was_clear and depth < radius:
                rows.append((depth + 1, low, low_over, high, high_over))


def lit_by_braziers(terrain: Terrain) -> frozenset[Point]:
    braziers = terrain.find(BRAZIER)
    return frozenset(
        cell for x, y in braziers for cell in field_of_view(terrain, x, y, BRAZIER_LIGHT)
    )


def sight_from(terrain: Terrain, x: int, y: int, torch: int, lit_cells: frozenset[Point]) -> Sight:
    if (sight := terrain.sights.get((x, y, torch))) is None:
        first, limit = max(y - SIGHT_RANGE, 0) * terrain.width, torch * (torch + 1)
        line = lit = 0
        for cell in field_of_view(terrain, x, y, SIGHT_RANGE):
            bit = 1 << cell[1] * terrain.width + cell[0] - first
            line |= bit
            if (cell[0] - x) ** 2 + (cell[1] - y) ** 2 <= limit or cell in lit_cells:
                lit |= bit
        if len(terrain.sights) >= SIGHT_CACHE_SIZE:
            terrain.sights.clear()
        sight = terrain.sights[x, y, torch] = first, line, lit
    return sight


def unobstructed(terrain: Terrain, origin: Point, cells: Iterable[Point]) -> tuple[Point, ...]:
    """Return the `cells` that have no wall between them and `origin`."""
    x, y = origin
    kept = []
    for cell in cells:
        for dx, dy in _between(cell[0] - x, cell[1] - y):
            if not terrain.allows(x + dx, y + dy, CLEAR):
                break
        else:
            kept.append(cell)
    return tuple(kept)


@cache
def _between(dx: int, dy: int) -> list[Point]:
    return ray((0, 0), (dx, dy), max(abs(dx), abs(dy)) - 1)
