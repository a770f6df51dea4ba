"""The places where quests happen. Each has art for the terrain, and two background maps."""

from functools import cache
from typing import NamedTuple

from textquest.canvas.tiles import TileArt, read_tile_art
from textquest.core.errors import match_name
from textquest.core.text_map import TextMap
from textquest.core.toml_document import TomlTable
from textquest.store.built_in_content import list_built_in, read_built_in

FOLDER = ("tactics", "places")
MARKS = ".,:=#%&~o+"  # Every place has art for all of these terrain characters.
GROUPS = ("green", "wild", "underground", "built")
VERSIONS = ("open", "dense")
KEYS = ("name", "group", "tiles", *VERSIONS)


class Place(NamedTuple):
    id: str
    name: str
    group: str
    tiles: dict[str, TileArt]  # The keys are terrain characters.
    backgrounds: dict[str, tuple[str, ...]]  # Each of `VERSIONS` has its rows of terrain.


def place_ids() -> list[str]:
    return list_built_in(*FOLDER, suffix=".toml")


@cache
def read_place(id: str) -> Place:
    id = match_name("place", id, place_ids())
    return parse_place(id, *read_built_in(*FOLDER, f"{id}.toml"))


def parse_place(id: str, file: str, source: str) -> Place:
    table = TomlTable.parse(file, source)
    table.allow(*KEYS)
    return Place(
        id=id,
        name=table.name("name"),
        group=table.choice("group", GROUPS),
        tiles=_read_tiles(table),
        backgrounds={version: _read_terrain(table, version) for version in VERSIONS},
    )


def _read_terrain(table: TomlTable, key: str) -> tuple[str, ...]:
    drawing = TextMap.read(table, key)
    drawing.marks(MARKS)
    return drawing.rows


def _read_tiles(place: TomlTable) -> dict[str, TileArt]:
    tiles = {}
    for table in place.tables("tiles"):
        mark = table.choice("mark", MARKS)
        if mark in tiles:
            raise table.error("mark", f"{mark!r} is drawn twice; expected one tile for each mark")
        tiles[mark] = read_tile_art(table, "mark")
    if missing := [mark for mark in MARKS if mark not in tiles]:
        raise place.error("tiles", f"{missing[0]!r} has no tile; expected one for each of {MARKS}")
    return tiles
