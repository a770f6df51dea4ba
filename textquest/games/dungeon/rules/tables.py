"""The records for the rows of the dungeon's tables, such as weapons and creatures."""

from collections.abc import Collection, Iterable
from typing import NamedTuple

from textquest.games.dungeon.rules.damage_dice import Damage, Vulnerability
from textquest.games.dungeon.rules.traits import NO_TRAITS, Part, Traits

DAGGER = "Dagger"
CONTAINER = "Heart Container"


class Weapon(NamedTuple):
    name: str
    family: str  # Of the weapons of a family, each is better than those listed before it.
    damage: Damage
    shape: str
    reach: int
    recovery: int  # This is the number of ticks between blows.
    knock: int  # A blow drives a creature back this many tiles.
    flight: str  # An "arrow" uses ammunition and stops at a creature; a "bolt" does neither.
    glyph: str
    about: str
    element: str = ""  # In a level with elements, this touches each tile that it strikes.


class Relic(NamedTuple):
    """A lasting item that isn't a weapon. It works for as long as it is owned."""

    name: str
    glyph: str
    traits: Traits
    depth: int  # The endless caverns offer it from this depth on, or never if this is 0.
    charm: bool  # Authored levels may place it, and passwords hold it.
    about: str


class Consumable(NamedTuple):
    """A flask. An endless run deals out the table's looks and colours afresh."""

    name: str
    look: str
    colour: str
    thrown: bool  # Its parts act where it lands, and not on the hero's tile.
    parts: tuple[Part, ...]
    about: str


class Elite(NamedTuple):
    """A variant that any creature of the endless caverns may be."""

    name: str
    traits: Traits
    depth: int
    about: str


class HeroKind(NamedTuple):
    """A hero of the endless caverns. He starts with the first of his `gear` in hand."""

    name: str
    hearts: int
    gear: tuple[str, ...]
    bombs: int
    arrows: int
    unlock_depth: int  # A player earns him by reaching this depth.
    about: str


class Attack(NamedTuple):
    name: str
    damage: Damage
    shape: str
    reach: int
    wind_up: int  # The attack marks its tiles for this many ticks before it lands.
    recovery: int  # The creature stands still for this many ticks afterwards.
    reload: int  # The creature can't attack again for this many ticks.
    effects: tuple[str, ...]


class CreatureKind(NamedTuple):
    name: str
    mark: str  # This character places it in a level file. A boss's later forms have none.
    glyph: str
    colour: str
    hp: int
    vulnerability: Vulnerability
    dodge: int  # This per cent of physical blows miss it.
    moves: str
    pace: int  # Each step takes this many ticks.
    medium: str  # This is "walks", "flies" or "haunts", which means that it passes through walls.
    yields: int  # A blow drives it back at most this many tiles.
    attacks: tuple[Attack, ...]
    spawns: tuple[str, ...]
    carries: str
    length: int  # A serpent has this many tiles of body behind its head.
    becomes: str  # It turns into this creature instead of dying.
    score: int
    depth: int  # Endless levels have it from this depth on, or never at random if this is 0.
    about: str
    senses: int = 0  # In a level with sneaking, it sleeps until the hero is within this many tiles.
    guardian: bool = False  # It wards the nearest key, heart container or staircase.
    boss: bool = False  # It bars the staircase, wherever it is. Every serpent is a boss.
    traits: Traits = NO_TRAITS

    @property
    def with_article(self) -> str:
        if self.boss:
            return self.name if self.length else f"the {self.name}"
        return f"{'an' if self.name[0] in 'AEIOU' else 'a'} {self.name}"


class Tuning(NamedTuple):
    """The numbers in `tables/tuning.csv`, which explains each of them.

    Old replays lack any new row, so its field needs a default that leaves play as it was.
    """

    immune_ticks: int
    poison_ticks: int
    fear_ticks: int
    exposed_ticks: int
    drop_percent: int
    waking_range: int
    spawn_ticks: int
    most_spawned: int
    guard_steps: int
    shedding_ticks: int
    scales_percent: int
    rockfall_radius: int
    rockfall_odds: int
    keeps_better_weapon: int = 0
    keeps_every_weapon: int = 0
    spawned_drop_nothing: int = 0
    bracing_ticks: int = 0
    braced_percent: int = 100
    noise_range: int = 0
    boss_path_steps: int = 20
    burning_ticks: int = 90
    hero_burning_ticks: int = 60
    burning_damage: int = 4
    poison_damage: int = 3
    lightning_damage: int = 12
    flare_damage: int = 30
    dart_damage: int = 10
    soaked_ticks: int = 150
    chilled_ticks: int = 90
    frozen_ticks: int = 75
    hero_frozen_ticks: int = 15
    stunned_ticks: int = 45
    stairs_healing: int = 16
    most_run_bombs: int = 9
    healing_drop_percent: int = 75


class Tables(NamedTuple):
    weapons: dict[str, Weapon]
    charms: dict[str, Relic]  # These are the relics that authored levels may place.
    creatures: dict[str, CreatureKind]
    tuning: Tuning
    relics: dict[str, Relic]
    consumables: dict[str, Consumable]
    elites: dict[str, Elite]
    heroes: dict[str, HeroKind]  # The first is the default.

    def item(self, name: str) -> Weapon | Relic | Consumable:
        return self.weapons.get(name) or self.relics.get(name) or self.consumables[name]

    def is_lasting(self, thing: str) -> bool:
        return thing == CONTAINER or thing in self.weapons or thing in self.relics

    def with_item(self, gear: tuple[str, ...], name: str) -> tuple[str, ...]:
        """Return `gear` with one more item, in table order."""
        owned = {*gear, name}
        weapons = [weapon for weapon in self.weapons if weapon in owned]
        if not self.tuning.keeps_every_weapon:
            weapons = self.best_weapons(owned)
        return (*weapons, *(relic for relic in self.relics if relic in owned))

    def best_weapons(self, gear: Collection[str]) -> list[str]:
        """Return the best weapon of each family that is in `gear`."""
        return [*{w.family: w.name for w in self.weapons.values() if w.name in gear}.values()]

    def is_outclassed(self, item: str, gear: Collection[str]) -> bool:
        """Return whether an item is a weapon, and `gear` has a better one of its family."""
        return item in self.weapons and item not in self.best_weapons({item, *gear})

    def with_outclassed(self, gear: tuple[str, ...], found: Iterable[str]) -> tuple[str, ...]:
        """Return `gear` with each of the `found` weapons of which it has a better one.

        Passwords leave those out, and so do the saves of the first release.
        """
        for item in found:
            gear = self.with_item(gear, item) if self.is_outclassed(item, gear) else gear
        return gear
