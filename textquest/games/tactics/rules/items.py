"""Spells, and the items that heroes carry: weapons, armour, accessories, potions and scrolls."""

import re
from functools import lru_cache
from typing import NamedTuple

from attrs import frozen

from textquest.games.tactics.rules.stats import Stats

# A hero can wear this many items of each kind.
SLOTS = {"weapon": 1, "helmet": 1, "body": 1, "shield": 1, "accessory": 2}
SHOPS = {
    "weapon": ("weapon",),
    "armour": ("helmet", "body", "shield"),
    "item": ("potion", "accessory"),
    "magic": ("scroll",),
}
ELEMENTS = ("fire", "ice", "storm", "earth", "water", "venom", "dark", "life")
NO_STATS = Stats()


class Effect(NamedTuple):
    """Something that a spell, a weapon or a potion does, out of `effects.EFFECTS`."""

    name: str
    amount: int = 0


class Spell(NamedTuple):
    id: str
    name: str
    heals: bool  # It is cast on friends. One that only shields them has a power of 0.
    element: str  # The element affects only how the spell is drawn.
    mp: int
    power: int
    range: int
    radius: int
    needs: Stats
    effects: tuple[Effect, ...] = ()
    friendly_fire: bool = False  # It harms everyone in its area, the caster included.


@frozen(cache_hash=True)
class Item:
    id: str
    name: str
    kind: str  # This is one of `SLOTS`, "potion" or "scroll".
    price: int
    needs: Stats = NO_STATS
    about: str = ""
    hands: int = 0
    ap_mod: int = 0
    hit_mod: int = 0
    range: int = 0
    defense: int = 0
    resist: int = 0
    adds: Stats = NO_STATS
    restores_hp: int = 0
    restores_mp: int = 0
    spell: Spell | None = None
    effects: tuple[Effect, ...] = ()  # These are a weapon's or a potion's.

    @property
    def resale(self) -> int:
        return self.price // 2


@lru_cache(maxsize=1024)
def id_of(name: str) -> str:
    """Return a name as commands spell it. For example, "Odin's Spear" is `odins-spear`."""
    return "-".join(re.findall(r"[^\W_]+", re.sub("['’]", "", name.casefold())))
