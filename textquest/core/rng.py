"""Random numbers that are the same on every machine."""

import os
from collections.abc import Iterable, Sequence
from typing import SupportsIndex, TypeVar

from attrs import define

from textquest.core.argument_checks import as_integer
from textquest.core.state import State

T = TypeVar("T")
MASK = (1 << 64) - 1


def fresh_seed() -> int:
    """Return a random seed for a new game, short enough to pass on to a friend."""
    return int.from_bytes(os.urandom(4))


def as_seed(seed: SupportsIndex) -> int:
    """Return any integer as a 64-bit seed, and refuse what is not an integer."""
    return as_integer("seed", seed) & MASK


@define
class Rng(State):
    """A SplitMix64 generator. Its whole state is one integer, so a game can save and clone it."""

    LAST_ORIGINAL_FIELD = "state"

    state: int

    @classmethod
    def seeded(cls, seed: SupportsIndex) -> "Rng":
        return cls(as_seed(seed))

    def next(self) -> int:
        self.state = bits = (self.state + 0x9E3779B97F4A7C15) & MASK
        bits = ((bits ^ (bits >> 30)) * 0xBF58476D1CE4E5B9) & MASK
        bits = ((bits ^ (bits >> 27)) * 0x94D049BB133111EB) & MASK
        return bits ^ (bits >> 31)

    def below(self, limit: int) -> int:
        return self.next() % limit

    def between(self, low: int, high: int) -> int:
        """Return a random number from `low` to `high`, both included."""
        return low + self.next() % (high - low + 1)

    def one_in(self, chances: int) -> bool:
        return self.next() % chances == 0

    def choice(self, options: Sequence[T]) -> T:
        return options[self.next() % len(options)]

    def shuffled(self, values: Iterable[T]) -> list[T]:
        return sorted(values, key=lambda _: self.next())
