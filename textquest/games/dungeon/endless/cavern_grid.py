"""A cavern while it is being drawn."""

from textquest.core.rng import Rng
from textquest.games.dungeon.endless import grid_shapes as shapes
from textquest.games.dungeon.endless.grid_shapes import TileMask
from textquest.games.dungeon.rules import terrain as tiles

WALKABLE = tiles.FLOORS + tiles.SHALLOWS + tiles.SPIKES
SOLID = tiles.ROCK + tiles.WALL

SIDE_MARGIN = 7  # Of rock, for the porches,
END_MARGIN = 9  # and above and below, for the vaults.


class NoRoom(Exception):
    """Something that the cavern must have doesn't fit, so it must be drawn afresh."""


class CavernGrid:
    def __init__(self, rng: Rng, radius_x: int, radius_y: int) -> None:
        """Solid rock, with a core that reaches so many tiles each way from its middle."""
        self.rng, self.radius_x, self.radius_y = rng, radius_x, radius_y
        self.x, self.y = SIDE_MARGIN + radius_x, END_MARGIN + radius_y
        self.width, self.height = 2 * self.x + 1, 2 * self.y + 1
        self.left, self.right = self.x - radius_x, self.x + radius_x
        self.top, self.bottom = self.y - radius_y, self.y + radius_y
        self.interior = shapes.box(self.left, self.top, self.right, self.bottom)
        self.reserved: TileMask = 0  # Finished work, which nothing may be dug through or put on.
        self._layers = {tiles.ROCK: shapes.box(0, 0, self.width - 1, self.height - 1)}
        self._labels: dict[TileMask, tuple[str, str]] = {}

    def tiles_of(self, marks: str) -> TileMask:
        return sum([self._layers.get(mark, 0) for mark in marks])

    def paint(self, mark: str, mask: TileMask, over: str = "") -> None:
        if over:
            mask &= self.tiles_of(over)
        for other, layer in self._layers.items():
            if covered := layer & mask:
                self._layers[other] = layer ^ covered
        self._layers[mark] = self._layers.get(mark, 0) | mask

    def label(self, mark: str, mask: TileMask, text: str) -> None:
        """Name an item, a switch or a slab, or write a sign."""
        self._labels[mask & -mask] = mark, text

    def labels(self, mark: str) -> list[str]:
        return [text for _, (other, text) in sorted(self._labels.items()) if other == mark]

    @property
    def free_floor(self) -> TileMask:
        """Where something may be put."""
        return self.tiles_of(tiles.FLOORS) & ~self.reserved

    @property
    def open_floor(self) -> TileMask:
        """Where something may stand in the way, and still leave two tiles all round it."""
        clear = shapes.shrunk(self.tiles_of(tiles.FLOORS + tiles.SHALLOWS), 2)
        return clear & self.free_floor & ~self.tiles_of(tiles.BRIDGE)

    def choose_tile(self, *choices: TileMask) -> TileMask:
        """A spot in the first of these patches that has one."""
        for mask in choices:
            if mask:
                return shapes.random_tile(self.rng, mask)
        raise NoRoom

    def place_mark(self, mark: str, *choices: TileMask) -> TileMask:
        """On bare floor, in the first of these patches that has some."""
        bare = self.free_floor
        place = self.choose_tile(*(choice & bare for choice in choices))
        self.paint(mark, place)
        self.reserved |= place
        return place

    def scatter(self, mark: str, count: int, within: TileMask = -1) -> None:
        """Stand up to `count` obstacles where they narrow no way."""
        for _ in range(count):
            self.paint(mark, shapes.random_tile(self.rng, self.open_floor & within))

    def dig(self, mask: TileMask) -> None:
        """Through rock, and over water."""
        self.paint(tiles.BRIDGE, mask, over=tiles.GULFS)
        self.paint(tiles.FLOOR, mask, over=SOLID)

    def dig_passage(self, start: TileMask, goal: TileMask) -> None:
        """Dig a way two tiles wide between two patches of `corners`."""
        diggable = self.tiles_of(WALKABLE + SOLID + tiles.GULFS) & ~self.reserved
        through = shapes.square_corners(shapes.grown(self.interior) & diggable)
        if not (way := shapes.shortest_path(self.rng, start, goal, through)):
            raise NoRoom
        self.dig(shapes.squares_at(way))

    def rows(self) -> list[str]:
        """Less the rock that was never needed."""
        characters = [tiles.ROCK] * (self.height * shapes.STRIDE)
        for mark, layer in self._layers.items():
            for index in shapes.bit_indices(layer) if mark != tiles.ROCK else ():
                characters[index] = mark
        starts = range(0, len(characters), shapes.STRIDE)
        rows = ["".join(characters[start : start + self.width]) for start in starts]
        used = [y for y, row in enumerate(rows) if row.strip(tiles.ROCK)]
        return rows[max(used[0] - 1, 0) : used[-1] + 2]
