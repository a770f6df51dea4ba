"""A dictionary that computes each missing value on first use."""

import sys
from collections.abc import Callable
from typing import TypeVar

K = TypeVar("K")
V = TypeVar("V")


class LazyDict(dict[K, V]):
    """A cache for inner loops, where a look-up costs about two thirds of `functools.cache`'s.

    The cache empties itself rather than grow beyond `max_size` entries.
    """

    def __init__(self, compute: Callable[[K], V], max_size: int = sys.maxsize) -> None:
        self._compute, self._max_size = compute, max_size

    def __missing__(self, key: K) -> V:
        if len(self) >= self._max_size:
            self.clear()
        value = self[key] = self._compute(key)
        return value
