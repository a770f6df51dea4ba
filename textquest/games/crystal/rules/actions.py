"""The actions of Crystal: a way to go, up or down, and a deed, joined by `+`."""

from functools import cache
from itertools import product
from typing import NamedTuple

from textquest.games.crystal.rules.powers import Power

WAIT = "wait"
SIDEWAYS = {"": 0, "right": 1, "left": -1}
UPRIGHT = {"": 0, "jump": -1, "down": 1, "crystal_jump": -1}
DEEDS = ("", "thrust_right", "thrust_left", "bomb_right", "bomb_left", "drag")
NEEDS = {"crystal_jump": Power.CRYSTAL_JUMP, "bomb_right": Power.BOMB, "bomb_left": Power.BOMB}


class Order(NamedTuple):
    """An action, taken apart."""

    dx: int
    dy: int
    crystal_jump: bool
    deed: str


def spell(*parts: str) -> str:
    return "+".join(filter(None, parts)) or WAIT


@cache
def orders(powers: frozenset[Power]) -> dict[str, Order]:
    """Every action open to a hero with these powers, by name, starting with `wait`."""
    return {
        spell(sideways, upright, deed): Order(
            SIDEWAYS[sideways], UPRIGHT[upright], upright == "crystal_jump", deed
        )
        for deed, upright, sideways in product(DEEDS, UPRIGHT, SIDEWAYS)
        if all(NEEDS[part] in powers for part in (upright, deed) if part in NEEDS)
    }
