"""Line of sight and lighting: which tiles can be seen from a tile, and which are lit.

A set of tiles is one integer, with the bit `y * width + x` set for each tile.
"""

from collections import defaultdict
from collections.abc import Iterable
from functools import cache, lru_cache
from itertools import accumulate
from math import isqrt

from textquest.core.geometry import Point
from textquest.core.grid import ray
from textquest.games.dungeon.rules.terrain import BRAZIER, CLEAR, Terrain

SIGHT_RANGE = 18
BRAZIER_LIGHT = 4
SIGHT_CACHE_SIZE = 2000  # Each terrain keeps this many sights.
VIEW_CACHE_SIZE = 8192

# A sight is a bit offset, then the tiles in view and the lit ones, both counted from that offset.
Sight = tuple[int, int, int]


def field_of_view(terrain: Terrain, x: int, y: int, radius: int) -> list[Point]:
    """Return the tiles in view from a tile."""
    width = terrain.width
    bits, top = _view_bits(terrain.clear, width, x, y, radius), max(y - radius, 0)
    columns = range(max(x - radius, 0), min(x + radius + 1, width))
    rows = {row: bits >> (row - top) * width for row in range(top, y + radius + 1)}
    return [(column, row) for row, line in rows.items() for column in columns if line >> column & 1]


@lru_cache(maxsize=VIEW_CACHE_SIZE)
def _view_bits(tiles: bytes, width: int, x: int, y: int, radius: int) -> int:
    """Return the tiles in view from a tile, counted from the first row that is within `radius`.

    This is symmetric shadowcasting, so any creature that the hero can see can also see him.
    `tiles` is a terrain's `clear`, so terrains with the same walls share the cache.
    """
    height = len(tiles) // width
    here, origin = y * width + x, max(y - radius, 0) * width
    view = 1 << here - origin
    # Each quarter has a step ahead and the room that way, and a step across and the room each way.
    for ahead, room, step, before, after in (
        (1, width - 1 - x, width, y, height - 1 - y),
        (-1, x, width, y, height - 1 - y),
        (width, height - 1 - y, 1, x, width - 1 - x),
        (-width, y, 1, x, width - 1 - x),
    ):
        deepest, spans = min(radius, room), _spans(radius, step)
        lefts = _row_ends(radius, -min(before, radius))
        rights = _row_ends(radius, min(after, radius))
        # Each entry is a row's depth, and two fractions for the slopes between which it is in view.
        rows = [(1, -1, 1, 1, 1)] if deepest else []
        for depth, low, low_over, high, high_over in rows:  # The list grows as gaps are found.
            first = (2 * depth * low + low_over) // (2 * low_over)
            last = -((high_over - 2 * depth * high) // (2 * high_over))
            left, right = lefts[depth], rights[depth]
            left, right = first if first > left else left, last if last < right else right
            if left > right:
                continue
            middle = here + depth * ahead
            clear = tiles[middle + left * step : middle + right * step + 1 : step]
            # A wall is seen if any of it is between the slopes, and a floor only if its centre is.
            start = left + 1 if clear[0] and left * low_over < depth * low else left
            end = right - 1 if clear[-1] and right * high_over > depth * high else right
            if start <= end:
                view |= spans[end - start] << middle + start * step - origin
            if depth == deepest:
                continue
            if 0 not in clear and left == first and right == last:
                rows.append((depth + 1, low, low_over, high, high_over))
            elif 1 in clear:
                for gap in clear.split(b"\0"):
                    wall = left + len(gap)
                    if gap:
                        lower = (low, low_over) if left == first else (2 * left - 1, 2 * depth)
                        upper = (high, high_over) if wall > last else (2 * wall - 1, 2 * depth)
                        rows.append((depth + 1, lower[0], lower[1], upper[0], upper[1]))
                    left = wall + 1
    return view


@cache
def _reaches(radius: int) -> list[int]:
    """Return how far a disc reaches to each side, at each distance from its centre."""
    return [isqrt(radius * (radius + 1) - depth * depth) for depth in range(radius + 1)]


@cache
def _row_ends(radius: int, edge: int) -> list[int]:
    """Return where each row of a disc ends on one side, if the map ends at the offset `edge`."""
    return [min(reach, edge) if edge > 0 else max(-reach, edge) for reach in _reaches(radius)]


@lru_cache(maxsize=64)
def _spans(radius: int, step: int) -> list[int]:
    """Return the bits of a line of one tile, of two, and so on. They lie `step` bits apart."""
    return list(accumulate(1 << at * step for at in range(2 * radius + 1)))


@lru_cache(maxsize=1024)
def _torch_bits(width: int, x: int, torch: int) -> int:
    """Return the tiles that a torch in column `x` reaches, counted from the first of their rows."""
    bits, reaches = 0, _reaches(torch)
    for row in range(2 * torch + 1):
        reach = reaches[abs(row - torch)]
        left, right = max(x - reach, 0), min(x + reach + 1, width)
        bits |= (1 << right - left) - 1 << row * width + left
    return bits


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
        width = terrain.width
        first = max(y - SIGHT_RANGE, 0) * width
        line = _view_bits(terrain.clear, width, x, y, SIGHT_RANGE)
        glow, shift = _torch_bits(width, x, torch), (y - torch) * width - first
        glow = glow << shift if shift > 0 else glow >> -shift
        lit = glow | _tile_bits(lit_cells, width) >> first
        if len(terrain.sights) >= SIGHT_CACHE_SIZE:
            terrain.sights.clear()
        sight = terrain.sights[x, y, torch] = first, line, line & lit
    return sight


def up_to_wall(terrain: Terrain, path: list[Point]) -> tuple[Point, ...]:
    """Return a path as far as its first wall, which is included."""
    for number, (x, y) in enumerate(path, 1):
        if not terrain.allows(x, y, CLEAR):
            return tuple(path[:number])
    return tuple(path)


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
