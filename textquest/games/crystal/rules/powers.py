"""The powers that the crystals give, one for each act won."""

from enum import StrEnum
from functools import cache


class Power(StrEnum):
    CRYSTAL_JUMP = "Crystal Jump"
    LONGSWORD = "Crystal LongSword"
    BOMB = "Crystal Bomb"
    REJUV = "Crystal Rejuv"
    RAY = "Crystal Ray"  # The secret one.


@cache
def powers_after(acts_won: int) -> frozenset[Power]:
    return frozenset(list(Power)[:acts_won])
