"""A quest's terrain, with pathfinding and lines of sight."""

from collections.abc import Container, Iterable, Mapping, Sequence, Set
from functools import lru_cache
from zlib import crc32

from textquest.core.geometry import Point, Rect
from textquest.core.grid import ray, spread
from textquest.core.lazy_dict import LazyDict

GROUND = ".,:="
LOW = "~o+"  # Low tiles block movement but not sight. Tall tiles block both.
TALL = "#%&"
TILES = GROUND + LOW + TALL
CACHE_SIZE = 200_000  # Each of a terrain's caches holds at most this many entries.

# A pair of offsets blocks the ray if both tiles are tall.
Ray = tuple[tuple[int, int, int, int], ...]


class Terrain:
    """A map that never changes, so every copy of a battle shares one map and its caches."""

    def __init__(self, rows: Sequence[str]) -> None:
        self.rows = tuple(rows)
        self.width, self.height = len(rows[0]), len(rows)
        wall = TALL[0] * (self.width + 1)
        # An extra wall runs below and to the right, which is also where index -1 leads.
        self._walled = (*(row + TALL[0] for row in rows), wall)
        self._hash = crc32("".join(rows).encode())  # Unlike `hash`, it holds in any process.
        self.exits = LazyDict(self._exits, CACHE_SIZE)
        self._sight = LazyDict(self._clear_between, CACHE_SIZE)
        self._views = LazyDict(self._view, CACHE_SIZE)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Terrain) and self.rows == other.rows

    def __hash__(self) -> int:
        return self._hash

    def tile(self, cell: Point) -> str:
        x, y = cell
        return self.rows[y][x] if 0 <= x < self.width and 0 <= y < self.height else TALL[0]

    def walkable(self, cell: Point) -> bool:
        return self.tile(cell) in GROUND

    def cleared(self, area: Rect, ground: str) -> "Terrain":
        """Return a new map, with `ground` in place of whatever blocks movement in `area`."""
        rows, swap = list(self.rows), str.maketrans(dict.fromkeys(LOW + TALL, ground))
        for y, row in enumerate(rows[area.y : area.bottom], area.y):
            rows[y] = row[: area.x] + row[area.x : area.right].translate(swap) + row[area.right :]
        return Terrain(rows)

    def sees(self, a: Point, b: Point) -> bool:
        """Return whether two cells see each other. Only tall terrain blocks a line of sight."""
        return self._sight[a, b]

    def in_view(self, cell: Point, reach: int) -> tuple[Point, ...]:
        """Return the walkable cells within `reach` and in sight of `cell`, itself included."""
        return self._views[cell, reach]

    def in_view_of_any(self, cells: Set[Point], reach: int) -> set[Point]:
        """Return the union of `in_view` for all `cells`, searching only from their outline."""
        seen, tried = set(cells), set(cells)
        edge = {cell: cell for cell in cells}  # Each edge cell maps to a nearest one of `cells`.
        for _ in range(reach):
            last, edge = edge, {}
            for (x, y), nearest in last.items():
                for cell in ((x, y - 1), (x, y + 1), (x - 1, y), (x + 1, y)):
                    if cell not in tried:
                        tried.add(cell)
                        edge[cell] = nearest
            for cell in filter(self.walkable, edge):
                if self.sees(edge[cell], cell) or self._seen_from_any(cell, cells, reach):
                    seen.add(cell)
        return seen

    def distances(
        self,
        starts: Iterable[Point],
        steps: int | None = None,
        blocked: Container[Point] = (),
        max_cells: int | None = None,
    ) -> dict[Point, int]:
        """Return each cell's steps from the nearest of `starts`, nearest cells first."""
        for taken, found in enumerate(spread(self.exits, starts, blocked)):
            if taken == steps or (max_cells is not None and len(found) >= max_cells):
                break
        return found

    def path(self, walked: Mapping[Point, int], end: Point) -> tuple[Point, ...]:
        """Return a shortest path to `end` through the step counts in `walked`, with both ends."""
        cells = [end]
        for steps in range(walked[end] - 1, -1, -1):
            for cell in self.exits[cells[-1]]:
                if walked.get(cell) == steps:
                    cells.append(cell)
                    break
        return tuple(cells[::-1])

    def _exits(self, cell: Point) -> tuple[Point, ...]:
        (x, y), rows = cell, self._walled
        beside = (x, y - 1), (x, y + 1), (x - 1, y), (x + 1, y)
        return tuple([onward for onward in beside if rows[onward[1]][onward[0]] in GROUND])

    def _seen_from_any(self, cell: Point, cells: Set[Point], reach: int) -> bool:
        return any(self.sees(other, cell) for other in diamond(cell, reach) if other in cells)

    def _view(self, key: tuple[Point, int]) -> tuple[Point, ...]:
        centre, reach = key
        near = filter(self.walkable, diamond(centre, reach))
        return tuple(cell for cell in near if self._clear_between((centre, cell)))

    def _clear_between(self, ends: tuple[Point, Point]) -> bool:
        a, b = ends
        return self._clear_from(a, b) or self._clear_from(b, a)

    def _clear_from(self, a: Point, b: Point) -> bool:
        x, y = a
        rows = self.rows
        for dx, dy, other_dx, other_dy in _ray(b[0] - x, b[1] - y):
            if rows[y + dy][x + dx] in TALL and rows[y + other_dy][x + other_dx] in TALL:
                return False
        return True


def distance(a: Point, b: Point) -> int:
    return abs(a[0] - b[0]) + abs(a[1] - b[1])


def diamond(centre: Point, reach: int) -> list[Point]:
    """Return every cell within `reach` of `centre`, on the map or off it, in reading order."""
    x, y = centre
    return [
        (x + dx, y + dy)
        for dy in range(-reach, reach + 1)
        for dx in range(abs(dy) - reach, reach - abs(dy) + 1)
    ]


@lru_cache(maxsize=8192)
def _ray(dx: int, dy: int) -> Ray:
    """Return the cells that a line crosses, each doubled, and the pairs that it passes between."""
    length = max(abs(dx), abs(dy))
    pairs = []
    last_x = last_y = 0
    for step, (x, y) in enumerate(ray((0, 0), (dx, dy), length), 1):
        if x != last_x and y != last_y:
            pairs.append((x, last_y, last_x, y))
        if step < length:
            pairs.append((x, y, x, y))
        last_x, last_y = x, y
    return tuple(pairs)
