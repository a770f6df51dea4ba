"""A game as a learner has it: numbers of a fixed shape, numbered actions and a reward.

Each game fills this in with plain bytes and integers, and `bots.gym` makes arrays of them.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from typing import Generic, NamedTuple, TypeVar

from textquest.core import limits
from textquest.core.game import Game

G = TypeVar("G", bound=Game)

Bounds = tuple[int, int]  # The lowest and the highest value, both included.
FLAG = (0, 1)
SIGN = (-1, 1)
COORDINATE = (0, limits.MAP_SIDE - 1)
HIGHEST_COUNT = 1_000_000  # A count that the rules don't limit stops here.


class ArraySpec(NamedTuple):
    shape: tuple[int, ...]
    columns: Sequence[Bounds]  # One for each place along the last axis.


class ArrayEncoder(ABC, Generic[G]):
    planes: Mapping[str, int]  # Each plane of the grid, which has a byte a cell, and its highest.
    width: int
    height: int
    arrays: Mapping[str, ArraySpec]  # Those that `numbers` gives.
    action_count: int

    @abstractmethod
    def encode_grid(self, game: G) -> bytearray:
        """A new one each time, plane by plane and row by row."""

    @abstractmethod
    def encode_arrays(self, game: G) -> Mapping[str, Sequence[int]]:
        """Each array, flattened."""

    @abstractmethod
    def numbered_actions(self, game: G) -> Mapping[int, str]:
        """The legal actions by number. The same object may be given for as long as it holds."""

    @abstractmethod
    def total_reward(self, game: G) -> float:
        """A step's reward is the change in this."""

    def held_action(self, game: G, action: str) -> str:
        """Return what is still held of `action`, which was just played, for a step's next tick.

        A part that should happen only once in a step is left out.
        """
        return action


class GridWindow:
    """Planes of bytes over part of a map. The first has the tiles, and 0 beyond the map's edge."""

    def __init__(
        self, encoder: ArrayEncoder[G], left: int, top: int, rows: Sequence[str], codes: bytes
    ) -> None:
        self._left, self._top = left, top
        self._width, self._height = width, height = encoder.width, encoder.height
        before, after = "\0" * max(-left, 0), "\0" * max(left + width - len(rows[0]), 0)
        start, end = max(left, 0), left + width
        inside = [row[start:end] for row in rows[max(top, 0) : top + height]]
        tiles = "\0" * (max(-top, 0) * width) + before + (after + before).join(inside)
        size = len(encoder.planes) * height * width
        self.data = bytearray(tiles.encode().translate(codes).ljust(size, b"\0"))

    def mark(self, plane: int, cells: Iterable[tuple[int, int, int]]) -> None:
        """Put each `(x, y, value)` in, if the window reaches it."""
        data, left, top, width, height = self.data, self._left, self._top, self._width, self._height
        for x, y, value in cells:
            if 0 <= x - left < width and 0 <= y - top < height:
                data[(plane * height + y - top) * width + x - left] = value


def number_names(names: Iterable[str]) -> dict[str, int]:
    """From 1, since 0 is for nothing."""
    return {name: number for number, name in enumerate(names, 1)}


def tile_codes(tiles: Mapping[str, str]) -> bytes:
    """A table for `Window`, from characters to the numbers of their meanings."""
    numbers = number_names(dict.fromkeys(tiles.values()))
    return bytes(numbers.get(tiles.get(chr(code), ""), 0) for code in range(256))
