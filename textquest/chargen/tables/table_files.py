"""Which tables there are, and whether each is read from the user's folder or from ours."""

import contextlib
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from textquest.chargen.rules.rule_book import AREAS, FIXED, HOUSE, RACES, SOURCES, TRAINED
from textquest.core.errors import BadFile, UnknownName, match_name
from textquest.core.text import printable
from textquest.store.atomic_files import write_if_unchanged
from textquest.store.built_in_content import built_in_path, read_built_in
from textquest.store.csv_table import CsvRow, parse_table
from textquest.store.text_files import read_text

HOME = "chargen"
TEXTS = "texts.toml"
TEXT_TEMPLATE, HTML_TEMPLATE = TEMPLATES = ("sheet.txt", "sheet.html")
MINUS_SIGN = {0x2212: "-"}


class Layout(NamedTuple):
    title: str
    heads: str  # Its columns, bar the `source` that ends each.

    @property
    def columns(self) -> tuple[str, ...]:
        return (*self.heads.lower().split(), "source")


_RACES = " ".join(RACES)
TABLES = {
    "modifiers": Layout("Race and sex modifiers", f"race sex {' '.join(TRAINED)}"),
    "multipliers": Layout(
        "C and Ap multipliers", "low high " + " ".join(f"{r}_{k}" for r in RACES for k in FIXED)
    ),
    "ages": Layout("Age", f"low high {_RACES} points"),
    "stations": Layout("Station and coins", "low high station title coin points"),
    "increases": Layout("Initial increases", f"points {' '.join(AREAS)}"),
    "bonuses": Layout("Bonuses", "low high bonus"),
    "combat_levels": Layout("Combat levels", "level experience"),
    "factors": Layout("Factors", "key name formula least about"),
    "heights": Layout("Height", "race sex inches"),
    "weights": Layout("Weight", f"low high build {_RACES}"),
    "movement": Layout("Movement", "race base"),
    "events": Layout("Special events", "low high event characteristic change gift gift_from text"),
    "skills": Layout("Skills", "name group cost next_level_factor max_el"),
    "skill_notes": Layout("Skill descriptions", "skill names about"),
    "starting_levels": Layout("Starting levels", "group level"),
    "weapons": Layout("Weapon classes", "skill weapons"),
    "links": Layout("Linked skills", "skill brings bonus"),
    "courses": Layout("Courses", "skill course cost"),
    "languages": Layout("Languages", "tongue family"),
    "common_knowledge": Layout("Common knowledge", "race low high skill"),
    "paths": Layout("Paths of magic", "path prime races orientations cost about"),
    "magic_levels": Layout("Magic levels", "level experience"),
    "mana": Layout("Mana regained", "of low high mana"),
    "spells": Layout("Spells", "spell paths MEL mana cost about"),
    "roles": Layout("Roles", f"role station favors {' '.join(AREAS)} path skills"),
    "careers": Layout("Careers", "level characteristic expertise"),
    "names": Layout("Names", "race sex given family"),
}
FILES = (*(f"{name}.csv" for name in TABLES), TEXTS, *TEMPLATES)


class Shelf:
    def __init__(self, own: Mapping[str, Path] | None = None) -> None:
        self.own = dict(own or {})  # The user's files, by the names of those that they replace.
        self._rows: dict[str, list[CsvRow]] = {}

    @classmethod
    def of(cls, saves: Path) -> "Shelf":
        """A table under a name that we don't know is refused, or it would silently do nothing."""
        own = {}
        with contextlib.suppress(OSError):
            for path in sorted(own_folder(saves).iterdir()):
                if path.name.lower() in FILES or (
                    path.suffix.lower() == ".csv" and path.name[0] not in ".~"
                ):
                    own[replaced_by(path)] = path
        return cls(own)

    def text(self, file: str) -> tuple[str, str]:
        """The file's name, for messages, and its text."""
        if path := self.own.get(file):
            return str(path), read_text(path)
        return read_built_in(*_route(file))

    def rows(self, table: str) -> list[CsvRow]:
        if table not in self._rows:
            rows = parse_table(*self.text(f"{table}.csv"), TABLES[table].columns)
            self._rows[table] = [*map(_tidied, rows)]
        return self._rows[table]

    def filled(self, table: str) -> list[CsvRow]:
        if not self.rows(table):
            raise self.error(table, "the table has no rows")
        return self.rows(table)

    def sources(self, table: str) -> list[str]:
        found = {row.text("source") for row in self.rows(table)}
        return [source for source in SOURCES if source in found]

    def error(self, table: str, problem: str) -> BadFile:
        """For something that is missing, and so has no line."""
        return BadFile(self.text(f"{table}.csv")[0], problem)


def own_folder(saves: Path) -> Path:
    return saves / HOME / "tables"


def replaced_by(path: Path) -> str:
    try:
        return match_name("table", path.name, FILES)
    except UnknownName as error:
        raise BadFile(path, str(error)) from None


def copy_for_editing(saves: Path, file: str) -> Path:
    """A copy that is already there is left as it is."""
    if path := Shelf.of(saves).own.get(file):
        return path
    path = own_folder(saves) / file
    write_if_unchanged(path, built_in_path(*_route(file)).read_bytes(), seen=None)
    return path


def _route(file: str) -> tuple[str, ...]:
    return HOME, "templates" if file in TEMPLATES else "tables", file


def _tidied(row: CsvRow) -> CsvRow:
    """A row that doesn't say where it is from is a house rule."""
    cells = {
        column: " ".join(printable(cell).translate(MINUS_SIGN).split())
        for column, cell in row.cells.items()
    }
    cells["source"] = row.choice("source", SOURCES) if row.text("source") else HOUSE
    return row._replace(cells=cells)
