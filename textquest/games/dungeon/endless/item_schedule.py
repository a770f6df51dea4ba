"""Which lasting items turn up at which depth. A seed deals them once for the whole run."""

from collections.abc import Iterable
from typing import NamedTuple, TypeVar

from textquest.core.rng import Rng
from textquest.games.dungeon.endless.config import Deal

T = TypeVar("T")


class Share(NamedTuple):
    """One depth's part of the deal."""

    gift: str  # In the open, on the main path.
    secret: str
    armed: bool  # Whether an Elemental weapon was a gift higher up.


def share_at(deal: Deal, seed: int, depth: int) -> Share:
    rng = Rng.seeded(seed)
    first, *others = shuffled(rng, deal.first_weapons)
    hands = ((*others, *deal.gifts[0]), *deal.gifts[1:])
    gifts = [first, *(item for hand in hands for item in shuffled(rng, hand))]
    secrets = [item for hand in deal.secrets for item in shuffled(rng, hand)]
    armed = deal.elemental in gifts[: depth - 1]
    if depth > len(gifts):
        gift, secret = deal.afterwards[(depth - 1) % len(deal.afterwards)]
        return Share(gift, secret, armed)
    return Share(gifts[depth - 1], secrets[depth - 1], armed)


def shuffled(rng: Rng, items: Iterable[T]) -> list[T]:
    return sorted(items, key=lambda _: rng.next())
