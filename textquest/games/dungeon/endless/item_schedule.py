"""The lasting items at each depth of a run with a fixed `[deal]`, as old replays have."""

from typing import NamedTuple

from textquest.core.rng import Rng
from textquest.games.dungeon.endless.config import ItemSchedule


class DepthItems(NamedTuple):
    """The lasting items at one depth. An empty name means that there is no such item."""

    gift: str  # The gift lies in the open, on the main path.
    secret: str
    armed: bool  # This is true if an Elemental weapon was the gift at an earlier depth.


def items_at_depth(schedule: ItemSchedule, seed: int, depth: int) -> DepthItems:
    rng = Rng.seeded(seed)
    first, *others = rng.shuffled(schedule.first_weapons)
    groups = ((*others, *schedule.gifts[0]), *schedule.gifts[1:])
    gifts = [first, *(item for group in groups for item in rng.shuffled(group))]
    secrets = [item for group in schedule.secrets for item in rng.shuffled(group)]
    armed = schedule.elemental in gifts[: depth - 1]
    if depth > len(gifts):
        gift, secret = schedule.afterwards[(depth - 1) % len(schedule.afterwards)]
        return DepthItems(gift, secret, armed)
    return DepthItems(gifts[depth - 1], secrets[depth - 1], armed)
