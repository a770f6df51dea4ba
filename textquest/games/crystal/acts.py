"""Loading an act: its name, its story, and how its skies and tiles are drawn."""

from functools import cache
from typing import NamedTuple

from textquest.canvas.colour import Colour, from_256
from textquest.canvas.colour_loader import read_colour, read_colours
from textquest.canvas.sky_backdrop import Sky
from textquest.canvas.text_width import width
from textquest.core import limits
from textquest.core.toml_document import TomlTable
from textquest.games.crystal.rules.terrain import (
    CRUMBLING,
    FALSE_WALL,
    GATE,
    GRATE,
    RUBBLE,
    SKY,
    SOLIDS,
    SPRING,
    TILES,
)
from textquest.store.built_in_content import list_built_in, read_built_in

KEYS = ("name", "story", "skies", "tiles")
FLOWS = ("none", "down", "ripple", "up", "left", "right")


class TileArt(NamedTuple):
    """How one tile is drawn. The backdrop shows through a tile that has no `paper`."""

    name: str
    paper: tuple[Colour, ...]  # The background colours run from the surface inward.
    ink: Colour
    specks: str  # One of these characters is picked at random for each cell.
    pattern: tuple[str, ...]  # These rows repeat, and take the place of specks.
    cap: Colour | None  # This colours the tile's top where nothing covers it.
    tufts: str  # These characters grow on the cap.
    rounded: bool
    flow: str
    stark: str  # This character is drawn where background colours can't be shown.


def _mechanic_art(name: str, paper: int | None, ink: int, rows: str, flow: str = "none") -> TileArt:
    """Return a tile's art from numbered colours, and a pattern whose rows are split by `/`."""
    papers, pattern = () if paper is None else (from_256(paper),), tuple(rows.split("/"))
    return TileArt(
        name, papers, from_256(ink), " ", pattern, None, " ", False, flow, rows.strip(" /")[0]
    )


# These look the same in every act, so that a player knows them at once.
COMMON_TILE_ART = {
    GRATE: TileArt("bars", (), from_256(252), "║", (), None, " ", False, "none", "║"),
    GATE: TileArt("gate", (from_256(94),), from_256(214), "╬", (), None, " ", False, "none", "╬"),
    RUBBLE: TileArt(
        "rubble", (from_256(95),), from_256(187), "▟▙", (), None, " ", False, "none", "X"
    ),
    SPRING: _mechanic_art("spring", 120, 22, "↑"),
    CRUMBLING: _mechanic_art("crumbling ledge", None, 189, "▛▜"),
    "{": _mechanic_art("belt going left", 116, 16, "«───", "left"),
    "}": _mechanic_art("belt going right", 116, 16, "»───", "right"),
    "<": _mechanic_art("current going left", 25, 153, "←   /  ← ", "left"),
    ">": _mechanic_art("current going right", 25, 153, "→   /  → ", "right"),
    "n": _mechanic_art("current going up", 25, 153, "  /↑  /  / ↑ ", "up"),
    "v": _mechanic_art("current going down", 25, 153, "  /↓  /  / ↓ ", "down"),
}
# In ASCII, the others are drawn as they are in a level file.
ASCII_PATTERNS = {CRUMBLING: "=-", "{": "<", "}": ">", "n": "^"}


def ascii_glyph(tile: str, x: int = 0) -> str:
    pattern = ASCII_PATTERNS.get(tile, tile)
    return pattern[x % len(pattern)]


class Act(NamedTuple):
    name: str
    story: str
    skies: dict[str, Sky]
    tiles: dict[str, TileArt]

    @property
    def sky(self) -> Sky:
        """The act's first sky, which is drawn behind its menus and stories."""
        return next(iter(self.skies.values()))


@cache
def act_count() -> int:
    return len(list_built_in("crystal", "acts", suffix=".toml"))


@cache
def read_act(number: int) -> Act:
    return parse_act(*read_built_in("crystal", "acts", f"{number}.toml"))


def parse_act(file: str, source: str) -> Act:
    table = TomlTable.parse(file, source)
    table.allow(*KEYS)
    skies = table.table("skies")
    if not skies.names():
        raise table.error("skies", "the act has no sky; expected a table such as [skies.day]")
    tiles: dict[str, TileArt] = {}
    for entry in table.tables("tiles"):
        if (mark := entry.get("mark", str)) not in TILES or mark == SKY:
            marks = "".join(TILES).replace(SKY, "")
            raise entry.error("mark", f"'mark' is {mark[:10]!r}; expected one of {marks}")
        if mark in tiles:
            raise entry.error("mark", f"{mark!r} is drawn twice; expected one tile for each mark")
        tiles[mark] = _art(entry, needs_paper=mark in f"{SOLIDS}{FALSE_WALL}~")
    tiles = {**COMMON_TILE_ART, **tiles}
    if missing := TILES.keys() - tiles.keys() - {SKY, FALSE_WALL}:
        raise table.error("tiles", f"there are no [[tiles]] for {' '.join(sorted(missing))}")
    return Act(
        table.text("name", limits.NAME_LENGTH),
        table.text("story", limits.STORY_LENGTH),
        {name: _sky(skies.table(name)) for name in skies.names()},
        tiles,
    )


def _sky(table: TomlTable) -> Sky:
    table.allow("bands", "hills", "stars", "ruggedness")
    if not (bands := read_colours(table, "bands")):
        raise table.error("bands", "'bands' has no colours; expected at least one")
    return Sky(
        bands,
        read_colours(table, "hills"),
        read_colour(table, "stars"),
        table.number("ruggedness", 0, 20, default=3),
    )


def _art(table: TomlTable, needs_paper: bool) -> TileArt:
    table.allow("mark", *TileArt._fields)
    art = TileArt(
        name=table.get("name", str),
        paper=read_colours(table, "paper"),
        ink=read_colour(table, "ink") or 0,
        specks=table.get("specks", str, " "),
        pattern=tuple(table.items("pattern", str)),
        cap=read_colour(table, "cap"),
        tufts=table.get("tufts", str, " "),
        rounded=table.get("rounded", bool, False),
        flow=table.choice("flow", FLOWS, default="none"),
        stark=table.get("stark", str, " "),
    )
    if needs_paper and not art.paper:
        raise table.error("paper", "'paper' has no colours; a block or water needs at least one")
    texts = [("specks", art.specks), ("tufts", art.tufts), *(("pattern", r) for r in art.pattern)]
    for key, text in texts:
        if not 0 < len(text) == width(text):
            raise table.error(key, f"{key!r} is the wrong size; expected narrow characters")
    if not len(art.stark) == width(art.stark) == 1:
        raise table.error("stark", "'stark' is the wrong size; expected one narrow character")
    return art
