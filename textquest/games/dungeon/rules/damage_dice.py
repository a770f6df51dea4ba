"""The four kinds of damage, as dice, and what gets through a creature's hide."""

from typing import NamedTuple

from textquest.core.rng import Rng

TYPES = ("elemental", "impact", "cutting", "piercing")
ELEMENTAL, IMPACT = 0, 1
WEAK, RESISTS = "weak", "resists"
WEAK_FROM, RESISTS_UP_TO = 120, 60  # Per cent of a blow that gets through.

Hide = tuple[int, ...]  # The per cent that is taken of each type.
BARE: Hide = (100,) * len(TYPES)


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


Damage = tuple[Dice, ...]  # The dice of each type.


def roll(damage: Damage, hide: Hide, rng: Rng, percent: int = 100) -> int:
    """Rounded up, so that only immunity makes a blow harmless."""
    total = sum(dice.roll(rng) * share for dice, share in zip(damage, hide, strict=True))
    return -(-total * percent // 10_000)


def expected(damage: Damage, hide: Hide) -> int:
    """The mean of `roll`, in two-hundredths."""
    return sum(dice.twice_mean * share for dice, share in zip(damage, hide, strict=True))


def verdict(damage: Damage, hide: Hide) -> str:
    """How well this damage suits that hide, whatever the dice show."""
    return verdict_on(100 * expected(damage, hide) // expected(damage, BARE))


def verdict_on(percent: int) -> str:
    return WEAK if percent >= WEAK_FROM else RESISTS if percent <= RESISTS_UP_TO else ""
