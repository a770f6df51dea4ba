"""How much quicker and more trigger-happy the monsters are at each difficulty."""

from typing import NamedTuple

NORMAL = 10  # Rates are in tenths of Normal's.


class Difficulty(NamedTuple):
    speed: int
    fire_rate: int


DIFFICULTIES = {
    "easy": Difficulty(speed=7, fire_rate=6),
    "normal": Difficulty(speed=NORMAL, fire_rate=NORMAL),
    "hard": Difficulty(speed=13, fire_rate=14),
    "nightmare": Difficulty(speed=16, fire_rate=19),
}
