"""A dungeon level as it was loaded. Nothing in these records changes during play."""

from collections.abc import Mapping
from typing import NamedTuple

from textquest.core.geometry import Point
from textquest.games.dungeon.rules.tables import CONTAINER, CreatureKind, Tables
from textquest.games.dungeon.rules.terrain import Terrain

HEART, POTION, ARROWS, BOMBS, KEY = "small heart", "potion", "arrows", "bombs", "key"
PIECE, KEG = "piece of heart", "keg"
TREASURES = {"golden candleholder": 1000, "gem": 1500, "golden chalice": 2500}
PICKUPS = (HEART, POTION, ARROWS, BOMBS, KEY, PIECE, *TREASURES)
WARDED = (KEY, CONTAINER)  # Creatures guard these things, and the staircase.
ALTAR, SHOP, BARGAIN, VAULT = OFFERS = "altar", "shop", "bargain", "vault"


class Place(NamedTuple):
    cavern: int
    x: int
    y: int


class Door(NamedTuple):
    """One tile of a doorway, and the place that it leads to."""

    side: int  # The side is -1 in the left wall and 1 in the right.
    to: Place


class DartRun(NamedTuple):
    """The tiles that a dart hole shoots along, and the ticks by which its darts are delayed."""

    cells: tuple[Point, ...]
    delay: int


class Cavern(NamedTuple):
    name: str
    idea: str
    torch: int  # The hero's light reaches this many tiles.
    terrain: Terrain
    lit_cells: frozenset[Point]  # These are the tiles that braziers light.
    creatures: tuple[tuple[CreatureKind, int, int], ...]
    things: Mapping[Point, str]  # These are the pickups, lasting items and kegs.
    bomb_beds: tuple[Point, ...]  # Bombs grow back on these tiles.
    signs: Mapping[Point, str]
    doors: Mapping[Point, Door]
    tile_groups: Mapping[Point, tuple[Point, ...]]  # Each tile maps to all that open with it.
    switches: Mapping[Point, str]  # A slab lifts when every switch of its name is pressed.
    slabs: Mapping[Point, str]  # Each slab's name is kept under its first tile.
    spikes: Mapping[Point, int]  # Each spike trap's cycle is delayed by this many ticks.
    darts: tuple[DartRun, ...]
    checkpoint: bool  # A hero who dies here starts again at this cavern's first door.


class Option(NamedTuple):
    """One thing on offer, and its price."""

    item: str
    gold: int = 0
    hearts: int = 0
    ambush: tuple[tuple[str, str], ...] = ()  # Each of these creatures comes, as that elite.


class Offer(NamedTuple):
    kind: str  # This is one of `OFFERS`.
    place: Place
    options: tuple[Option, ...]


class RunFeatures(NamedTuple):
    """What a depth of the endless caverns has that no authored level does."""

    patience: int = 0  # After this many ticks, the creature `hunter` comes.
    hunter: str = ""
    last_depth: int = 0  # Finishing this depth wins the run.
    looks: dict[str, str] = {}  # noqa: RUF012  Each flask has the look of the row that it maps to.
    routes: tuple[str, ...] = ()  # Each staircase leads to a ground and, at a fork, an offer.
    other_stairs: Place | None = None
    offers: tuple[Offer, ...] = ()
    elites: tuple[tuple[Place, str], ...] = ()
    ground: tuple[tuple[Place, str], ...] = ()
    element_percent: int = 100  # This scales the elements' harm to the hero, on top of menace.


class Level(NamedTuple):
    id: str
    title: str
    idea: str
    story: str
    region: str
    menace: int  # This percentage scales the creatures' health and damage.
    bracing: bool  # Creatures wind up for longer, and take less damage while they do.
    sneaking: bool  # Creatures sleep, hear and give chase, and only guardians ward things.
    hearts: int  # `hearts` and `gear` are what the main path has given before this level.
    gear: tuple[str, ...]
    caverns: tuple[Cavern, ...]
    start: Place
    stairs: Place
    tables: Tables
    source: str  # Saves keep this text of the level's file.
    elements: bool = False  # Water wets, and weapons and blasts carry their elements.
    run: RunFeatures = RunFeatures()

    @property
    def roguelike(self) -> bool:
        """Whether treasure is gold, and wounds are carried on."""
        return self.run.last_depth > 0

    @property
    def staircases(self) -> tuple[Place, ...]:
        return (self.stairs, self.run.other_stairs) if self.run.other_stairs else (self.stairs,)
