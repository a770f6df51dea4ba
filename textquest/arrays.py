"""The base class for encoding a game as fixed-size numbers, numbered actions and a reward.

Each game gives plain bytes, and `bots.gym` makes NumPy arrays of them.
"""

import struct
from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from typing import Generic, TypeVar

from textquest.array_columns import ArraySpec, number_names
from textquest.core.errors import BadRequest
from textquest.core.game import Event, Game

G = TypeVar("G", bound=Game)

Encoded = Mapping[str, bytes | bytearray]


class ArrayEncoder(ABC, Generic[G]):
    planes: Mapping[str, int]  # This maps each plane of the grid to its highest byte.
    width: int
    height: int
    arrays: Mapping[str, ArraySpec]  # These describe the arrays other than the grid.
    action_count: int
    factor_sizes: tuple[int, ...] = ()  # These are the sizes of a factored action's numbers.
    unwanted: frozenset[str] = frozenset()  # Nobody reads these arrays, so they may be left empty.

    @abstractmethod
    def encode(self, game: G, events: Sequence[Event]) -> Encoded:
        """Return the bytes of each array, which may leave out the zeros at the end.

        `grid` has a byte for each cell, and the others are packed by `array_columns`. `events` are
        those of the last step.
        """

    @abstractmethod
    def numbered_actions(self, game: G) -> Mapping[int, str]:
        """Return the legal actions by number. An unchanged result may be the same object."""

    def action_mask(self, choices: Mapping[int, str]) -> bytearray:
        """Return a byte for each action: 1 if it is in this result of `numbered_actions`."""
        mask = bytearray(self.action_count)
        for number in choices:
            mask[number] = 1
        return mask

    @abstractmethod
    def total_reward(self, game: G) -> float:
        """Return the reward earned so far. A step's reward is the change in this total."""

    def set_view(self, width: int, height: int) -> None:
        """Make the grid this size, centred on the hero."""
        self.width, self.height = width, height

    def factored_actions(self, game: G) -> Mapping[tuple[int, ...], str]:
        """Return the legal actions by their factors: a verb, any others, and last a cell."""
        return {}

    def goal_distance(self, game: G) -> int:
        """Return how many cells away the goal is."""
        raise BadRequest(f"{game.setup.game} has no progress reward")

    def held_action(self, game: G, action: str) -> str:
        """Return what is still held of `action`, which was just played, for a step's next tick.

        A part that should happen only once in a step is left out.
        """
        return action


class GridWindow:
    """Planes of bytes over part of a map. Plane 0 has the tiles, and zeros beyond the edge."""

    def __init__(
        self, encoder: ArrayEncoder[G], left: int, top: int, start: bytes | bytearray
    ) -> None:
        """Begin with the bytes of `start`, and zeros after them."""
        self._left, self._top = left, top
        self._width, self._height = width, height = encoder.width, encoder.height
        self.data = bytearray(start.ljust(len(encoder.planes) * height * width, b"\0"))

    def mark_run(self, plane: int, x: int, y: int, values: bytes) -> None:
        """Write values along a row of a plane, from a cell rightward, as far as they lie inside."""
        column, row, width = x - self._left, y - self._top, self._width
        if 0 <= row < self._height and -len(values) < column < width:
            inside = values[max(-column, 0) : width - column]
            start = (plane * self._height + row) * width + max(column, 0)
            self.data[start : start + len(inside)] = inside

    def mark(self, plane: int, cells: Iterable[tuple[int, int, int]]) -> None:
        """Write each `(x, y, value)` that lies inside the window into a plane."""
        data, left, top, width, height = self.data, self._left, self._top, self._width, self._height
        for x, y, value in cells:
            if 0 <= x - left < width and 0 <= y - top < height:
                data[(plane * height + y - top) * width + x - left] = value


class PaddedPlane:
    """A byte for each cell of a whole map, from which the grid round any cell is quickly cut."""

    def __init__(self, encoder: ArrayEncoder[G], rows: Sequence[bytes | bytearray]) -> None:
        width, height = encoder.width, encoder.height
        self._stride = stride = len(rows[0]) + width
        margin = bytes(height // 2 * stride + width // 2)
        self._cells = margin + bytes(width).join(rows) + margin + bytes(2 * stride)
        self._format = f"{width}s{stride - width}x" * height  # It takes a piece of each row.

    def around(self, x: int, y: int) -> bytes:
        """Return one plane of the grid that is centred on a cell, with zeros beyond the edge."""
        return b"".join(struct.unpack_from(self._format, self._cells, y * self._stride + x))


def tile_codes(tiles: Mapping[str, str]) -> bytes:
    """Return a `bytes.translate` table from each tile's character to its meaning's number."""
    numbers = number_names(dict.fromkeys(tiles.values()))
    return bytes(numbers.get(tiles.get(chr(code), ""), 0) for code in range(256))
