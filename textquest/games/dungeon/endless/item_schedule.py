"""The lasting items at each depth of a run with a fixed `[deal]`, as old replays have."""

from collections.abc import Iterable
from typing import NamedTuple, TypeVar

from textquest.core.rng import Rng
from textquest.games.dungeon.endless.config import ItemSchedule

T = TypeVar("T")


class DepthItems(NamedTuple):
    """The lasting items at one depth. An empty name means that there is no such item."""

    gift: str  # The gift lies in the open, on the main path.
    secret: str
    armed: bool  # This is true if an Elemental weapon was the gift at an earlier depth.


def items_at_depth(schedule: ItemSchedule, seed: int, depth: int) -> DepthItems:
    rng = Rng.seeded(seed)
    first, *others = shuffled(rng, schedule.first_weapons)
    groups = ((*others, *schedule.gifts[0]), *schedule.gifts[1:])
    gifts = [first, *(item for group in groups for item in shuffled(rng, group))]
    secrets = [item for group in schedule.secrets for item in shuffled(rng, group)]
    armed = schedule.elemental in gifts[: depth - 1]
    if depth > len(gifts):
        gift, secret = schedule.afterwards[(depth - 1) % len(schedule.afterwards)]
        return DepthItems(gift, secret, armed)
    return DepthItems(gifts[depth - 1], secrets[depth - 1], armed)


def shuffled(rng: Rng, values: Iterable[T]) -> list[T]:
    return sorted(values, key=lambda _: rng.next())
