"""A unit's six stats, and the combat values that are derived from them."""

from typing import NamedTuple

from textquest.core.geometry import clamp

POINTS_PER_STAT = 3  # Each point of Endurance gives this many HP, and each of Mana this many MP.
AGILITY_PER_STEP = 10


class Stats(NamedTuple):
    endurance: int = 0
    strength: int = 0
    dexterity: int = 0
    agility: int = 0
    intelligence: int = 0
    mana: int = 0

    def plus(self, other: "Stats") -> "Stats":
        return Stats(*(mine + theirs for mine, theirs in zip(self, other, strict=True)))

    def short_of(self, needs: "Stats") -> list[tuple[str, int]]:
        """Return the name and the needed value of each stat that is below `needs`."""
        both = zip(self._fields, self, needs, strict=True)
        return [(name, need) for name, have, need in both if have < need]


class CombatStats(NamedTuple):
    """A unit's values derived from its stats and gear. Battles use only these."""

    hp: int
    mp: int
    ap: int
    hit: int
    movement: int
    range: int
    defense: int
    resist: int


def derive(
    stats: Stats, ap_mod: int, hit_mod: int, reach: int, defense: int, resist: int
) -> CombatStats:
    return CombatStats(
        hp=POINTS_PER_STAT * stats.endurance,
        mp=POINTS_PER_STAT * stats.mana,
        ap=max(stats.strength // 2 + ap_mod, 0),
        hit=clamp(stats.dexterity + hit_mod, 0, 100),
        movement=stats.agility // AGILITY_PER_STEP,
        range=reach,
        defense=defense,
        resist=min(resist, 100),
    )
