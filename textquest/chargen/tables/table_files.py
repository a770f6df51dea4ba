"""The generator's table files: their columns, and the choice of the user's copy or the built-in."""

import contextlib
from collections.abc import Mapping
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from textquest.chargen.rules.terms import AREAS, FIXED, HOUSE, RACES, SOURCES, TRAINED
from textquest.core.errors import BadFile, UnknownName, match_name, unknown
from textquest.core.text import printable
from textquest.store.atomic_files import write_if_unchanged
from textquest.store.built_in_content import built_in_path, read_built_in
from textquest.store.csv_table import CsvRow, parse_table
from textquest.store.text_files import read_text

FOLDER_NAME = "chargen"
TEXTS = "texts.toml"
TEXT_TEMPLATE, HTML_TEMPLATE = TEMPLATES = ("sheet.txt", "sheet.html")
MINUS_SIGN = {0x2212: "-"}


class TableSchema(NamedTuple):
    title: str
    headings: str  # These name the columns, except the `source` that ends every table.
    optional: tuple[str, ...] = ()  # A table may lack these columns.

    @property
    def columns(self) -> tuple[str, ...]:
        return (*self.headings.lower().split(), "source")


_RACES = " ".join(RACES)
TABLES = {
    "modifiers": TableSchema("Race and sex modifiers", f"race sex {' '.join(TRAINED)}"),
    "multipliers": TableSchema(
        "C and Ap multipliers", "low high " + " ".join(f"{r}_{k}" for r in RACES for k in FIXED)
    ),
    "ages": TableSchema("Age", f"low high {_RACES} points"),
    "stations": TableSchema("Station and coins", "low high station title coin points"),
    "increases": TableSchema("Initial increases", f"points {' '.join(AREAS)}"),
    "bonuses": TableSchema("Bonuses", "low high bonus"),
    "combat_levels": TableSchema("Combat levels", "level experience"),
    "factors": TableSchema("Factors", "key name formula least about"),
    "heights": TableSchema("Height", "race sex inches"),
    "weights": TableSchema("Weight", f"low high build {_RACES}"),
    "food": TableSchema("Food", "low high food"),
    "movement": TableSchema("Movement", "race base"),
    "events": TableSchema(
        "Special events", "low high event characteristic change gift gift_from text"
    ),
    "skills": TableSchema("Skills", "name group cost next_level_factor max_el", ("start",)),
    "skill_notes": TableSchema("Skill descriptions", "skill names about"),
    "starting_levels": TableSchema("Starting levels", "group level"),
    "weapons": TableSchema("Weapon classes", "skill weapons"),
    "links": TableSchema("Linked skills", "skill brings bonus"),
    "courses": TableSchema("Courses", "skill course cost"),
    "languages": TableSchema("Languages", "tongue family"),
    "common_knowledge": TableSchema("Common knowledge", "race low high skill"),
    "paths": TableSchema("Paths of magic", "path prime races orientations cost about"),
    "magic_levels": TableSchema("Magic levels", "level experience"),
    "mana": TableSchema("Mana regained", "of low high mana"),
    "spells": TableSchema("Spells", "spell paths MEL mana cost about"),
    "roles": TableSchema("Roles", f"role station favors {' '.join(AREAS)} path skills"),
    "careers": TableSchema("Careers", "level characteristic expertise"),
    "equipment": TableSchema("Equipment", "item kind skill rating weight"),
    "kits": TableSchema("Kits", "role low high items"),
    "names": TableSchema("Names", "race sex given family"),
}
FILES = (*(f"{name}.csv" for name in TABLES), TEXTS, *TEMPLATES)


class TableFiles:
    def __init__(self, own: Mapping[str, Path] | None = None) -> None:
        self.own = dict(own or {})  # This maps a built-in file's name to the user's copy.
        self._rows: dict[str, list[CsvRow]] = {}

    @classmethod
    def of(cls, saves: Path) -> "TableFiles":
        """Find the user's own tables. A misnamed one is refused, or it would be ignored."""
        own = {}
        with contextlib.suppress(OSError):
            for path in sorted(user_tables_folder(saves).iterdir()):
                is_table = path.suffix.lower() == ".csv" and path.name[0] not in ".~"
                if is_table or path.name.lower() in FILES:
                    own[built_in_name(path)] = path
        return cls(own)

    def text(self, file: str) -> tuple[str, str]:
        """Return a file's name, for messages, and its text."""
        if path := self.own.get(file):
            return str(path), read_text(path)
        return read_built_in(*_built_in_path(file))

    def rows(self, table: str) -> list[CsvRow]:
        if table not in self._rows:
            self._rows[table] = [*_parse_rows(*self.text(f"{table}.csv"), TABLES[table])]
        return self._rows[table]

    def non_empty_rows(self, table: str) -> list[CsvRow]:
        if not self.rows(table):
            raise self.error(table, "the table has no rows")
        return self.rows(table)

    def sources(self, table: str) -> list[str]:
        found = {row.text("source") for row in self.rows(table)}
        return [source for source in SOURCES if source in found]

    def look_up(
        self, row: CsvRow, text: str, spellings: Mapping[str, str], table: str, target: str
    ) -> str:
        """Return the name in the table `target` that a row of `table` refers to.

        Return "" if the row is built in, and the user has removed what it refers to.
        """
        name = spellings.get(text.casefold(), "")
        if not name and (f"{table}.csv" in self.own or f"{target}.csv" not in self.own):
            noun = "item" if target == "equipment" else target.removesuffix("s")
            raise row.error(unknown(noun, text, spellings.values()))
        return name

    def error(self, table: str, problem: str) -> BadFile:
        """Return an error about a whole table, with no line number."""
        return BadFile(self.text(f"{table}.csv")[0], problem)


def user_tables_folder(saves: Path) -> Path:
    return saves / FOLDER_NAME / "tables"


def built_in_name(path: Path) -> str:
    try:
        return match_name("table", path.name, FILES)
    except UnknownName as error:
        raise BadFile(path, str(error)) from None


def copy_for_editing(saves: Path, file: str) -> Path:
    """Copy a built-in file to the user's folder unless it is there, and return its path."""
    if path := TableFiles.of(saves).own.get(file):
        return path
    path = user_tables_folder(saves) / file
    write_if_unchanged(path, built_in_path(*_built_in_path(file)).read_bytes(), seen=None)
    return path


def _built_in_path(file: str) -> tuple[str, ...]:
    return FOLDER_NAME, "templates" if file in TEMPLATES else "tables", file


@lru_cache(maxsize=2 * len(TABLES))  # Files are read anew for each task, and few have changed.
def _parse_rows(file: str, text: str, schema: TableSchema) -> tuple[CsvRow, ...]:
    return tuple(map(_normalise_row, parse_table(file, text, schema.columns, schema.optional)))


def _normalise_row(row: CsvRow) -> CsvRow:
    """Return a row with tidy cells. A row that names no source becomes a house rule."""
    cells = {
        column: " ".join(printable(cell).translate(MINUS_SIGN).split())
        for column, cell in row.cells.items()
    }
    cells["source"] = row.choice("source", SOURCES) if row.text("source") else HOUSE
    return row._replace(cells=cells)
