"""How fast the monsters move and shoot at each difficulty."""

from typing import NamedTuple

NORMAL_RATE = 10  # Rates are in tenths of Normal's.


class Difficulty(NamedTuple):
    speed: int
    fire_rate: int
    flyers_swim: bool = False

    def plus(self) -> "Difficulty":
        """Return this difficulty made harder for New Game+, where the hero has every power."""
        return self._replace(speed=self.speed + 2, fire_rate=self.fire_rate + 3)


DIFFICULTIES = ("easy", "normal", "hard", "nightmare")
