"""Line of sight and lighting: which tiles can be seen from a tile, and which are lit.

A set of tiles is one integer, with the bit `y * width + x` set for each tile.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cache, lru_cache
from math import isqrt

from textquest.core.geometry import Point
from textquest.core.grid import ray
from textquest.games.dungeon.rules.terrain import BRAZIER, CLEAR, Terrain

SIGHT_RANGE = 18
BRAZIER_LIGHT = 4
SIGHT_CACHE_SIZE = 2000

# A sight is a bit offset, then the tiles in view and the lit ones, both counted from that offset.
Sight = tuple[int, int, int]
# A span of tiles is its first tile's bit, its length, and the step from bit to bit.
Span = tuple[int, int, int]


def field_of_view(terrain: Terrain, x: int, y: int, radius: int) -> Iterator[Point]:
    """Yield the tiles in view from a tile, some of them twice."""
    for start, count, step in _spans_in_view(terrain, x, y, radius):
        for index in range(start, start + count * step, step):
            yield index % terrain.width, index // terrain.width


def _spans_in_view(terrain: Terrain, x: int, y: int, radius: int) -> Iterator[Span]:
    """Yield the tiles in view from a tile, as parts of rows and columns.

    This is symmetric shadowcasting, so any creature that the hero can see can also see him.
    """
    width, height, reaches = terrain.width, terrain.height, _reaches(radius)
    here = y * width + x
    yield here, 1, 1
    # Each quarter has a step ahead and the room that way, and a step across and the room each way.
    for ahead, room, step, before, after in (
        (1, width - 1 - x, width, y, height - 1 - y),
        (-1, x, width, y, height - 1 - y),
        (width, height - 1 - y, 1, x, width - 1 - x),
        (-width, y, 1, x, width - 1 - x),
    ):
        deepest = min(radius, room)
        # Each entry is a row's depth, and two fractions for the slopes between which it is in view.
        rows = [(1, -1, 1, 1, 1)] if deepest else []
        while rows:
            depth, low, low_over, high, high_over = rows.pop()
            first = (2 * depth * low + low_over) // (2 * low_over)
            last = -((high_over - 2 * depth * high) // (2 * high_over))
            left, right = first if first > -before else -before, last if last < after else after
            if left > right:
                continue
            middle = here + depth * ahead
            clear = terrain.clear[middle + left * step : middle + right * step + 1 : step]
            # A wall is seen if any of it is between the slopes, and a floor only if its centre is.
            start = left + (clear[0] and left * low_over < depth * low)
            end = right - (clear[-1] and right * high_over > depth * high)
            reach = reaches[depth]
            start, end = start if start > -reach else -reach, end if end < reach else reach
            if start <= end:
                yield middle + start * step, end - start + 1, step
            if depth == deepest:
                continue
            for gap in clear.split(b"\0"):
                wall = left + len(gap)
                if gap:
                    lower = (low, low_over) if left == first else (2 * left - 1, 2 * depth)
                    upper = (high, high_over) if wall > last else (2 * wall - 1, 2 * depth)
                    rows.append((depth + 1, *lower, *upper))
                left = wall + 1


@cache
def _reaches(radius: int) -> list[int]:
    """Return how far a disc reaches to each side, at each distance from its centre."""
    return [isqrt(radius * (radius + 1) - depth * depth) for depth in range(radius + 1)]


@lru_cache(maxsize=256)
def _span_bits(count: int, step: int) -> int:
    return sum(1 << at * step for at in range(count))


@lru_cache(maxsize=8)
def _tile_bits(cells: frozenset[Point], width: int) -> int:
    rows: defaultdict[int, int] = defaultdict(int)
    for x, y in cells:
        rows[y] |= 1 << x
    return sum(row << y * width for y, row in rows.items())


def lit_by_braziers(terrain: Terrain) -> frozenset[Point]:
    braziers = terrain.find(BRAZIER)
    return frozenset(
        cell for x, y in braziers for cell in field_of_view(terrain, x, y, BRAZIER_LIGHT)
    )


def sight_from(terrain: Terrain, x: int, y: int, torch: int, lit_cells: frozenset[Point]) -> Sight:
    if (sight := terrain.sights.get((x, y, torch))) is None:
        width, line = terrain.width, 0
        first = max(y - SIGHT_RANGE, 0) * width
        for start, count, step in _spans_in_view(terrain, x, y, SIGHT_RANGE):
            line |= _span_bits(count, step) << start - first
        lit, reaches = _tile_bits(lit_cells, width) >> first, _reaches(torch)
        for row in range(max(y - torch, y - SIGHT_RANGE, 0), y + torch + 1):
            reach = reaches[abs(row - y)]
            left, right = max(x - reach, 0), min(x + reach + 1, width)
            lit |= (1 << right - left) - 1 << row * width + left - first
        if len(terrain.sights) >= SIGHT_CACHE_SIZE:
            terrain.sights.clear()
        sight = terrain.sights[x, y, torch] = first, line, line & lit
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
