"""Loading an act: its name, its story, and how its skies and tiles are drawn."""

from functools import cache
from typing import NamedTuple

from textquest.canvas.colour import Colour, from_256
from textquest.canvas.landscape import Sky
from textquest.canvas.swatches import read_colour, read_colours
from textquest.core import limits
from textquest.core.document import Table
from textquest.games.crystal.rules.terrain import FALSE_WALL, GATE, GRATE, RUBBLE, SKY, TILES
from textquest.store.content import list_built_in, read_built_in

FLOWS = ("none", "down", "ripple")


class Art(NamedTuple):
    """How one tile is drawn."""

    name: str
    paper: tuple[Colour, ...]  # From its surface inward. With none, the backdrop shows through.
    ink: Colour
    specks: str  # Characters to pick from at random,
    pattern: tuple[str, ...]  # or rows to repeat.
    cap: Colour | None  # The colour of its top, where that is bare.
    tufts: str  # What grows on the cap.
    rounded: bool
    flow: str
    stark: str  # Its character where shades of paper can't be shown.


# These look the same in every act, so that a player knows them at once.
FITTINGS = {
    GRATE: Art("bars", (), from_256(250), "║", (), None, " ", False, "none", "║"),
    GATE: Art("gate", (from_256(178),), from_256(94), "╬", (), None, " ", False, "none", "╬"),
    RUBBLE: Art("rubble", (from_256(95),), from_256(180), "▞▚", (), None, " ", False, "none", "X"),
}


class Act(NamedTuple):
    name: str
    story: str
    skies: dict[str, Sky]
    tiles: dict[str, Art]

    @property
    def sky(self) -> Sky:
        """Its first, which stands behind its menus and stories."""
        return next(iter(self.skies.values()))


@cache
def act_count() -> int:
    return len(list_built_in("crystal", "acts", suffix=".toml"))


@cache
def read_act(number: int) -> Act:
    table = Table.parse(*read_built_in("crystal", "acts", f"{number}.toml"))
    table.allow("name", "story", "skies", "tiles")
    skies = table.table("skies")
    tiles = {entry.get("mark", str): _art(entry) for entry in table.tables("tiles")}
    tiles = {**FITTINGS, **tiles}
    if missing := TILES.keys() - tiles.keys() - {SKY, FALSE_WALL}:
        raise table.fault("tiles", f"there are no [[tiles]] for {' '.join(sorted(missing))}")
    return Act(
        table.text("name", limits.NAME_LENGTH),
        table.text("story", limits.STORY_LENGTH),
        {name: _sky(skies.table(name)) for name in skies.names()},
        tiles,
    )


def _sky(table: Table) -> Sky:
    table.allow("bands", "hills", "stars", "ruggedness")
    return Sky(
        read_colours(table, "bands"),
        read_colours(table, "hills"),
        read_colour(table, "stars"),
        table.number("ruggedness", 0, 20, default=3),
    )


def _art(table: Table) -> Art:
    table.allow("mark", *Art._fields)
    return Art(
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
