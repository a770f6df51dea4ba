"""The loader of the dungeon's level files, which reports each mistake with its line."""

from collections.abc import Iterable, Sequence
from functools import cache, partial
from pathlib import Path
from typing import NamedTuple

from textquest.core import limits
from textquest.core.errors import UnknownName, match_name
from textquest.core.game import Content
from textquest.core.geometry import Point
from textquest.core.grid import connected_groups
from textquest.core.limits import SIGN_LENGTH
from textquest.core.text import counted
from textquest.core.text_map import Marks, TextMap, find_single_mark
from textquest.core.toml_document import TomlTable
from textquest.games.dungeon.rules import level as things
from textquest.games.dungeon.rules import terrain as tiles
from textquest.games.dungeon.rules.actors import MAX_HEARTS
from textquest.games.dungeon.rules.game import ENDLESS
from textquest.games.dungeon.rules.level import Cavern, DartRun, Door, Level, Place
from textquest.games.dungeon.rules.line_of_sight import lit_by_braziers
from textquest.games.dungeon.rules.tables import CONTAINER, Tables
from textquest.games.dungeon.rules.terrain import Terrain
from textquest.games.dungeon.rules.traps import DART_CYCLE, SPIKE_DELAY, dart_path
from textquest.games.dungeon.table_loader import load_tables
from textquest.store import releases
from textquest.store.built_in_content import list_built_in
from textquest.store.releases import cached_by_content
from textquest.store.text_files import read_text

FORMAT = 1
LEVEL_KEYS = "format", "game", "title", "idea", "story", "region", "menace", "hearts", "gear"
MAX_CAVERNS = 50
MAX_MENACE = 100_000_000
MAX_FIXTURES = 500  # A cavern may have this many braziers, and as many dart holes.
DEFAULT_TORCH = 8
DART_STAGGER = 18  # Each dart hole shoots this many ticks after the previous one.

START, STAIRS, SIGN, ITEM, BED = "@", ">", "?", "i", "*"
DOORS = "0123456789"
# Each of these keys lists a name or a text for every one of its marks, in reading order.
LABEL_LISTS = {"signs": SIGN, "items": ITEM, "switches": tiles.SWITCH, "slabs": tiles.SLAB}
THINGS = {
    "h": things.HEART,
    "p": things.POTION,
    "a": things.ARROWS,
    "b": things.BOMBS,
    BED: things.BOMBS,
    "k": things.KEY,
    "q": things.PIECE,
    "o": things.KEG,
    **dict(zip("cdu", things.TREASURES, strict=True)),
}
TERRAIN_MARKS = {" ", *tiles.TILES} - {tiles.PRESSED, tiles.DOOR}
# The ground under a mark is one of these, according to how the creature moves.
GROUNDS = {"walks": ".,=w", "flies": ".,=w~_", "haunts": ".,=w~_"}


class CavernDrawing(NamedTuple):
    """A cavern's map as it is drawn in a file, split into its terrain and the marks on it."""

    drawing: TextMap
    terrain: Terrain
    marks: Marks


@cache
def region_ids() -> list[str]:
    return list_built_in("dungeon", "regions", suffix=".toml")


@cached_by_content
def campaign_level(level_id: str, *, content: Content | None = None) -> Level:
    return parse_level(level_id, *releases.read_level("dungeon", level_id, content), content)


def read_level(path: Path) -> Level:
    return parse_level(path.name, str(path), read_text(path))


def parse_level(level_id: str, file: str, source: str, content: Content | None = None) -> Level:
    tables = load_tables(content=content)
    table = TomlTable.parse(file, source)
    table.check_format(FORMAT)
    generated_keys = ["run"] if level_id == ENDLESS else []
    table.allow(*LEVEL_KEYS, "bracing", "sneaking", "elements", "caverns", *generated_keys)
    table.choice("game", ["dungeon"])
    entries = table.tables("caverns")
    if not 1 <= len(entries) <= MAX_CAVERNS:
        problem = f"there are {len(entries)} [[caverns]]; expected 1 to {MAX_CAVERNS}"
        raise table.error("caverns", problem)
    drawings = [_read_cavern_drawing(entry, content) for entry in entries]
    caverns = tuple(map(partial(_build_cavern, tables), drawings, _link_doors(drawings)))
    _check_locks(drawings, caverns)
    maps = [(drawn.drawing, drawn.marks) for drawn in drawings]
    level = Level(
        id=level_id,
        title=table.name("title"),
        idea=table.text("idea", limits.STORY_LENGTH, default=""),
        story=table.text("story", limits.STORY_LENGTH, default=""),
        region=table.choice("region", region_ids(), default="caves"),
        menace=table.number("menace", 50, MAX_MENACE, default=100),
        bracing=table.get("bracing", bool, False),
        sneaking=table.get("sneaking", bool, False),
        hearts=table.number("hearts", 1, MAX_HEARTS, default=3),
        gear=read_names(table, "gear", "item", [*tables.weapons, *tables.charms]),
        caverns=caverns,
        start=Place(*find_single_mark(maps, START, "start")),
        stairs=Place(*find_single_mark(maps, STAIRS, "staircase")),
        tables=tables,
        source=source,
        elements=table.get("elements", bool, False),
    )
    if "run" not in table:
        return level
    from textquest.games.dungeon.run_features import with_run_features

    return with_run_features(level, table)


def _read_cavern_drawing(table: TomlTable, content: Content | None) -> CavernDrawing:
    table.allow("name", "idea", "torch", "checkpoint", *LABEL_LISTS, "rows")
    drawing = TextMap.read(table)
    creatures = (kind.mark for kind in load_tables(content=content).creatures.values() if kind.mark)
    known = {START, STAIRS, SIGN, ITEM, *DOORS, *THINGS, *creatures}
    marks = drawing.marks(TERRAIN_MARKS, known, "levels")
    rows = [list(row.replace(" ", tiles.ROCK)) for row in drawing.rows]
    for mark, cells in marks.items():
        for x, y in cells:
            rows[y][x] = tiles.DOOR if mark in DOORS else ground_under(drawing.rows, x, y, content)
    terrain = Terrain(tuple(map("".join, rows)))
    _check_edges(drawing, terrain)
    return CavernDrawing(drawing, terrain, marks)


@cached_by_content
def grounds_for(mark: str, *, content: Content | None = None) -> str:
    media = (
        kind.medium for kind in load_tables(content=content).creatures.values() if kind.mark == mark
    )
    return GROUNDS[next(media, "walks")]


def ground_under(rows: tuple[str, ...], x: int, y: int, content: Content | None = None) -> str:
    """Return the terrain to put under a mark, which is the commonest suitable one beside it."""
    beside = rows[y][max(x - 1, 0) : x + 2] + "".join(row[x] for row in rows[max(y - 1, 0) : y + 2])
    grounds = grounds_for(rows[y][x], content=content)
    return max(grounds, key=lambda ground: beside.count(ground) - (ground == tiles.SHALLOWS) * 2)


def _check_edges(drawing: TextMap, terrain: Terrain) -> None:
    for y, row in enumerate(terrain.rows):
        ends = (0, terrain.width - 1)
        for x in range(terrain.width) if y in (0, terrain.height - 1) else ends:
            if tiles.TILES[tiles.ONCE_OPENED.get(row[x], row[x])] & tiles.WALK:
                raise drawing.error((x, y), "the cavern is open here; wall it in with '#'")


def _build_cavern(tables: Tables, drawn: CavernDrawing, doors: dict[Point, Door]) -> Cavern:
    drawing, terrain, marks = drawn
    table = drawing.table
    for tile, what in ((tiles.BRAZIER, "braziers"), (tiles.DART_HOLE, "dart holes")):
        if sum(row.count(tile) for row in terrain.rows) > MAX_FIXTURES:
            raise table.error("rows", f"the cavern is past the limit of {MAX_FIXTURES} {what}")
    signs = table.items("signs", str)
    if any(len(text) > SIGN_LENGTH for text in signs):
        raise table.error("signs", f"a sign is longer than the limit of {SIGN_LENGTH} characters")
    items = read_names(
        table, "items", "item", [CONTAINER, *tables.weapons, *tables.charms, *tables.consumables]
    )
    switches = terrain.find(tiles.SWITCH)
    opening = [[switch] for switch in switches]
    for tile in (tiles.GATE, tiles.SLAB, tiles.CRACKED, tiles.FALSE_WALL):
        opening += connected_groups(terrain.find(tile))
    slabs = [group[0] for group in opening if terrain.tile(*group[0]) == tiles.SLAB]
    beds = connected_groups(terrain.find(tiles.SPIKES))
    return Cavern(
        name=table.name("name"),
        idea=table.text("idea", limits.STORY_LENGTH, default=""),
        torch=table.number("torch", 2, 15, default=DEFAULT_TORCH),
        terrain=terrain,
        lit_cells=lit_by_braziers(terrain),
        creatures=tuple(
            (k, x, y) for k in tables.creatures.values() for x, y in marks.get(k.mark, ())
        ),
        things={
            **{cell: thing for mark, thing in THINGS.items() for cell in marks[mark]},
            **_pair(table, "items", items, marks[ITEM]),
        },
        bomb_beds=tuple(marks[BED]),
        signs=_pair(table, "signs", signs, marks[SIGN]),
        doors=doors,
        tile_groups={cell: whole for whole in map(tuple, opening) for cell in whole},
        switches=_label_cells(table, "switches", switches),
        slabs=_label_cells(table, "slabs", slabs),
        spikes={cell: n % 2 * SPIKE_DELAY for n, bed in enumerate(beds) for cell in bed},
        darts=tuple(
            DartRun(dart_path(terrain, *hole), number * DART_STAGGER % DART_CYCLE)
            for number, hole in enumerate(terrain.find(tiles.DART_HOLE))
        ),
        checkpoint=table.get("checkpoint", bool, False) and bool(doors),
    )


def read_names(
    table: TomlTable, key: str, what: str, choices: Iterable[str], names: list[str] | None = None
) -> tuple[str, ...]:
    """Return the entries of `choices` that match `names`, which defaults to the list at `key`."""
    try:
        listed = table.items(key, str) if names is None else names
        return tuple(match_name(what, name, choices) for name in listed)
    except UnknownName as error:
        raise table.error(key, str(error)) from None


def _label_cells(table: TomlTable, key: str, cells: list[Point]) -> dict[Point, str]:
    names = [label.strip().casefold() for label in table.items(key, str)]
    return _pair(table, key, names, cells)


def _pair(table: TomlTable, key: str, names: Sequence[str], cells: list[Point]) -> dict[Point, str]:
    if len(names) != len(cells):
        problem = f"{key!r} lists {len(names)} for the cavern's {len(cells)} {LABEL_LISTS[key]!r}"
        raise table.error(key, f"{problem}; expected one each, in reading order")
    return dict(zip(cells, names, strict=True))


def _link_doors(drawings: list[CavernDrawing]) -> list[dict[Point, Door]]:
    links: list[dict[Point, Door]] = [{} for _ in drawings]
    for digit in DOORS:
        groups = (connected_groups(drawn.marks[digit]) for drawn in drawings)
        ends = [(number, end) for number, some in enumerate(groups) for end in some]
        if not ends:
            continue
        last = drawings[ends[-1][0]].drawing, ends[-1][1][0]
        if len(ends) != 2:
            problem = f"door {digit} has {counted(len(ends), 'end')}; expected 2"
            raise last[0].error(last[1], problem)
        sides = [_checked_door_side(drawings[number], end) for number, end in ends]
        if sides[0] == sides[1]:
            problem = f"door {digit} must join a right wall to a left one"
            raise last[0].error(last[1], problem)
        for (here, cells), (there, others), side in zip(ends, ends[::-1], sides, strict=True):
            for row, cell in enumerate(cells):
                links[here][cell] = Door(side, Place(there, *others[min(row, len(others) - 1)]))
    return links


def door_side(rows: Sequence[str], cells: list[Point]) -> int:
    """Return -1 if a door has only wall to its left, 1 if only to its right, and otherwise 0."""
    for side in (-1, 1):
        if not any(rows[y][x::side][1:].strip(tiles.ROCK + tiles.WALL) for x, y in cells):
            return side
    return 0


def _checked_door_side(drawn: CavernDrawing, cells: list[Point]) -> int:
    if side := door_side(drawn.terrain.rows, cells):
        return side
    problem = "a door is one column wide, with only wall between it and the left or right edge"
    raise drawn.drawing.error(cells[0], problem)


def _check_locks(drawings: list[CavernDrawing], caverns: tuple[Cavern, ...]) -> None:
    switches = {name for cavern in caverns for name in cavern.switches.values()}
    slabs = {name for cavern in caverns for name in cavern.slabs.values()}
    for drawn, cavern in zip(drawings, caverns, strict=True):
        for cell, name in (*cavern.switches.items(), *cavern.slabs.items()):
            if name not in switches & slabs:
                lacking = "slab" if name in switches else "switch"
                raise drawn.drawing.error(cell, f"no {lacking} in the level is called {name!r}")
    keys = sum(len(drawn.marks["k"]) for drawn in drawings)
    gates = sum(len(list(connected_groups(drawn.terrain.find(tiles.GATE)))) for drawn in drawings)
    if keys != gates:
        problem = f"the level has {counted(keys, 'key')} for {counted(gates, 'gate')}"
        raise drawings[0].drawing.table.error("rows", f"{problem}; expected one 'k' for each '+'")
