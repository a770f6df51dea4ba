"""The rows of the tables: lasting items, creatures and their attacks."""

from typing import NamedTuple

from textquest.games.dungeon.rules.damage_dice import Damage, Hide

DAGGER = "Dagger"
CONTAINER = "Heart Container"
SHIELD = "Shield"
TELLS_RING = "Tell's Ring"
LANTERN_RING = "Lantern Ring"
SEEKERS_RING = "Seeker's Ring"
LION_RING = "Lion Ring"
ADDER_RING = "Adder Ring"
MENDING_RING = "Mending Ring"


class Weapon(NamedTuple):
    name: str
    family: str  # Of one family the hero keeps only the best, which is listed last.
    damage: Damage
    shape: str
    reach: int
    recovery: int  # Ticks between blows.
    knock: int  # Tiles that a blow drives a creature back.
    flight: str  # An "arrow" stops at the first creature and is spent; a "bolt" is neither.
    glyph: str
    about: str


class Charm(NamedTuple):
    """A lasting item that isn't a weapon. It works for as long as it is owned."""

    name: str
    glyph: str
    about: str


class Attack(NamedTuple):
    name: str
    damage: Damage
    shape: str
    reach: int
    wind_up: int  # Ticks for which the tiles that it will strike are marked.
    recovery: int  # Ticks that the creature stands still afterwards,
    reload: int  # and until it may attack again.
    effects: tuple[str, ...]


class Kind(NamedTuple):
    name: str
    mark: str  # In a level file. A boss's later forms have none.
    glyph: str
    colour: str
    hp: int
    hide: Hide
    dodge: int  # The per cent of physical blows that miss it.
    moves: str
    pace: int  # Ticks a step.
    medium: str  # It walks, flies or haunts.
    yields: int  # The most tiles that a blow can drive it back.
    attacks: tuple[Attack, ...]
    spawns: tuple[str, ...]
    carries: str
    length: int  # Tiles of body behind its head.
    becomes: str  # What it turns into instead of dying.
    score: int
    depth: int  # Where it is first met in the endless caverns; 0 for never at random.
    about: str

    @property
    def boss(self) -> bool:
        return self.length > 0


class Tuning(NamedTuple):
    """The numbers in `tables/tuning.csv`, which explains each.

    A new one needs a default that plays as the game did without it, since old replays lack its row.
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


class Lore(NamedTuple):
    weapons: dict[str, Weapon]
    charms: dict[str, Charm]
    kinds: dict[str, Kind]
    tuning: Tuning

    def is_lasting(self, thing: str) -> bool:
        return thing == CONTAINER or thing in self.weapons or thing in self.charms

    def with_item(self, gear: tuple[str, ...], name: str) -> tuple[str, ...]:
        """`gear` and one more item, in the tables' order, less any weapon that is outdone."""
        owned = {*gear, name}
        best = {each.family: each.name for each in self.weapons.values() if each.name in owned}
        return (*best.values(), *(charm for charm in self.charms if charm in owned))
