"""The loader of the dungeon's tables, which checks that their rows fit together."""

import re
from collections.abc import Iterable, Mapping

from textquest.core.errors import BadFile
from textquest.core.game import Content
from textquest.games.dungeon.item_loader import (
    read_colour,
    read_consumable,
    read_elite,
    read_glyph,
    read_hero,
    read_relic,
    relic_rows_from_charms,
)
from textquest.games.dungeon.rules.attack_shapes import SHAPES
from textquest.games.dungeon.rules.creature_attacks import ATTACK_SHAPES, EFFECTS, MIN_WIND_UP
from textquest.games.dungeon.rules.creature_movement import MOVEMENTS
from textquest.games.dungeon.rules.damage_dice import TYPES, Damage, Dice
from textquest.games.dungeon.rules.level import KEG, OFFERS, PICKUPS
from textquest.games.dungeon.rules.line_of_sight import SIGHT_RANGE
from textquest.games.dungeon.rules.tables import (
    CONTAINER,
    DAGGER,
    Attack,
    Consumable,
    CreatureKind,
    Elite,
    HeroKind,
    Relic,
    Tables,
    Tuning,
    Weapon,
)
from textquest.games.dungeon.rules.terrain import TILES
from textquest.games.dungeon.rules.traits import ELEMENTS
from textquest.games.dungeon.rules.walkable import MEDIUM_FLAGS
from textquest.games.dungeon.trait_loader import read_traits
from textquest.store.csv_table import CsvRow, parse_table
from textquest.store.pack_tables import built_in_first, free_marks, with_pack_rows
from textquest.store.releases import cached_by_content, read_content, table_names
from textquest.store.tuning_table import parse_tuning

TABLES = ("weapons", "attacks", "creatures", "tuning")
LATER_TABLES = ("relics", "consumables", "elites", "heroes")  # Old replays have charms.csv instead.
OPTIONAL_COLUMNS = {
    "creatures": tuple(CreatureKind._field_defaults),
    "weapons": tuple(Weapon._field_defaults),
}
LEVEL_MARKS = "@>?i0123456789hpab*kqocdu"  # Levels use these for things other than creatures.
# No row may have these names. Gymnasium numbers them in order, so new ones go last.
OBJECTS = (
    *("stairs", "draught", "bomb", "spikes", "dart"),
    *(KEG, *PICKUPS, CONTAINER, "flask", *OFFERS),
)
FLIGHTS = ("", "arrow", "bolt")
DICE = re.compile(r"([1-9]\d?)\s*d\s*([1-9]\d{0,2})", re.IGNORECASE)


@cached_by_content
def load_tables(*, content: Content | None = None) -> Tables:
    is_old = "tables/charms.csv" in table_names("dungeon", content)
    names = (*TABLES, *(("charms",) if is_old else LATER_TABLES))
    files = {name: read_content("dungeon", f"tables/{name}.csv", content) for name in names}
    return parse_tables(files, content)


def parse_tables(files: Mapping[str, tuple[str, str]], content: Content | None = None) -> Tables:
    """Parse and check the tables, given each table's file name and text."""

    def rows(table: str, fields: tuple[str, ...]) -> dict[str, CsvRow]:
        by_type = ("damage", "vulnerability")
        columns = tuple(c for f in fields for c in (TYPES if f in by_type else (f,)))
        found: dict[str, CsvRow] = {}
        if table in files:
            built_in = parse_table(*files[table], columns, OPTIONAL_COLUMNS.get(table, ()))
        else:
            built_in = relic_rows_from_charms(*files["charms"]) if table == "relics" else []
        for row in with_pack_rows(built_in, f"{table}.csv", columns, content):
            if not row.text("name") or found.setdefault(row.text("name"), row) is not row:
                raise row.error(f"name is {row.text('name')!r}; expected one not yet in use")
        return found

    weapon_rows = rows("weapons", Weapon._fields)
    weapons = {name: _weapon(row) for name, row in weapon_rows.items()}
    if DAGGER not in weapons or weapons[DAGGER].flight:
        problem, row = f"every hero needs a {DAGGER}, which has no flight", weapon_rows.get(DAGGER)
        raise row.error(problem) if row else BadFile(files["weapons"][0], problem)
    attack_rows = rows("attacks", Attack._fields)
    creatures = rows("creatures", CreatureKind._fields)
    relic_rows, flask_rows = rows("relics", Relic._fields), rows("consumables", Consumable._fields)
    names = set(OBJECTS)
    named = relic_rows, flask_rows, weapon_rows, attack_rows, creatures
    for row in built_in_first(row for table in named for row in table.values()):
        if row.text("name") in names:
            raise row.error(f"name is {row.text('name')!r}; expected one that no table has yet")
        names.add(row.text("name"))
    attacks = {name: _attack(row) for name, row in attack_rows.items()}
    small = [n for n, row in creatures.items() if not (row.number("length") or row.flag("boss"))]
    elite_rows = rows("elites", Elite._fields)
    with_traits = creatures, relic_rows, flask_rows, elite_rows
    _check_spawned([row for name, row in creatures.items() if name not in small], with_traits)
    carried = (*PICKUPS, CONTAINER, *weapons, *flask_rows)
    kinds = {
        name: _kind(row, attacks, creatures, small, carried) for name, row in creatures.items()
    }
    _check_spawns_and_forms(creatures, kinds)
    taken = {*TILES, *LEVEL_MARKS}
    for row in built_in_first(creatures.values()):
        if (mark := row.text("mark")) in taken or len(mark) > 1:
            used = {*taken, *(each.text("mark") for each in creatures.values())}
            raise row.error(f"mark is {mark[:40]!r}; of single characters, {free_marks(used)}")
        taken.update(mark)
    numbers = parse_tuning(*files["tuning"], Tuning._fields, Tuning._field_defaults)
    relics = {name: read_relic(row, small) for name, row in relic_rows.items()}
    return Tables(
        weapons=weapons,
        charms={name: relic for name, relic in relics.items() if relic.charm},
        creatures=kinds,
        tuning=Tuning(**numbers),
        relics=relics,
        consumables={name: read_consumable(row, small) for name, row in flask_rows.items()},
        elites={n: read_elite(row, small) for n, row in elite_rows.items()},
        heroes={
            n: read_hero(row, weapons, relics)
            for n, row in rows("heroes", HeroKind._fields).items()
        },
    )


def _check_spawns_and_forms(rows: Mapping[str, CsvRow], kinds: Mapping[str, CreatureKind]) -> None:
    """Refuse a pack's creature that spawns or becomes something that the rules can't play."""

    def refuse(problem: str, *names: str) -> None:
        for name in names:
            if rows[name].from_pack:
                raise rows[name].error(problem)

    for name, kind in kinds.items():
        for child in kind.spawns:
            if kinds[child].boss:
                refuse(
                    f"{name} spawns {child}, but a serpent or a boss can't be spawned", name, child
                )
        if after := kinds.get(kind.becomes):
            change = f"{name} becomes {after.name}"
            if bool(kind.length) != bool(after.length):
                refuse(f"{change}; expected a length for both or for neither", name, after.name)
            if kind.medium == "haunts" != after.medium:
                refuse(f"{change}, which must haunt too, or be left in a wall", name, after.name)
        forms = [name]
        while (form := kinds[forms[-1]].becomes) and form not in forms:
            forms.append(form)
        if form == name:
            refuse(f"becomes leads back to {name}, so it could never be slain", *forms)


def _check_spawned(bosses: Iterable[CsvRow], tables: Iterable[Mapping[str, CsvRow]]) -> None:
    """Refuse a pack's row that makes a boss of a creature that a built-in row's traits spawn."""
    for boss in (row for row in bosses if row.from_pack):
        spawn = re.compile(rf"spawn {re.escape(name := boss.text('name'))}\b")
        for row in (row for table in tables for row in table.values() if not row.from_pack):
            if any(spawn.search(row.cells.get(column, "")) for column in ("traits", "parts")):
                problem = f"{row.text('name')} spawns {name}"
                raise boss.error(f"{problem}, but a serpent or a boss can't be spawned")


def _weapon(row: CsvRow) -> Weapon:
    weapon = Weapon(
        name=row.text("name"),
        family=row.text("family"),
        damage=_damage(row),
        shape=row.choice("shape", SHAPES),
        reach=row.within("reach", 1, SIGHT_RANGE),
        recovery=row.within("recovery", 1, 300),
        knock=row.within("knock", 0, 9),
        flight=row.choice("flight", FLIGHTS),
        glyph=read_glyph(row),
        about=row.text("about"),
        element=row.choice("element", ("", *ELEMENTS)),
    )
    if weapon.flight and weapon.shape != "line":
        raise row.error(f"shape is {weapon.shape!r}; expected 'line', since it has a flight")
    return weapon


def _attack(row: CsvRow) -> Attack:
    return Attack(
        name=row.text("name"),
        damage=_damage(row),
        shape=row.choice("shape", ATTACK_SHAPES),
        reach=row.within("reach", 1, SIGHT_RANGE),
        wind_up=row.within("wind_up", MIN_WIND_UP, 300),
        recovery=row.within("recovery", 0, 300),
        reload=row.within("reload", 0, 300),
        effects=row.choices("effects", "effect", EFFECTS),
    )


def _kind(
    row: CsvRow,
    attacks: Mapping[str, Attack],
    kinds: Iterable[str],
    small: list[str],
    carried: Iterable[str],
) -> CreatureKind:
    return CreatureKind(
        name=row.text("name"),
        mark=row.text("mark"),
        glyph=read_glyph(row),
        colour=read_colour(row),
        hp=row.within("hp", 2, 100_000),
        vulnerability=tuple(row.within(kind, 0, 1000) for kind in TYPES),
        dodge=row.within("dodge", 0, 100),
        moves=row.choice("moves", MOVEMENTS),
        pace=row.within("pace", 1, 300),
        medium=row.choice("medium", MEDIUM_FLAGS),
        yields=row.within("yields", 0, 9),
        attacks=tuple(attacks[name] for name in row.choices("attacks", "attack", attacks)),
        spawns=row.choices("spawns", "creature", kinds),
        carries=row.choice("carries", ("", *carried)),
        length=row.within("length", 0, 100),
        becomes=row.choice("becomes", ("", *kinds)),
        score=row.within("score", 0, 1_000_000),
        depth=row.within("depth", 0, 1000),
        about=row.text("about"),
        senses=row.within("senses", 0, SIGHT_RANGE),
        guardian=row.flag("guardian"),
        boss=row.flag("boss") or row.number("length") > 0,
        traits=read_traits(row, "traits", small),
    )


def _damage(row: CsvRow) -> Damage:
    damage = []
    for column in TYPES:
        found = DICE.fullmatch(text := row.text(column))
        if text and not found:
            raise row.error(f"{column} is {text[:40]!r}; expected dice such as 2d6, or nothing")
        damage.append(Dice(int(found[1]), int(found[2])) if found else Dice())
    if not any(dice.number for dice in damage):
        raise row.error(f"it does no damage; expected dice under one of {', '.join(TYPES)}")
    return tuple(damage)
