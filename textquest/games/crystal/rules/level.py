"""A level as authored: its maps and what stands on them. None of this changes in play."""

from collections.abc import Mapping
from typing import NamedTuple

from textquest.core.geometry import Point
from textquest.games.crystal.rules.terrain import Terrain

SHARD, HEART, SPIKE = "shard", "heart", "Spike"


class Kind(NamedTuple):
    """A row of the monster table."""

    name: str
    mark: str  # Its character in a level file.
    glyph: str
    shape: str  # A glyph that no other kind has, for when colour can't tell them apart.
    colour: str
    hp: int
    moves: str
    pace: int  # Ticks between moves, on Normal.
    shoots: str
    reload: int  # Ticks between shots, on Normal.
    when_hit: str
    spawns: tuple[str, ...]
    score: int
    boss: bool
    about: str


class Place(NamedTuple):
    map: int
    x: int
    y: int


class Map(NamedTuple):
    name: str
    idea: str
    sky: str
    terrain: Terrain
    monsters: tuple[tuple[Kind, int, int], ...]
    things: Mapping[Point, str]  # Shards, hearts and spikes: whatever never moves.
    portals: Mapping[Point, Place]  # Where each one leads.
    signs: Mapping[Point, str]
    perches: tuple[Point, ...]  # Where a boss may go.


class Level(NamedTuple):
    id: str
    title: str
    act: int
    par: int  # Seconds.
    maps: tuple[Map, ...]
    start: Place
    crystal: Place
    kinds: Mapping[str, Kind]
    source: str  # The level file, which a save keeps so that it outlives changes to the level.
