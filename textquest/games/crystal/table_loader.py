"""Loading Crystal's tables."""

from collections.abc import Iterable, Mapping

from attrs import fields_dict

from textquest.core import limits
from textquest.core.errors import BadFile
from textquest.core.game import Content
from textquest.games.crystal import pattern_loader
from textquest.games.crystal.rules.difficulty import DIFFICULTIES, NORMAL_RATE, Difficulty
from textquest.games.crystal.rules.level import HEART, SHARD, SPIKE, SWITCH
from textquest.games.crystal.rules.monster_shots import WIND_UP
from textquest.games.crystal.rules.monsters import MOVES, REACTIONS, SHOOTS, SUMMONS
from textquest.games.crystal.rules.spells import ICE, SPELLS
from textquest.games.crystal.rules.tables import MonsterKind, SpellKind, Tables, Tuning
from textquest.games.crystal.rules.terrain import PLATFORM_MARKS, TILES
from textquest.store import tuning_table
from textquest.store.csv_table import CsvRow, parse_table
from textquest.store.pack_tables import built_in_first, free_marks, with_pack_rows
from textquest.store.releases import cached_by_content, read_content, table_names

COLOURS = ("green", "blue", "red", "cyan", "white", "yellow")
HERO_PLACES = ("anywhere", "within", "beyond")
# These are the terrain, and the loader's own marks.
RESERVED_MARKS = (*TILES, *PLATFORM_MARKS, *"@C?x`123456789$+S")
OBJECTS = ("crystal", "portal", SHARD, HEART, SWITCH, "bomb", "bullet")
# Observations and events give these names to things other than monsters.
RESERVED_NAMES = (*OBJECTS, "water", *SPELLS)
MIN_RELOAD = WIND_UP // NORMAL_RATE  # A monster needs this many ticks to flash before each shot.
MAX_OWN_AURA = 5  # A haze wounds within two rows at most, so a larger one would be drawn falsely.
MAX_OWN_MINIONS = 30  # More than this, all shooting, would slow the game.
MAX_SPELL_SIZE = 100  # In columns or rows.


@cached_by_content
def load_tables(*, content: Content | None = None) -> Tables:
    tables = tables_without_patterns(content=content)
    if pattern_loader.FILE_NAME not in table_names("crystal", content):
        return tables
    file, source = read_content("crystal", pattern_loader.FILE_NAME, content)
    attacks, patterns = pattern_loader.parse_patterns(file, source, tables.kinds)
    return tables._replace(attacks=attacks, patterns=patterns)


@cached_by_content
def tables_without_patterns(*, content: Content | None = None) -> Tables:
    """Return the tables that most levels need. The bosses' patterns are slow to read."""

    def read(name: str) -> tuple[str, str]:
        return read_content("crystal", name, content)

    spells = _named_rows(*read("tables/spells.csv"), SpellKind._fields, SPELLS)
    changed = with_pack_rows([*spells.values()], "spells.csv", SpellKind._fields, content)
    spells = {row.choice("name", SPELLS): row for row in changed}
    columns = ("name", *Difficulty._fields)
    difficulties = _named_rows(*read("tables/difficulties.csv"), columns, DIFFICULTIES)
    monsters = parse_kinds(*read("tables/monsters.csv"), content)
    return Tables(
        monsters,
        {name: _spell(name, row) for name, row in spells.items()},
        {name: _difficulty(row) for name, row in difficulties.items()},
        _tuning(*read(tuning_table.FILE_NAME)),
        attacks={},
        patterns={},
    )


def kinds(content: Content | None = None) -> Mapping[str, MonsterKind]:
    return tables_without_patterns(content=content).kinds


def parse_kinds(file: str, source: str, content: Content | None = None) -> dict[str, MonsterKind]:
    columns = tuple(fields_dict(MonsterKind))
    rows = parse_table(file, source, columns)
    built_in = {row.text("name"): row for row in rows}
    rows = with_pack_rows(rows, "monsters.csv", columns, content)
    if not rows:
        raise BadFile(file, "the table has no monsters")
    for column in ("name", "mark", "shape"):
        taken = set(RESERVED_MARKS) if column == "mark" else set()
        for row in built_in_first(rows):
            if not row.text(column) or row.text(column) in taken:
                used = {*taken, *(each.text(column) for each in rows)}
                advice = "expected one not yet in use" if column == "name" else free_marks(used)
                raise row.error(f"{column} is {row.text(column)!r}; {advice}")
            taken.add(row.text(column))
    names = [row.text("name") for row in rows]
    if SPIKE not in names:
        raise BadFile(file, f"there is no row for {SPIKE}")
    found = {row.text("name"): _kind(row, names) for row in rows}
    for row, kind in zip(rows, found.values(), strict=True):
        if row.from_pack:
            _check_own_kind(row, kind, built_in.get(kind.name))
        for boss in (name for name in kind.spawns if found[name].boss):
            blamed = row if row.from_pack else rows[names.index(boss)]
            raise blamed.error(f"{kind.name} spawns {boss}, but a boss can't be summoned")
    return found


def _check_own_kind(row: CsvRow, kind: MonsterKind, original: CsvRow | None) -> None:
    """Refuse a pack's monster that the rules can't play. `original` is any row that it changes."""
    if kind.name in RESERVED_NAMES:
        raise row.error(f"name is {kind.name!r}; expected one not yet in use")
    row.within("aura", 0, MAX_OWN_AURA)
    row.within("minions", 0, MAX_OWN_MINIONS)
    if kind.shoots:
        row.within("reload", MIN_RELOAD, 1000)
    if original and original.flag("boss"):  # Its pattern relies on these.
        if not kind.boss or (original.text("spawns") and not kind.spawns):
            lack = "spawns is empty" if kind.boss else f"boss is {row.text('boss') or 'empty'}"
            raise row.error(f"{lack}, but the attacks of {kind.name} need it")
        if original.text("moves") == "haunt" != kind.moves:
            raise row.error(f"moves is {kind.moves!r}, but the dives of {kind.name} need 'haunt'")


def _kind(row: CsvRow, names: list[str]) -> MonsterKind:
    for column in ("mark", "glyph", "shape"):
        if len(row.text(column)) != 1:
            raise row.error(f"{column} is {row.text(column)!r}; expected one character")
    kind = MonsterKind(
        name=row.text("name"),
        mark=row.text("mark"),
        glyph=row.text("glyph"),
        shape=row.text("shape"),
        colour=row.choice("colour", COLOURS),
        hp=row.within("hp", 1, 1000),
        moves=row.choice("moves", MOVES),
        pace=row.within("pace", 0, 1000),
        shoots=row.choice("shoots", ("", *SHOOTS)),
        reload=row.within("reload", 0, 1000),
        aura=row.within("aura", 0, 100),
        swims=row.flag("swims"),
        when_hit=row.choice("when_hit", REACTIONS),
        when_hero_hurt=row.choice("when_hero_hurt", REACTIONS),
        spawns=row.choices("spawns", "monster", names),
        summons=row.choice("summons", ("", *SUMMONS)),
        summon_every=row.within("summon_every", 0, 10_000),
        minions=row.within("minions", 0, 100),
        hp_per_stage=row.within("hp_per_stage", 0, 1000),
        score=row.within("score", 0, 1_000_000),
        boss=row.flag("boss"),
        about=row.text("about"),
    )
    if (kind.summons or kind.moves == "haunt") and not kind.spawns:
        raise row.error("spawns is empty; expected the monsters that it summons")
    return kind


def _named_rows(
    file: str, source: str, columns: tuple[str, ...], names: Iterable[str]
) -> dict[str, CsvRow]:
    """Read a table that has exactly one row for each of `names`."""
    rows: dict[str, CsvRow] = {}
    for row in parse_table(file, source, columns):
        if rows.setdefault(name := row.choice("name", names), row) is not row:
            raise row.error(f"{name} is given twice")
    for name in names:
        if name not in rows:
            raise BadFile(file, f"there is no row for {name}")
    return rows


def _spell(name: str, row: CsvRow) -> SpellKind:
    return SpellKind(
        name=name,
        stage=row.within("stage", 1, 100),
        weight=row.within("weight", 0, 100),
        hero=row.choice("hero", HERO_PLACES),
        columns=row.within("columns", 0, limits.MAP_SIDE),
        rows=row.within("rows", 0, limits.MAP_SIDE),
        caster_hp=row.within("caster_hp", 0, 1000),
        warning=row.within("warning", 1, 300),
        lasts=row.within("lasts", 0, 300),
        width=row.within("width", int(name == ICE), MAX_SPELL_SIZE),
        height=row.within("height", 0, MAX_SPELL_SIZE),
        damage=row.within("damage", 0, 10),
    )


def _difficulty(row: CsvRow) -> Difficulty:
    speed, fire_rate = row.within("speed", 1, 100), row.within("fire_rate", 1, 100)
    return Difficulty(speed, fire_rate, row.flag("flyers_swim"))


def _tuning(file: str, source: str) -> Tuning:
    values = tuning_table.parse_tuning(file, source, Tuning._fields, Tuning._field_defaults)
    numbers = Tuning(**values)
    if numbers.drop_nearest > numbers.drop_furthest:
        raise BadFile(file, "drop_nearest is more than drop_furthest")
    return numbers
