"""The unchanging ground of a map, and what can be stood on, climbed and swum in."""

from attrs import frozen

SOLID, LADDER, LEDGE, WATER = 1, 2, 4, 8
BARS = 16  # Bars are solid to everything but a sword.
FLOOR = SOLID | LADDER | LEDGE  # These can be stood on.
GRIP = LADDER | WATER  # The hero doesn't fall while he is inside one of these.

SKY = " "
SOLIDS = "#%&"
BACKGROUNDS = ".:;"
SCENERY = '|!,^_"-'
FALSE_WALL = "/"  # This looks almost like the first solid block, but is open.
ICE_PROOF = SOLIDS[2]
GRATE, GATE, RUBBLE = "[", "]", "X"
BEHIND = SKY + BACKGROUNDS + "~" + FALSE_WALL  # An object can stand in front of these tiles.
TILES = {
    **dict.fromkeys(SKY + BACKGROUNDS + SCENERY + FALSE_WALL, 0),
    **dict.fromkeys(SOLIDS + GATE + RUBBLE, SOLID),
    GRATE: SOLID | BARS,
    "H": LADDER,
    "=": LEDGE,
    "~": WATER,
}
_FLAGS = bytes(TILES.get(chr(code), 0) for code in range(256))


@frozen
class Terrain:
    rows: tuple[str, ...]
    width: int
    height: int
    flags: tuple[bytes, ...]
    """The flags are indexed as `flags[y][x]`. Two solid cells pad the right and the bottom.

    Negative indexes wrap round to them, so every edge is a wall and no step needs a bounds check.
    """

    @classmethod
    def from_rows(cls, rows: tuple[str, ...]) -> "Terrain":
        width = len(rows[0])
        padding = bytes([SOLID] * 2)
        flags = [row.encode().translate(_FLAGS) + padding for row in rows]
        wall = bytes([SOLID] * (width + 2))
        return cls(rows, width, len(rows), (*flags, wall, wall))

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
        return bool(self.flags[y][x] & GRIP or self.flags[y + 1][x] & FLOOR)

    def is_airless(self, x: int, y: int) -> bool:
        """Return whether the cell is under water. At the surface, the hero's head is out."""
        return bool(self.flags[y][x] & WATER and self.flags[y - 1][x] & (WATER | SOLID))

    def ground_below(self, x: int, y: int) -> int:
        """Return the row where something dropped from this cell would come to rest."""
        while not self.supports(x, y):
            y += 1
        return y
