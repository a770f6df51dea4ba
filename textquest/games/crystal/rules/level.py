"""A level as authored: its maps and what stands on them. None of this changes in play."""

from collections.abc import Mapping
from typing import NamedTuple

from textquest.core.geometry import Point
from textquest.games.crystal.rules.tables import MonsterKind, Tables
from textquest.games.crystal.rules.terrain import Terrain

SHARD, HEART, SWITCH, SPIKE = "shard", "heart", "switch", "Spike"


class Place(NamedTuple):
    map: int
    x: int
    y: int


class Barrier(NamedTuple):
    tile: str  # Gate or rubble.
    cells: frozenset[Point]
    switches: tuple[Point, ...]


class Map(NamedTuple):
    name: str
    idea: str
    sky: str
    terrain: Terrain
    monsters: tuple[tuple[MonsterKind, int, int], ...]
    things: Mapping[Point, str]  # Shards, hearts, switches and spikes: whatever never moves.
    portals: Mapping[Point, Place]  # Where each one leads.
    signs: Mapping[Point, str]
    perches: tuple[Point, ...]  # Where a boss may go.
    barriers: tuple[Barrier, ...]
    terrains: dict[int, Terrain]  # A cache of the terrain with some barriers gone.


class Level(NamedTuple):
    id: str
    title: str
    act: int
    stage: int  # Which meeting with Dracon-gon it is, which sets his health and spells.
    par: int  # Seconds.
    maps: tuple[Map, ...]
    start: Place
    crystal: Place
    tables: Tables
    source: str  # The level file, which a save keeps so that it outlives changes to the level.
