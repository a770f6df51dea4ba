"""The tiles of an endless cavern while it is being generated."""

from textquest.core.geometry import Point
from textquest.core.rng import Rng
from textquest.games.dungeon.endless import grid_shapes as shapes
from textquest.games.dungeon.endless.grid_shapes import TileMask
from textquest.games.dungeon.rules import terrain as tiles

WALKABLE = tiles.FLOORS + tiles.SHALLOWS + tiles.SPIKES
SOLID = tiles.ROCK + tiles.WALL

SIDE_MARGIN = 7  # These columns of rock at each side leave room for the doors.
END_MARGIN = 9  # These rows of rock above and below leave room for the vaults.


class NoRoom(Exception):
    """Something that a cavern must have doesn't fit, so the cavern must be generated again."""


class CavernGrid:
    def __init__(self, rng: Rng, radius_x: int, radius_y: int) -> None:
        """Start with solid rock, whose interior reaches the given radii from its middle."""
        self.rng, self.radius_x, self.radius_y = rng, radius_x, radius_y
        self.x, self.y = SIDE_MARGIN + radius_x, END_MARGIN + radius_y
        self.width, self.height = 2 * self.x + 1, 2 * self.y + 1
        self.left, self.right = self.x - radius_x, self.x + radius_x
        self.top, self.bottom = self.y - radius_y, self.y + radius_y
        self.interior = shapes.box(self.left, self.top, self.right, self.bottom)
        self.reserved: TileMask = 0  # Nothing may be dug through these tiles or placed on them.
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
        """Attach a name to the item, switch or slab on the masked tiles."""
        self._labels[mask & -mask] = mark, text

    def labels(self, mark: str) -> list[str]:
        return [text for _, (other, text) in sorted(self._labels.items()) if other == mark]

    @property
    def free_floor(self) -> TileMask:
        """The floor that isn't reserved, on which things may be placed."""
        return self.tiles_of(tiles.FLOORS) & ~self.reserved

    @property
    def open_floor(self) -> TileMask:
        """The floor on which an obstacle would still leave two clear tiles all round."""
        clear = shapes.shrunk(self.tiles_of(tiles.FLOORS + tiles.SHALLOWS), 2)
        return clear & self.free_floor & ~self.tiles_of(tiles.BRIDGE)

    def choose_tile(self, *choices: TileMask) -> TileMask:
        """Return a random tile of the first mask that has any."""
        for mask in choices:
            if mask:
                return shapes.random_tile(self.rng, mask)
        raise NoRoom

    def place_mark(self, mark: str, *choices: TileMask) -> TileMask:
        """Put a mark on the free floor of the first mask that has any, and return its tile."""
        bare = self.free_floor
        place = self.choose_tile(*(choice & bare for choice in choices))
        self.paint(mark, place)
        self.reserved |= place
        return place

    def scatter(self, mark: str, count: int, within: TileMask = -1) -> None:
        """Place up to `count` obstacles where they narrow no passage."""
        for _ in range(count):
            self.paint(mark, shapes.random_tile(self.rng, self.open_floor & within))

    def dig(self, mask: TileMask) -> None:
        """Make the masked tiles walkable: rock becomes floor, and water and pits become bridge."""
        self.paint(tiles.BRIDGE, mask, over=tiles.GULFS)
        self.paint(tiles.FLOOR, mask, over=SOLID)

    def dig_passage(self, start: TileMask, goal: TileMask) -> None:
        """Dig a passage two tiles wide between two masks of `square_corners`."""
        diggable = self.tiles_of(WALKABLE + SOLID + tiles.GULFS) & ~self.reserved
        through = shapes.square_corners(shapes.grown(self.interior) & diggable)
        if not (way := shapes.shortest_path(self.rng, start, goal, through)):
            raise NoRoom
        self.dig(shapes.squares_at(way))

    def cells(self, mask: TileMask) -> list[Point]:
        """Return the columns and rows that a mask's tiles have in `rows`."""
        first = self._row_range().start
        return [(i % shapes.STRIDE, i // shapes.STRIDE - first) for i in shapes.bit_indices(mask)]

    def rows(self) -> list[str]:
        """Return the cavern as rows of text, without the unused rock above and below it."""
        characters = [tiles.ROCK] * (self.height * shapes.STRIDE)
        for mark, layer in self._layers.items():
            for index in shapes.bit_indices(layer) if mark != tiles.ROCK else ():
                characters[index] = mark
        starts = (y * shapes.STRIDE for y in self._row_range())
        return ["".join(characters[start : start + self.width]) for start in starts]

    def _row_range(self) -> range:
        whole = shapes.box(0, 0, self.width - 1, self.height - 1)
        used = whole & ~self._layers[tiles.ROCK]
        (_, top), (_, bottom) = shapes.last_tile(used & -used), shapes.last_tile(used)
        return range(max(top - 1, 0), min(bottom + 2, self.height))
