"""The gear, supplies and totals that the hero carries from one level to the next."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from textquest.core.errors import UnknownName, match_name, unknown
from textquest.games.dungeon.rules import actors
from textquest.games.dungeon.rules.actors import HEART_HP, MAX_CARRIED, Hero
from textquest.games.dungeon.rules.level import Level
from textquest.games.dungeon.rules.tables import DAGGER

ARROWS_PER_LEVEL = 15
MAX_TOTAL = 1 << 60
RANGES = {
    "hearts": (1, actors.MAX_HEARTS),
    "pieces": (0, actors.PIECES_PER_HEART - 1),
    "arrows": (0, MAX_CARRIED),
    "bombs": (0, MAX_CARRIED),
    "score": (0, MAX_TOTAL),
    "depth": (1, 1_000_000),
    "slain": (0, MAX_TOTAL),
    "ticks": (0, MAX_TOTAL),
    "daily": (0, 1),
}


class Inventory(NamedTuple):
    hearts: int
    gear: tuple[str, ...]
    weapon: str
    pieces: int = 0
    arrows: int = 0
    bombs: int = 0
    score: int = 0
    slain: int = 0
    ticks: int = 0
    depth: int = 1  # Only an endless run uses `depth` and `daily`.
    daily: int = 0

    @classmethod
    def from_carry(cls, carry: Mapping[str, Any], level: Level) -> "Inventory":
        """Build the inventory from a carry-over, with the level's defaults for anything missing."""
        check_carry(carry)
        tables = level.tables
        gear: tuple[str, ...] = (DAGGER,)
        for name in carry.get("gear", level.gear):
            gear = tables.with_item(
                gear, match_name("item", name, [*tables.weapons, *tables.charms])
            )
        gear = tables.with_outclassed(gear, level.gear)
        melee = [name for name in tables.best_weapons(gear) if not tables.weapons[name].flight]
        weapon = carry["weapon"] if carry.get("weapon") in tables.weapons.keys() & gear else None
        # He starts with the sword if he has one, since it is the easiest weapon to use.
        weapon = weapon or (melee or [DAGGER])[:2][-1]
        return cls(**{"hearts": level.hearts, **carry, "gear": gear, "weapon": weapon})

    def hero(self, x: int, y: int) -> Hero:
        arrows = min(self.arrows + ARROWS_PER_LEVEL, MAX_CARRIED)
        hp = self.hearts * HEART_HP
        return Hero(x, y, hp, self.hearts, self.pieces, self.gear, self.weapon, arrows, self.bombs)


def check_carry(carry: Mapping[str, Any]) -> None:
    for key, value in carry.items():
        if key not in Inventory._fields:
            raise UnknownName(unknown("carry-over", key, Inventory._fields))
        if key in RANGES:
            valid = type(value) is int and RANGES[key][0] <= value <= RANGES[key][1]
        else:
            valid = isinstance(value, list | tuple if key == "gear" else str)
        if not valid:
            raise UnknownName(f"the carry-over {key!r} can't be {str(value)[:40]!r}")
