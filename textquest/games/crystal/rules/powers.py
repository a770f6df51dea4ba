"""The powers that the crystals give, one for each act won."""

from enum import StrEnum
from functools import cache


class Power(StrEnum):
    CRYSTAL_JUMP = "Crystal Jump"


@cache
def powers_after(acts_won: int) -> frozenset[Power]:
    return frozenset(list(Power)[:acts_won])
