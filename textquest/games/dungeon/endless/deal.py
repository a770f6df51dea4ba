"""Which lasting items turn up at which depth. A seed deals them once for the whole run."""

from collections.abc import Iterable
from typing import NamedTuple, TypeVar

from textquest.core.rng import Rng
from textquest.games.dungeon.rules import lore
from textquest.games.dungeon.rules.lore import CONTAINER

T = TypeVar("T")

ELEMENTAL = "Firebrand"
FIRST_WEAPONS = ("Longsword", "Mace")  # One lies at depth 1, and the other joins the first hand.
# Each hand is shuffled, and dealt a depth at a time, so the weaker come before the better.
GIFTS = (
    (ELEMENTAL, CONTAINER),
    ("Bow", "Greatsword", lore.SHIELD, CONTAINER),
    ("Storm Rod", "Warhammer", lore.TELLS_RING, CONTAINER),
)
SECRETS = (
    ("Spear", lore.LANTERN_RING, lore.SEEKERS_RING, ""),
    ("Serpent Fang", lore.LION_RING, lore.ADDER_RING, CONTAINER),
    ("Longbow", lore.MENDING_RING, CONTAINER, ""),
)
AFTERWARDS = (("", CONTAINER), ("", ""), (CONTAINER, ""))  # Gifts and secrets, round and round.


class Share(NamedTuple):
    """One depth's part of the deal."""

    gift: str  # In the open, on the main path.
    secret: str
    armed: bool  # Whether an Elemental weapon was a gift higher up.


def share_at(seed: int, depth: int) -> Share:
    rng = Rng.seeded(seed)
    first, second = shuffled(rng, FIRST_WEAPONS)
    hands = ((second, *GIFTS[0]), *GIFTS[1:])
    gifts = [first, *(item for hand in hands for item in shuffled(rng, hand))]
    secrets = [item for hand in SECRETS for item in shuffled(rng, hand)]
    armed = ELEMENTAL in gifts[: depth - 1]
    if depth > len(gifts):
        return Share(*AFTERWARDS[(depth - 1) % len(AFTERWARDS)], armed)
    return Share(gifts[depth - 1], secrets[depth - 1], armed)


def shuffled(rng: Rng, items: Iterable[T]) -> list[T]:
    return sorted(items, key=lambda _: rng.next())
