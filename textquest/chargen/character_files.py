"""Reading and writing character files. A `.pnp` is TOML, with the same data as the JSON export."""

import contextlib
import re
from collections.abc import Iterable
from pathlib import Path

from attrs import asdict

from textquest.chargen.own_files import FILE_SUFFIXES, GAME
from textquest.chargen.rules.character import Character, EventLine, SkillLine, SpellLine
from textquest.chargen.rules.factors import FACTORS, MAGIC_FACTORS
from textquest.chargen.rules.terms import HIGHEST_SCORE, HOUSE, RACES, SCORES, SEXES, SOURCES
from textquest.chargen.tables.table_files import TABLES
from textquest.core import limits
from textquest.core.errors import BadFile
from textquest.core.game import Json
from textquest.core.text import printable, printable_lines
from textquest.core.toml_document import TomlTable
from textquest.core.toml_lines import normalise_key
from textquest.store.text_files import read_text

FORMAT = 1
SUFFIX = FILE_SUFFIXES[0]
MAX_NUMBER = 1 << 62
TEXT_KEYS = ("role", "station_title", "coin", "path", "orientation")
NUMBER_KEYS = (
    *("age", "station", "height", "weight", "coins", "experience", "magic_experience"),
    *("unspent_points", "unspent_expertise"),
)
CHARACTER_FILE_PATTERN = re.compile(
    r"""^[ \t"']*(format["' \t]*=|\[native\])""", re.IGNORECASE | re.MULTILINE
)


def character_data(character: Character) -> Json:
    return asdict(character, value_serializer=lambda _, __, v: [*v] if type(v) is tuple else v)


def dump_character(character: Character) -> bytes:
    import tomlkit  # This import is slow, and only writing needs it.

    data = {key: value for key, value in character_data(character).items() if value != []}
    return tomlkit.dumps({"format": FORMAT, "game": GAME, **data}).encode(errors="replace")


def read_sheet(path: Path) -> Character | str:
    """Return the character in a file or, if another generator wrote the file, its text."""
    text = read_text(path)
    if not text.strip():
        raise BadFile(path, "the file is empty; expected a character")
    if CHARACTER_FILE_PATTERN.search(text):
        return _read_character(TomlTable.parse(path, text))
    return printable_lines(text.expandtabs()).rstrip() + "\n"


def _read_character(table: TomlTable) -> Character:
    table.check_format(FORMAT)
    table.choice("game", [GAME], default=GAME)
    table.allow("format", "game", *(field.name for field in Character.__attrs_attrs__))
    maximum = _read_numbers(table.table("maximum"), SCORES, 1, 2 * HIGHEST_SCORE)
    current = _read_numbers(table.table("current"), SCORES, 1, 2 * HIGHEST_SCORE)
    for key in SCORES:
        if current[key] > maximum[key]:
            problem = f"{key} is {current[key]}; expected at most its maximum of {maximum[key]}"
            raise table.table("current").error(normalise_key(key), problem)
    words = {key: _read_line(table, key) for key in TEXT_KEYS}
    factors = FACTORS + (MAGIC_FACTORS if words["path"] else ())
    return Character(
        name=printable(table.name("name")),
        race=table.choice("race", RACES),
        sex=table.choice("sex", SEXES),
        notes=printable_lines(table.text("notes", limits.STORY_LENGTH, default="")),
        **words,  # type: ignore[arg-type]
        **{key: table.number(key, 0, MAX_NUMBER, default=0) for key in NUMBER_KEYS},  # type: ignore[arg-type]
        native=_read_numbers(table.table("native"), SCORES, 1, HIGHEST_SCORE),
        multipliers=_read_multipliers(table.table("multipliers")),
        current=current,
        maximum=maximum,
        factors=_read_numbers(table.table("factors"), factors, -MAX_NUMBER, MAX_NUMBER),
        sources=_read_sources(table.table("sources")),
        skills=_read_skills(table.tables("skills")),
        spells=tuple(map(_read_spell, table.tables("spells"))),
        events=tuple(map(_read_event, table.tables("events"))),
    )


def _read_line(table: TomlTable, key: str, default: str | None = "") -> str:
    return printable(table.text(key, limits.STORY_LENGTH, default))


def _read_numbers(table: TomlTable, keys: Iterable[str], low: int, high: int) -> dict[str, int]:
    table.allow(*map(normalise_key, keys))
    return {key: table.number(normalise_key(key), low, high) for key in keys}


def _read_multipliers(table: TomlTable) -> dict[str, float]:
    def multiplier(key: str) -> float:
        for kind in (float, int):
            with contextlib.suppress(BadFile, KeyError):
                value: float = table.get(key, kind)
                if 1 <= value <= 99 and not 2 * value % 1:
                    return float(value)
        raise table.error(key, f"expected {key!r} to be a number from 1 to 99, in steps of 0.5")

    table.allow(*map(normalise_key, SCORES))
    return {key: multiplier(normalise_key(key)) for key in SCORES}


def _read_sources(table: TomlTable) -> dict[str, str]:
    keys = (*TABLES, *FACTORS, *MAGIC_FACTORS)
    table.allow(*map(normalise_key, keys))
    return {
        key: table.choice(normalise_key(key), SOURCES)
        for key in keys
        if normalise_key(key) in table
    }


def _read_source(table: TomlTable) -> str:
    return table.choice("source", SOURCES, default=HOUSE)


def _read_skills(tables: list[TomlTable]) -> tuple[SkillLine, ...]:
    skills: dict[str, SkillLine] = {}
    for table in tables:
        table.allow("name", "level", "max_level", "next_cost", "notes", "source")
        name, top = _read_line(table, "name", None), table.number("max_level", 0, MAX_NUMBER)
        if name.casefold() in skills:
            raise table.error("name", f"{name} is listed twice")
        level = table.number("level", 0, top)
        cost = table.number("next_cost", 0, MAX_NUMBER, default=0)
        notes = _read_line(table, "notes")
        skills[name.casefold()] = SkillLine(name, level, top, cost, notes, _read_source(table))
    return tuple(skills[name] for name in sorted(skills))


def _read_spell(table: TomlTable) -> SpellLine:
    table.allow("name", "mana", "about", "source")
    mana, name = table.number("mana", 0, MAX_NUMBER), _read_line(table, "name", None)
    return SpellLine(name, mana, _read_line(table, "about"), _read_source(table))


def _read_event(table: TomlTable) -> EventLine:
    table.allow("name", "text", "source")
    name, text = _read_line(table, "name", None), _read_line(table, "text")
    return EventLine(name, text, _read_source(table))
