"""Reading and checking a level file."""

import re
from collections.abc import Collection
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from textquest.core import limits
from textquest.core.game import Content
from textquest.core.geometry import Point
from textquest.core.limits import SIGN_LENGTH
from textquest.core.text import counted
from textquest.core.text_map import Marks, TextMap, find_single_mark
from textquest.core.toml_document import TomlTable
from textquest.games.crystal.acts import act_count, read_act
from textquest.games.crystal.platform_loader import find_platforms
from textquest.games.crystal.rules.barriers import find_barriers
from textquest.games.crystal.rules.level import (
    HEART,
    SHARD,
    SPIKE,
    SWITCH,
    Barrier,
    Level,
    Map,
    Place,
)
from textquest.games.crystal.rules.tables import MonsterKind
from textquest.games.crystal.rules.terrain import (
    BEHIND,
    GATE,
    PLATFORM_MARKS,
    SCENERY,
    SKY,
    TILES,
    Terrain,
)
from textquest.games.crystal.table_loader import load_tables, tables_without_patterns
from textquest.store import releases
from textquest.store.releases import cached_by_content
from textquest.store.text_files import read_text

FORMAT = 1
MAX_MAPS = 50
FIRST_MAP_NAME = "Map 1"  # The editor gives this name to a new level's map.
MAX_BARRIERS = 60

START, CRYSTAL, SIGN, PERCH = "@", "C", "?", "x"
PORTALS = "123456789"
VISIBLE_SKY = "`"  # This stands for sky in a file, to keep an empty row or column.
THINGS = {"$": SHARD, "+": HEART, "S": SWITCH, "*": SPIKE}

# This matches marks with the same scenery or ladder on both sides, which goes behind them.
ENCLOSED = re.compile(f"([{re.escape(SCENERY)}H])[^{re.escape(''.join(TILES))}]+(?=\\1)")


class ParsedMap(NamedTuple):
    """A map's text, split into its terrain and the marks that stand on it."""

    drawing: TextMap
    terrain: Terrain
    marks: Marks


@cached_by_content
def campaign_level(level_id: str, *, content: Content | None = None) -> Level:
    return parse_level(level_id, *releases.read_level("crystal", level_id, content), content)


def read_level(path: Path) -> Level:
    return parse_level(path.name, str(path), read_text(path))


def parse_level(level_id: str, file: str, source: str, content: Content | None = None) -> Level:
    known = tables_without_patterns(content=content)
    kinds = known.kinds.values()
    table = TomlTable.parse(file, source)
    table.check_format(FORMAT)
    table.allow("format", "game", "title", "story", "act", "stage", "par", "boss_patterns", "maps")
    table.choice("game", ["crystal"])
    act = table.number("act", 1, act_count(), default=1)
    tables = table.tables("maps")
    if not 1 <= len(tables) <= MAX_MAPS:
        raise table.error("maps", f"there are {len(tables)} [[maps]]; expected 1 to {MAX_MAPS}")
    parsed_maps = [_parse_map(entry, kinds) for entry in tables]
    links = _link_portals(parsed_maps)
    level_map = [(parsed.drawing, parsed.marks) for parsed in parsed_maps]
    return Level(
        level_id,
        table.name("title"),
        act,
        table.number("stage", 1, 4, default=1),
        table.number("par", 0, 36_000, default=0),
        tuple(_build_map(parsed, act, links[n], kinds) for n, parsed in enumerate(parsed_maps)),
        Place(*find_single_mark(level_map, START, "start")),
        Place(*find_single_mark(level_map, CRYSTAL, "crystal")),
        load_tables(content=content) if table.get("boss_patterns", bool, False) else known,
        source,
        table.text("story", limits.STORY_LENGTH, default=""),
    )


def _parse_map(table: TomlTable, kinds: Collection[MonsterKind]) -> ParsedMap:
    table.allow("name", "idea", "sky", "signs", "rows")
    drawing = TextMap.read(table)
    drawing = drawing._replace(rows=tuple(row.replace(VISIBLE_SKY, SKY) for row in drawing.rows))
    known = {
        START,
        CRYSTAL,
        SIGN,
        PERCH,
        *PORTALS,
        *THINGS,
        *PLATFORM_MARKS,
        *(k.mark for k in kinds),
    }
    marks = drawing.marks(TILES, known, "levels")
    for cell, problem in find_platforms(drawing.rows).problems:
        raise drawing.error(cell, problem)
    return ParsedMap(drawing, terrain_without_marks(drawing.rows), marks)


@lru_cache(maxsize=4)
def terrain_without_marks(rows: tuple[str, ...]) -> Terrain:
    """Return the terrain of a map's rows. It is cached, since the editor asks on every frame."""
    cleared = [SKY * len(rows[0])]
    for row in rows:
        cleared.append(_clear_marks(row, cleared[-1]))
    return Terrain.from_rows(tuple(cleared[1:]), find_platforms(rows).platforms)


@lru_cache(maxsize=4096)
def _clear_marks(row: str, above: str) -> str:
    """Return the row with each mark replaced by the backdrop beside it, or else above it."""
    if TILES.keys() >= set(row):
        return row
    cells = list(ENCLOSED.sub(lambda found: found[1] * len(found[0]), row))
    for order in (range(len(row)), reversed(range(len(row)))):
        beside = ""
        for x in order:
            if cells[x] in TILES:
                beside = cells[x] if cells[x] in BEHIND else ""
            elif beside:
                cells[x] = beside
    return "".join(
        cell if cell in TILES else over if over in BEHIND else SKY
        for cell, over in zip(cells, above, strict=True)
    )


def _build_map(
    parsed: ParsedMap, act: int, portals: dict[Point, Place], kinds: Collection[MonsterKind]
) -> Map:
    table, marks = parsed.drawing.table, parsed.marks
    skies = read_act(act).skies
    monsters = [
        (kind, x, y) for kind in kinds if kind.mark not in THINGS for x, y in marks[kind.mark]
    ]
    bosses = [(x, y) for kind, x, y in monsters if kind.boss]
    if len(bosses) > 1:
        raise parsed.drawing.error(bosses[1], "a second boss; a map may have only one")
    return Map(
        table.name("name"),
        table.text("idea", limits.STORY_LENGTH, default=""),
        table.choice("sky", skies, default=next(iter(skies))),
        parsed.terrain,
        tuple(monsters),
        {cell: thing for mark, thing in THINGS.items() for cell in marks[mark]},
        portals,
        _signs(parsed),
        (*bosses, *marks[PERCH]),
        _barriers(parsed),
        terrains={},
    )


def _barriers(parsed: ParsedMap) -> tuple[Barrier, ...]:
    switches = parsed.marks["S"]
    barriers = find_barriers(parsed.terrain, switches[: MAX_BARRIERS + 1])
    if max(len(barriers), len(switches)) > MAX_BARRIERS:
        problem = f"the map is past the limit of {MAX_BARRIERS} gates, switches or heaps of rubble"
        raise parsed.drawing.table.error("rows", problem)
    gates = [barrier for barrier in barriers if barrier.tile == GATE]
    if switches and not gates:
        raise parsed.drawing.error(switches[0], f"this switch has no gate; draw one with {GATE!r}")
    for gate in gates:
        if not gate.switches:
            problem = "no switch 'S' has this as its nearest gate"
            raise parsed.drawing.error(min(gate.cells), problem)
    return barriers


def _signs(parsed: ParsedMap) -> dict[Point, str]:
    table, posts = parsed.drawing.table, sorted(parsed.marks[SIGN])
    texts = table.items("signs", str)
    if len(texts) != len(posts):
        problem = f"'signs' has {len(texts)} texts for the map's {len(posts)} {SIGN!r}"
        raise table.error("signs", f"{problem}; expected one each, from left to right")
    if any(len(text) > SIGN_LENGTH for text in texts):
        raise table.error("signs", f"a sign is longer than the limit of {SIGN_LENGTH} characters")
    return dict(zip(posts, texts, strict=True))


def _link_portals(parsed_maps: list[ParsedMap]) -> list[dict[Point, Place]]:
    links: list[dict[Point, Place]] = [{} for _ in parsed_maps]
    for digit in PORTALS:
        ends = [Place(n, *at) for n, parsed in enumerate(parsed_maps) for at in parsed.marks[digit]]
        if len(ends) not in (0, 2):
            number, x, y = ends[-1]
            found = counted(len(ends), "end")
            problem = f"portal {digit} has {found}; expected 2, each drawn as {digit}"
            raise parsed_maps[number].drawing.error((x, y), problem)
        for here, there in zip(ends, reversed(ends), strict=True):
            links[here.map][here.x, here.y] = there
    return links
