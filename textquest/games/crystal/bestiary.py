"""Loading the monster table."""

from functools import cache

from textquest.core.errors import BadFile
from textquest.games.crystal.rules.level import Kind
from textquest.games.crystal.rules.monsters import MOVES, REACTIONS, SHOOTS, SUMMONS
from textquest.games.crystal.rules.terrain import TILES
from textquest.store.content import read_built_in
from textquest.store.table import Row, parse_table

COLOURS = ("green", "blue", "red", "cyan", "white", "yellow")
RESERVED = (*TILES, *"@C?x`123456789$+S")  # Terrain, and the loader's own marks.


@cache
def kinds() -> dict[str, Kind]:
    return parse_kinds(*read_built_in("crystal", "tables", "monsters.csv"))


def parse_kinds(file: str, source: str) -> dict[str, Kind]:
    rows = parse_table(file, source, Kind._fields)
    if not rows:
        raise BadFile(file, "the table has no monsters")
    for column in ("name", "mark", "shape"):
        taken = set(RESERVED) if column == "mark" else set()
        for row in rows:
            if not row.text(column) or row.text(column) in taken:
                raise row.fault(f"{column} is {row.text(column)!r}; expected one not yet in use")
            taken.add(row.text(column))
    names = [row.text("name") for row in rows]
    return {row.text("name"): _kind(row, names) for row in rows}


def _kind(row: Row, names: list[str]) -> Kind:
    for column in ("mark", "glyph", "shape"):
        if len(row.text(column)) != 1:
            raise row.fault(f"{column} is {row.text(column)!r}; expected one character")
    if row.number("hp") < 1:
        raise row.fault(f"hp is {row.text('hp')!r}; expected 1 or more")
    return Kind(
        name=row.text("name"),
        mark=row.text("mark"),
        glyph=row.text("glyph"),
        shape=row.text("shape"),
        colour=row.choice("colour", COLOURS),
        hp=row.number("hp"),
        moves=row.choice("moves", MOVES),
        pace=row.number("pace"),
        shoots=row.choice("shoots", ("", *SHOOTS)),
        reload=row.number("reload"),
        aura=row.number("aura"),
        swims=row.choice("swims", ("", "yes")) == "yes",
        when_hit=row.choice("when_hit", REACTIONS),
        when_hero_hurt=row.choice("when_hero_hurt", REACTIONS),
        spawns=row.choices("spawns", "monster", names),
        summons=row.choice("summons", ("", *SUMMONS)),
        summon_every=row.number("summon_every"),
        minions=row.number("minions"),
        hp_per_stage=row.number("hp_per_stage"),
        score=row.number("score"),
        boss=row.choice("boss", ("", "yes")) == "yes",
        about=row.text("about"),
    )
