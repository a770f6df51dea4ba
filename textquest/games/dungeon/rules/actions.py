"""The dungeon's actions. Each is named by a direction and a command, joined by `+`."""

from itertools import product
from typing import NamedTuple

STEPS = (0, 1, -1)
DEEDS = ("", "attack", "aim", "lower", "bomb", "centre", "previous", "next")


class Order(NamedTuple):
    """An action, split into its direction and its command."""

    dx: int
    dy: int
    deed: str


def spell(dx: int = 0, dy: int = 0, deed: str = "") -> str:
    parts = ("", "right", "left")[dx], ("", "down", "up")[dy], deed
    return "+".join(filter(None, parts)) or "wait"


ORDERS = {spell(dx, dy, deed): Order(dx, dy, deed) for deed, dy, dx in product(DEEDS, STEPS, STEPS)}
