"""The lasting conditions that effects leave on a unit, and how they change its stats."""

from typing import NamedTuple

from textquest.games.tactics.rules.stats import CombatStats

# A unit is steady after a stun, and can't be stunned again until that ends.
CONDITIONS = ("stun", "slow", "poison", "shield", "steady")
AILMENTS = ("stun", "slow", "poison")


class Condition(NamedTuple):
    name: str
    turns: int  # A shield counts its opponents' turns, and the others count the unit's own.
    strength: int = 0  # This is poison's damage in each turn, or what a shield can still absorb.


def affected_stats(stats: CombatStats, conditions: tuple[Condition, ...]) -> CombatStats:
    if not conditions:
        return stats
    names = {condition.name for condition in conditions}
    if "stun" in names:
        return stats._replace(movement=0)
    if "slow" in names:
        return stats._replace(movement=(stats.movement + 1) // 2)
    return stats
