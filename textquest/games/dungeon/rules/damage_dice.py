"""The four types of damage, their dice, and creatures' resistance to them."""

from functools import lru_cache
from typing import NamedTuple

from textquest.core.rng import Rng

TYPES = ("elemental", "impact", "cutting", "piercing")
ELEMENTAL, IMPACT, PIERCING = 0, 1, 3
WEAK, RESISTS, IMMUNE = "weak", "resists", "immune"
WEAK_FROM, RESISTS_UP_TO = 120, 60  # These are the per cent of damage that gets through.

Vulnerability = tuple[int, ...]  # Each number is the per cent that gets through, for one type.
FULL_DAMAGE: Vulnerability = (100,) * len(TYPES)


class Dice(NamedTuple):
    number: int = 0
    sides: int = 0

    def __str__(self) -> str:
        return f"{self.number}d{self.sides}" if self.number else ""

    def roll(self, rng: Rng) -> int:
        return sum(rng.between(1, self.sides) for _ in range(self.number))

    @property
    def twice_mean(self) -> int:
        return self.number * (self.sides + 1)


Damage = tuple[Dice, ...]  # There is one entry for each type.


def roll(damage: Damage, vulnerability: Vulnerability, rng: Rng, percent: int = 100) -> int:
    """Roll the damage that gets through. It rounds up, so only immunity makes a hit harmless."""
    total = sum(dice.roll(rng) * share for dice, share in zip(damage, vulnerability, strict=True))
    return -(-total * percent // 10_000)


@lru_cache(maxsize=1024)
def expected(damage: Damage, vulnerability: Vulnerability) -> int:
    """Return the mean damage that gets through, multiplied by 200."""
    return sum(dice.twice_mean * share for dice, share in zip(damage, vulnerability, strict=True))


def effectiveness(damage: Damage, vulnerability: Vulnerability) -> str:
    """Return `WEAK`, `RESISTS`, `IMMUNE` or "", for how well some damage gets through."""
    if not (mean := expected(damage, vulnerability)):
        return IMMUNE
    return effectiveness_of(max(100 * mean // expected(damage, FULL_DAMAGE), 1))


def effectiveness_of(percent: int) -> str:
    if not percent:
        return IMMUNE
    return WEAK if percent >= WEAK_FROM else RESISTS if percent <= RESISTS_UP_TO else ""
