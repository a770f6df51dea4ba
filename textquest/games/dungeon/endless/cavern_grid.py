"""A cavern while it is being drawn."""

from textquest.core.rng import Rng
from textquest.games.dungeon.endless.grid_shapes import (
    STRIDE,
    Patch,
    any_spot,
    box,
    corners,
    grown,
    indices,
    route,
    shrunk,
    squares,
)
from textquest.games.dungeon.rules.terrain import FLOOR, LITTER, ROCK, SHALLOWS, SPIKES

WALL, PILLAR, PAVING, BRIDGE, WATER, PIT = "%", "&", ",", "=", "~", "_"
FLOORS = FLOOR + PAVING + LITTER + BRIDGE
FOOTING = FLOORS + SHALLOWS + SPIKES
SOLID, GULFS = ROCK + WALL, WATER + PIT

SIDE_MARGIN = 7  # Of rock, for the porches,
END_MARGIN = 9  # and above and below, for the vaults.


class NoRoom(Exception):
    """Something that the cavern must have doesn't fit, so it must be drawn afresh."""


class Board:
    def __init__(self, rng: Rng, across: int, down: int) -> None:
        """Solid rock, with a core that reaches so many tiles each way from its middle."""
        self.rng, self.across, self.down = rng, across, down
        self.x, self.y = SIDE_MARGIN + across, END_MARGIN + down
        self.width, self.height = 2 * self.x + 1, 2 * self.y + 1
        self.left, self.right = self.x - across, self.x + across
        self.top, self.bottom = self.y - down, self.y + down
        self.core = box(self.left, self.top, self.right, self.bottom)
        self.kept: Patch = 0  # Finished work, which nothing may be dug through or put on.
        self._layers = {ROCK: box(0, 0, self.width - 1, self.height - 1)}
        self._labels: dict[Patch, tuple[str, str]] = {}

    def all(self, marks: str) -> Patch:
        return sum([self._layers.get(mark, 0) for mark in marks])

    def paint(self, mark: str, patch: Patch, over: str = "") -> None:
        if over:
            patch &= self.all(over)
        for other, layer in self._layers.items():
            if covered := layer & patch:
                self._layers[other] = layer ^ covered
        self._layers[mark] = self._layers.get(mark, 0) | patch

    def label(self, mark: str, patch: Patch, text: str) -> None:
        """Name an item, a switch or a slab, or write a sign."""
        self._labels[patch & -patch] = mark, text

    def labels(self, mark: str) -> list[str]:
        return [text for _, (other, text) in sorted(self._labels.items()) if other == mark]

    @property
    def bare(self) -> Patch:
        """Where something may be put."""
        return self.all(FLOORS) & ~self.kept

    @property
    def roomy(self) -> Patch:
        """Where something may stand in the way, and still leave two tiles all round it."""
        return shrunk(self.all(FLOORS + SHALLOWS), 2) & self.bare & ~self.all(BRIDGE)

    def pick(self, *choices: Patch) -> Patch:
        """A spot in the first of these patches that has one."""
        for patch in choices:
            if patch:
                return any_spot(self.rng, patch)
        raise NoRoom

    def put(self, mark: str, *wishes: Patch) -> Patch:
        """On bare floor, in the first of these patches that has some."""
        bare = self.bare
        place = self.pick(*(wish & bare for wish in wishes))
        self.paint(mark, place)
        self.kept |= place
        return place

    def scatter(self, mark: str, count: int, within: Patch = -1) -> None:
        """Stand up to `count` obstacles where they narrow no way."""
        for _ in range(count):
            self.paint(mark, any_spot(self.rng, self.roomy & within))

    def dig(self, patch: Patch) -> None:
        """Through rock, and over water."""
        self.paint(BRIDGE, patch, over=GULFS)
        self.paint(FLOOR, patch, over=SOLID)

    def join(self, start: Patch, goal: Patch) -> None:
        """Dig a way two tiles wide between two patches of `corners`."""
        through = corners(grown(self.core) & self.all(FOOTING + SOLID + GULFS) & ~self.kept)
        if not (way := route(self.rng, start, goal, through)):
            raise NoRoom
        self.dig(squares(way))

    def rows(self) -> list[str]:
        """Less the rock that was never needed."""
        tiles = [ROCK] * (self.height * STRIDE)
        for mark, layer in self._layers.items():
            for index in indices(layer) if mark != ROCK else ():
                tiles[index] = mark
        rows = ["".join(tiles[y * STRIDE : y * STRIDE + self.width]) for y in range(self.height)]
        used = [y for y, row in enumerate(rows) if row.strip(ROCK)]
        return rows[max(used[0] - 1, 0) : used[-1] + 2]
