"""A level as it was drawn. Nothing here changes in play."""

from collections.abc import Mapping
from typing import NamedTuple

from textquest.core.geometry import Point
from textquest.games.dungeon.rules.tables import Kind, Lore
from textquest.games.dungeon.rules.terrain import Terrain

HEART, POTION, ARROWS, BOMBS, KEY = "small heart", "potion", "arrows", "bombs", "key"
PIECE, KEG = "piece of heart", "keg"
TREASURES = {"golden candleholder": 1000, "gem": 1500, "golden chalice": 2500}
PICKUPS = (HEART, POTION, ARROWS, BOMBS, KEY, PIECE, *TREASURES)


class Place(NamedTuple):
    cavern: int
    x: int
    y: int


class Door(NamedTuple):
    """One tile of a doorway."""

    side: int  # -1 in the left wall, 1 in the right.
    to: Place


class DartRun(NamedTuple):
    """The tiles that a hole in the wall shoots along."""

    cells: tuple[Point, ...]
    delay: int


class Cavern(NamedTuple):
    name: str
    idea: str
    torch: int  # How far the hero's light carries here.
    terrain: Terrain
    fires: frozenset[Point]  # What its braziers light.
    creatures: tuple[tuple[Kind, int, int], ...]
    things: Mapping[Point, str]  # Pickups, lasting items and kegs.
    beds: tuple[Point, ...]  # Where bombs grow.
    signs: Mapping[Point, str]
    doors: Mapping[Point, Door]
    lumps: Mapping[Point, tuple[Point, ...]]  # For each tile that opens, all that open with it.
    switches: Mapping[Point, str]  # A slab lifts when every switch of its name is pressed.
    slabs: Mapping[Point, str]  # By the first tile of each.
    spikes: Mapping[Point, int]  # How many ticks each is behind the first.
    darts: tuple[DartRun, ...]


class Level(NamedTuple):
    id: str
    title: str
    idea: str
    story: str
    region: str
    menace: int  # Per cent, on its creatures' health and damage.
    hearts: int  # These two are what the main path has given by its start.
    gear: tuple[str, ...]
    caverns: tuple[Cavern, ...]
    start: Place
    stairs: Place
    lore: Lore
    source: str  # Its file, which saves keep.
