"""A cavern's terrain: the characters of its tiles, and what each tile blocks."""

from collections.abc import Iterable
from functools import partial

from textquest.core.geometry import Point
from textquest.core.lazy_dict import LazyDict

WALK, FLY, CLEAR = 1, 2, 4  # These flags mark tiles that can be walked, flown and seen over.
HERO_WALK = 8  # This flag marks tiles that the hero can walk on. `WALK` is for creatures.
OPEN = WALK | FLY | CLEAR | HERO_WALK

ROCK, WALL, PILLAR = "#", "%", "&"
FLOOR, PAVING, LITTER, BRIDGE = ".", ",", ":", "="
WATER, PIT = "~", "_"
WALLS, FLOORS, GULFS = ROCK + WALL + PILLAR, FLOOR + PAVING + LITTER + BRIDGE, WATER + PIT
SHALLOWS, SPIKES, POISON, BRAZIER, DART_HOLE = "w", "^", '"', "!", "T"
GATE, SLAB, CRACKED, FALSE_WALL, SWITCH = "+", "]", "X", ";", "/"
PRESSED, DOOR = "\\", "|"  # These two tiles never appear in a level file.

TILES = {
    **dict.fromkeys(FLOORS, OPEN),
    **dict.fromkeys((SHALLOWS, SPIKES, POISON), OPEN),
    **dict.fromkeys(GULFS, FLY | CLEAR),
    **dict.fromkeys((BRAZIER, GATE), CLEAR),
    **dict.fromkeys((*WALLS, DART_HOLE, SLAB, CRACKED, SWITCH, PRESSED), 0),
    FALSE_WALL: HERO_WALK,
    DOOR: HERO_WALK | CLEAR,
}
SECRETS = (CRACKED, FALSE_WALL, SWITCH)
ONCE_OPENED = {GATE: FLOOR, SLAB: FLOOR, CRACKED: LITTER, FALSE_WALL: FLOOR, SWITCH: PRESSED}
_CHANGED = {**ONCE_OPENED, WATER: SHALLOWS}  # Frost leaves shallows under its ice.
_FLAGS = bytes(TILES.get(chr(code), 0) for code in range(256))
_IS_CLEAR = bytes(flags & CLEAR > 0 for flags in range(256))
EXIT_CACHE_SIZE = 20_000


class Terrain:
    """The tiles of one cavern. No floor is ever on its edges.

    A terrain never changes, so games share it and its caches of lines of sight and of exits.
    """

    __slots__ = ("clear", "exits", "flags", "height", "rows", "sights", "width")

    def __init__(self, rows: tuple[str, ...]) -> None:
        self.rows = rows
        self.width, self.height = len(rows[0]), len(rows)
        self.flags = tuple(row.encode().translate(_FLAGS) for row in rows)
        self.clear = b"".join(self.flags).translate(_IS_CLEAR)  # It has a 0 or 1 for each tile.
        self.sights: dict[tuple[int, int, int], tuple[int, int, int]] = {}
        self.exits = LazyDict(partial(_exits, self.flags), EXIT_CACHE_SIZE)

    def clear_caches(self) -> None:
        self.sights.clear()
        self.exits.clear()

    def contains(self, x: int, y: int) -> bool:
        return 0 <= x < self.width and 0 <= y < self.height

    def tile(self, x: int, y: int) -> str:
        return self.rows[y][x] if 0 <= x < self.width and 0 <= y < self.height else ROCK

    def allows(self, x: int, y: int, flag: int) -> bool:
        return 0 <= x < self.width and 0 <= y < self.height and self.flags[y][x] & flag > 0

    def allows_step(self, x: int, y: int, dx: int, dy: int, flag: int) -> bool:
        """Return whether a step is possible. A diagonal step can't pass between two obstacles."""
        if not self.allows(x + dx, y + dy, flag):
            return False
        return not (dx and dy) or (self.flags[y][x + dx] | self.flags[y + dy][x]) & flag > 0

    def find(self, tile: str) -> list[Point]:
        """Return every position of a kind of tile, in reading order."""
        rows = ((y, row) for y, row in enumerate(self.rows) if tile in row)
        return [(x, y) for y, row in rows for x, found in enumerate(row) if found == tile]

    def opened(self, cells: Iterable[Point]) -> "Terrain":
        rows = list(self.rows)
        for x, y in cells:
            rows[y] = rows[y][:x] + _CHANGED[rows[y][x]] + rows[y][x + 1 :]
        return Terrain(tuple(rows))


def _exits(flags: tuple[bytes, ...], cell: Point) -> list[Point]:
    """Return the tiles beside a tile on which creatures can walk."""
    (x, y), width, height = cell, len(flags[0]), len(flags)
    beside = (x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)
    return [(x, y) for x, y in beside if 0 <= x < width and 0 <= y < height and flags[y][x] & WALK]
