"""Allocating the limited number of colour pairs that curses has."""

import curses
from collections.abc import Callable, Iterable

from textquest.canvas.colour import FIRST_CUBE, channels, from_256

MOST_PAIRS = 256  # An attribute has eight bits for its pair, however many the terminal offers.

Pair = tuple[int, int]  # The foreground and background, as palette indexes.


class ColourPairs:
    """An allocator that numbers pairs on demand, and reuses the numbers no longer on screen."""

    def __init__(self, on_screen: Callable[[], Iterable[Pair]], recycled: Callable[[], None]):
        self._on_screen = on_screen
        self._recycled = recycled
        self._numbers: dict[Pair, int] = {}
        self._free = list(range(min(curses.COLOR_PAIRS, MOST_PAIRS) - 1, 0, -1))
        self.exhausted = False  # Whether the pairs ran out, so that some colours are approximate.

    def attribute(self, pair: Pair) -> int:
        if pair not in self._numbers:
            if not self._free and not self.exhausted:
                self._recycle()
            if self._free:
                self._numbers[pair] = self._free.pop()
                curses.init_pair(self._numbers[pair], *pair)
            else:
                self.exhausted = True
                pair = min(self._numbers, key=lambda other: _distance(pair, other))
        return curses.color_pair(self._numbers[pair])

    def _recycle(self) -> None:
        for pair in self._numbers.keys() - self._on_screen():
            self._free.append(self._numbers.pop(pair))
        self._recycled()


def _distance(first: Pair, second: Pair) -> int:
    one, other = ([part for index in pair for part in _channels(index)] for pair in (first, second))
    return sum((a - b) ** 2 for a, b in zip(one, other, strict=True))


def _channels(index: int) -> tuple[int, int, int]:
    if index >= FIRST_CUBE:
        return channels(from_256(index))
    level = 255 if index & 8 else 170
    return level * (index & 1), level * (index >> 1 & 1), level * (index >> 2 & 1)
