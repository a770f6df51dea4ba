"""The ground of a map, and what can be stood on, climbed and swum in."""

from collections.abc import Sequence

from attrs import frozen

from textquest.core.geometry import Point
from textquest.games.crystal.rules.platforms import NEAR_COLUMNS, Platform

SOLID, LADDER, LEDGE, WATER = 1, 2, 4, 8
BARS = 16  # Bars are solid to everything but a sword.
BOUNCY, CURRENT, BELT = 32, 64, 128
FLOOR = SOLID | LADDER | LEDGE  # These can be stood on.
GRIP = LADDER | WATER  # The hero doesn't fall while he is inside one of these.

SKY = " "
SOLIDS = "#%&"
BACKGROUNDS = ".:;"
SCENERY = '|!,^_"-'
FALSE_WALL = "/"  # This looks almost like the first solid block, but is open.
ICE_PROOF = SOLIDS[2]
GRATE, GATE, RUBBLE = "[", "]", "X"
SPRING, CRUMBLING = "Z", "W"
CURRENTS = {"<": (-1, 0), ">": (1, 0), "n": (0, -1), "v": (0, 1)}
BELTS = {"{": -1, "}": 1}
MECHANIC_TILES = SPRING + CRUMBLING + "".join((*CURRENTS, *BELTS))
# A level file draws a moving platform, and where it goes, with these marks. They aren't tiles.
PLATFORM_MARKS = PLATFORM, BALLOON, STOP, HUB = "T", "B", "t", "O"
# An object can stand in front of these tiles.
BEHIND = SKY + BACKGROUNDS + "~" + FALSE_WALL + "".join(CURRENTS)
TILES = {
    **dict.fromkeys(SKY + BACKGROUNDS + SCENERY + FALSE_WALL, 0),
    **dict.fromkeys(SOLIDS + GATE + RUBBLE, SOLID),
    GRATE: SOLID | BARS,
    "H": LADDER,
    "=": LEDGE,
    "~": WATER,
    SPRING: LEDGE | BOUNCY,
    CRUMBLING: LEDGE,
    **dict.fromkeys(CURRENTS, WATER | CURRENT),
    **dict.fromkeys(BELTS, SOLID | BELT),
}
_FLAGS = bytes(TILES.get(chr(code), 0) for code in range(256))
_WITH_LEDGE = bytes(flags | LEDGE for flags in range(256))


@frozen
class Terrain:
    rows: tuple[str, ...]
    width: int
    height: int
    flags: tuple[bytes, ...]
    """The flags are indexed as `flags[y][x]`. Two solid cells pad the right and the bottom.

    Negative indexes wrap round to them, so every edge is a wall and no step needs a bounds check.
    """
    platforms: tuple[Platform, ...] = ()
    has_mechanics: bool = False

    @classmethod
    def from_rows(cls, rows: tuple[str, ...], platforms: tuple[Platform, ...] = ()) -> "Terrain":
        width = len(rows[0])
        padding = bytes([SOLID] * 2)
        flags = [row.encode().translate(_FLAGS) + padding for row in rows]
        wall = bytes([SOLID] * (width + 2))
        tiles = "".join(rows)
        has_mechanics = bool(platforms) or any(tile in tiles for tile in MECHANIC_TILES)
        return cls(rows, width, len(rows), (*flags, wall, wall), platforms, has_mechanics)

    def with_tiles(self, x: int, y: int, tiles: str) -> "Terrain":
        """Return the terrain with other tiles in part of one row."""
        rows, end = list(self.rows), x + len(tiles)
        rows[y] = rows[y][:x] + tiles + rows[y][end:]
        row = self.flags[y]
        return self._with_flags(y, row[:x] + tiles.encode().translate(_FLAGS) + row[end:], rows)

    def with_platforms_near(self, x: int, y: int, clock: int) -> "Terrain":
        """Return the terrain with a ledge for each platform that a move from here could touch."""
        terrain = self
        for platform in self.platforms:
            if x not in platform.columns:
                continue
            left, top = platform.at(clock)
            if -2 <= top - y <= 3 and -NEAR_COLUMNS <= x - left < platform.width + NEAR_COLUMNS:
                row, end = terrain.flags[top], left + platform.width
                deck = row[left:end].translate(_WITH_LEDGE)
                terrain = terrain._with_flags(top, row[:left] + deck + row[end:], self.rows)
        return terrain

    def current(self, x: int, y: int) -> Point:
        return CURRENTS[self.rows[y][x]] if self.flags[y][x] & CURRENT else (0, 0)

    def belt(self, x: int, y: int) -> int:
        return BELTS[self.rows[y][x]] if self.flags[y][x] & BELT else 0

    def contains(self, x: int, y: int) -> bool:
        return 0 <= x < self.width and 0 <= y < self.height

    def is_solid(self, x: int, y: int) -> bool:
        return self.flags[y][x] & SOLID != 0

    def is_water(self, x: int, y: int) -> bool:
        return self.flags[y][x] & WATER != 0

    def has_floor(self, x: int, y: int) -> bool:
        return self.flags[y + 1][x] & FLOOR != 0

    def supports(self, x: int, y: int) -> bool:
        """Return whether the hero can stay at this cell without falling."""
        return self.flags[y + 1][x] & FLOOR != 0 or self.flags[y][x] & GRIP != 0

    def is_airless(self, x: int, y: int) -> bool:
        """Return whether the cell is under water. At the surface, the hero's head is out."""
        return self.flags[y][x] & WATER != 0 and self.flags[y - 1][x] & (WATER | SOLID) != 0

    def ground_below(self, x: int, y: int) -> int:
        """Return the row where something dropped from this cell would come to rest."""
        while not self.supports(x, y):
            y += 1
        return y

    def landing_row(self, x: int, y: int, clock: int) -> int:
        """Return the row where the hero would land from this cell, counting moving platforms."""
        rows = range(y, self.ground_below(x, y))
        on_deck = (row for row in rows if self.is_on_platform(x, row, clock))
        return next(on_deck, rows.stop)

    def is_on_platform(self, x: int, y: int, clock: int) -> bool:
        return any(platform.holds(x, y, clock) for platform in self.platforms)

    def _with_flags(self, y: int, row: bytes, rows: Sequence[str]) -> "Terrain":
        flags = (*self.flags[:y], row, *self.flags[y + 1 :])
        return Terrain(tuple(rows), self.width, self.height, flags, self.platforms, True)
