"""A level as authored: its maps and what stands on them. None of this changes in play."""

from collections.abc import Mapping
from typing import NamedTuple

from textquest.core.geometry import Point
from textquest.games.crystal.rules.tables import MonsterKind, Tables
from textquest.games.crystal.rules.terrain import Terrain

SHARD, HEART, SWITCH, SPIKE = "shard", "heart", "switch", "Spike"
CRYSTAL_COLUMNS, CRYSTAL_ROWS = range(-2, 3), range(-2, 2)  # These offsets touch the crystal.


class Place(NamedTuple):
    map: int
    x: int
    y: int


class Barrier(NamedTuple):
    tile: str  # The tile is GATE or RUBBLE.
    cells: frozenset[Point]
    switches: tuple[Point, ...]


class Map(NamedTuple):
    name: str
    idea: str
    sky: str
    terrain: Terrain
    monsters: tuple[tuple[MonsterKind, int, int], ...]
    things: Mapping[Point, str]  # Things never move: shards, hearts, switches and spikes.
    portals: Mapping[Point, Place]  # Each portal's cell maps to where it leads.
    signs: Mapping[Point, str]
    perches: tuple[Point, ...]  # A boss may fly or teleport to these cells.
    barriers: tuple[Barrier, ...]
    terrains: dict[int, Terrain]  # This caches the terrain for each set of opened barriers.


class Level(NamedTuple):
    id: str
    title: str
    act: int
    stage: int  # The stage sets Dracon-gon's health and spells.
    par: int  # The time to beat is in seconds.
    maps: tuple[Map, ...]
    start: Place
    crystal: Place
    tables: Tables
    source: str  # A save keeps the level file's text, so that it outlives changes to the level.
    story: str = ""
