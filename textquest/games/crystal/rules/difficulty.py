"""How much quicker and more trigger-happy the monsters are at each difficulty."""

from typing import NamedTuple

NORMAL_RATE = 10  # Rates are in tenths of Normal's.


class Difficulty(NamedTuple):
    speed: int
    fire_rate: int
    flyers_swim: bool = False

    def plus(self) -> "Difficulty":
        """The same in New Game+, where the hero has every power from the start."""
        return self._replace(speed=self.speed + 2, fire_rate=self.fire_rate + 3)


DIFFICULTIES = ("easy", "normal", "hard", "nightmare")
