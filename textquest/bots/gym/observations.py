"""The observation spaces: the game's own whole numbers, or the same facts scaled for a network."""

import struct
from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import Any

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from textquest.arrays import ArrayEncoder
from textquest.core.argument_checks import bad_argument
from textquest.core.errors import match_name
from textquest.core.game import Event, Game

Arrays = dict[str, NDArray[Any]]
GRID = "grid"
BITS = 8
# The grid has thousands of inputs. At full strength they drown the other arrays, and PPO stalls.
SET_BIT = np.float32(1 / 8)


class RawObserver:
    """An observation's arrays lie side by side in a new buffer, which is quicker than one each."""

    def __init__(self, encoder: ArrayEncoder[Any], names: Iterable[str] | None) -> None:
        self._encoder = encoder
        known = _boxes(encoder)
        if names is not None and (isinstance(names, str) or not np.iterable(names) or not names):
            raise bad_argument("arrays", names, f"a list of some of {', '.join(known)}")
        chosen = [match_name("array", name, known) for name in (known if names is None else names)]
        self.boxes = {name: known[name] for name in chosen}
        self.space = spaces.Dict({**self.boxes})
        encoder.unwanted = frozenset(known).difference(chosen)
        self._names = list(self.boxes)
        fields = [(name, box.dtype, box.shape) for name, box in self.boxes.items()]
        self._layout = layout = np.dtype(fields, align=True)
        starts = [offset for _, offset, *_ in (layout.fields or {}).values()]
        # This format pads each array's bytes with zeros, up to the start of the next.
        self._format = "".join(f"{b - a}s" for a, b in pairwise([*starts, layout.itemsize]))

    def observe(self, game: Game, events: Sequence[Event]) -> Arrays:
        encoded, names = self._encoder.encode(game, events), self._names
        buffer = bytearray(self._layout.itemsize)
        struct.pack_into(self._format, buffer, 0, *[encoded[name] for name in names])
        record: Any = np.ndarray((), self._layout, buffer)
        return {name: record[name] for name in names}


class ScaledObserver:
    """Numbers from -1 to 1. The grid's are categories, so each of their bits becomes a plane.

    Other numbers are scaled by their logarithms, since most stay far below their bounds.
    """

    def __init__(self, raw: RawObserver) -> None:
        self._raw = raw
        self._scales = {}
        boxes: dict[str, spaces.Space[Any]] = {}
        for name, box in raw.boxes.items():
            if name == GRID:
                shape = box.shape[0] * BITS, *box.shape[1:]
                boxes[name] = spaces.Box(0, SET_BIT, shape, np.float32)
            else:
                largest = np.maximum(np.maximum(box.high, -box.low), 1)
                self._scales[name] = np.log1p(largest, dtype=np.float32)
                boxes[name] = spaces.Box(-1, 1, box.shape, np.float32)
        self.space = spaces.Dict(boxes)

    def observe(self, game: Game, events: Sequence[Event]) -> Arrays:
        arrays = self._raw.observe(game, events)
        if GRID in arrays:
            arrays[GRID] = np.unpackbits(arrays[GRID], axis=0) * SET_BIT
        for name, scale in self._scales.items():
            numbers = arrays[name].astype(np.float32)
            arrays[name] = np.copysign(np.log1p(np.abs(numbers)) / scale, numbers)
        return arrays


def _boxes(encoder: ArrayEncoder[Any]) -> dict[str, spaces.Box]:
    planes = [np.full((encoder.height, encoder.width), most) for most in encoder.planes.values()]
    boxes: dict[str, spaces.Box] = {}
    boxes[GRID] = spaces.Box(0, np.array(planes, np.uint8), dtype=np.uint8)
    for name, (shape, columns, _) in encoder.arrays.items():
        low, high = (np.full(shape, ends, np.int32) for ends in zip(*columns, strict=True))
        boxes[name] = spaces.Box(low, high, dtype=np.int32)
    return boxes
