"""The gear, supplies and totals that the hero carries from one level to the next."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from textquest.core.errors import UnknownName, match_name, unknown
from textquest.games.dungeon.rules import actors
from textquest.games.dungeon.rules.actors import HEART_HP, MAX_CARRIED, Hero
from textquest.games.dungeon.rules.flasks import EMPTY_BELT
from textquest.games.dungeon.rules.level import Level
from textquest.games.dungeon.rules.tables import DAGGER, Tables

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
    "tier": (0, 99),
    "gold": (0, actors.MAX_GOLD),
    "wounds": (0, actors.MAX_HEARTS * HEART_HP),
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
    depth: int = 1  # Only an endless run uses the fields from here on, but for `belt`.
    daily: int = 0
    hero: str = ""
    tier: int = 0
    gold: int = 0
    wounds: int = 0  # The hero starts with this much less than his full health.
    belt: tuple[str, ...] = ()
    known: tuple[str, ...] = ()
    route: str = ""  # The staircase that he took leads to this ground and offer.

    @classmethod
    def from_carry(cls, carry: Mapping[str, Any], level: Level) -> "Inventory":
        """Build the inventory from a carry-over, with the level's defaults for anything missing."""
        check_carry(carry)
        tables = level.tables
        if level.roguelike:
            carry = with_hero(carry, tables)
        gear: tuple[str, ...] = (DAGGER,)
        for name in carry.get("gear", level.gear):
            gear = tables.with_item(
                gear, match_name("item", name, [*tables.weapons, *tables.relics])
            )
        gear = tables.with_outclassed(gear, level.gear)
        melee = [name for name in tables.best_weapons(gear) if not tables.weapons[name].flight]
        weapon = carry["weapon"] if carry.get("weapon") in tables.weapons.keys() & gear else None
        # He starts with the sword if he has one, since it is the easiest weapon to use.
        weapon = weapon or (melee or [DAGGER])[:2][-1]
        flasks = {
            key: tuple(n and match_name("flask", n, tables.consumables) for n in carry[key])
            for key in ("belt", "known")
            if key in carry
        }
        return cls(**{"hearts": level.hearts, **carry, **flasks, "gear": gear, "weapon": weapon})

    def new_hero(self, x: int, y: int) -> Hero:
        arrows = min(self.arrows + ARROWS_PER_LEVEL, MAX_CARRIED)
        hp = max(self.hearts * HEART_HP - self.wounds, 1)
        hero = Hero(x, y, hp, self.hearts, self.pieces, self.gear, self.weapon, arrows, self.bombs)
        hero.gold, hero.known = self.gold, self.known
        hero.belt = self.belt and (*self.belt, *EMPTY_BELT)[: len(EMPTY_BELT)]
        return hero


def with_hero(carry: Mapping[str, Any], tables: Tables) -> dict[str, Any]:
    """Return an endless run's carry-over, with whatever it lacks as its hero starts."""
    name = carry.get("hero") or next(iter(tables.heroes))
    kind = tables.heroes[match_name("hero", name, tables.heroes)]
    start = {"hearts": kind.hearts, "gear": kind.gear, "weapon": kind.gear[0], "belt": EMPTY_BELT}
    return {**start, "bombs": kind.bombs, "arrows": kind.arrows, **carry, "hero": kind.name}


def check_carry(carry: Mapping[str, Any]) -> None:
    for key, value in carry.items():
        if key not in Inventory._fields:
            raise UnknownName(unknown("carry-over", key, Inventory._fields))
        if key in RANGES:
            valid = type(value) is int and RANGES[key][0] <= value <= RANGES[key][1]
        elif key in ("gear", "belt", "known"):
            valid = isinstance(value, list | tuple) and all(isinstance(x, str) for x in value)
        else:
            valid = isinstance(value, str)
        if not valid:
            raise UnknownName(f"the carry-over {key!r} can't be {str(value)[:40]!r}")
