"""The roster of saved characters: their files, and an SQLite index of them for searching."""

import contextlib
import json
import os
import re
import sqlite3
import unicodedata
from collections.abc import Generator, Iterator
from pathlib import Path
from typing import NamedTuple

from textquest.chargen.character_files import SUFFIX, dump_character, read_sheet
from textquest.chargen.own_files import FILE_SUFFIXES, GAME
from textquest.chargen.rules.character import Character
from textquest.chargen.rules.factors import FACTORS, MAGIC_FACTORS
from textquest.chargen.rules.terms import SCORES
from textquest.core.errors import BadFile, NewerFile, UnknownName, match_name, unknown
from textquest.core.text import printable
from textquest.store.atomic_files import FileChanged, erase, set_aside, write_if_unchanged
from textquest.store.data_folder import expand_home
from textquest.store.sqlite_errors import SQLITE_ERRORS, is_damage, reason
from textquest.store.user_files import UserFiles

FORMAT = 1
FILE_NAME = "roster.sqlite"
SCHEMA = """
CREATE TABLE IF NOT EXISTS characters (
    file BLOB PRIMARY KEY, stamp TEXT NOT NULL, name TEXT NOT NULL, summary TEXT NOT NULL,
    sound INTEGER NOT NULL, words TEXT NOT NULL, figures TEXT NOT NULL
)
"""
UNINDEXED = "SELECT file, stamp FROM present EXCEPT SELECT file, stamp FROM characters"
DELETED = "FROM characters WHERE file NOT IN (SELECT file FROM present)"
COMPARABLE_FIELDS = (*SCORES, *FACTORS, *MAGIC_FACTORS, "age", "station")
COMPARISON = re.compile(r"(\w+) *(<=|>=|<|>|=) *(-?[0-9]{1,9})?")
MAX_TERMS = 40
USER_CHARACTERS = UserFiles(f"{GAME}/characters", SUFFIX, read_sheet)


class RosterEntry(NamedTuple):
    path: Path
    name: str
    summary: str  # For a file that can't be read, this says what is wrong.
    readable: bool


class Roster:
    def __init__(self, saves: Path) -> None:
        self._saves = saves
        self.folder = USER_CHARACTERS.folder(saves)
        self._index = saves / GAME / FILE_NAME

    def add(self, character: Character) -> Path:
        """Save a character in a new file, and return its path."""
        data = dump_character(character)
        while True:
            with contextlib.suppress(FileChanged):  # Another program has just taken the name.
                path = USER_CHARACTERS.unused_path_for(self._saves, character.name)
                write_if_unchanged(path, data, seen=None)
                return path

    def replace(self, path: Path, character: Character, seen: bytes) -> None:
        """Save a character over its file, unless the file no longer holds `seen`."""
        write_if_unchanged(path, dump_character(character, replacing=seen), seen)

    def delete(self, path: Path) -> None:
        if path.suffix.lower() not in FILE_SUFFIXES:
            raise BadFile(path, "only character files, .pnp and .ppc, can be deleted")
        erase(path)
        with contextlib.closing(self.matches()) as matches:
            next(matches, None)  # Any search removes deleted files from the index.

    def find(self, text: str) -> Path:
        """Return the file that a user means by a character's name or by a path."""
        path = expand_home(text)
        if os.path.isfile(path):  # noqa: PTH113  `Path.is_file` raises on a long name.
            return path
        entries = self.search()
        spellings = [(one.path.name, one.name, one.path.stem) for one in entries]
        for names in zip(*spellings, strict=True):
            both = zip(entries, names, strict=True)
            found = [one.path for one, name in both if _fold(name) == _fold(text)]
            if len(found) > 1:
                files = ", ".join(path.name for path in found)
                raise UnknownName(f"several characters are named {text!r}; give one of {files}")
            if found:
                return found[0]
        if "/" in text or path.suffix.lower() in FILE_SUFFIXES:
            return path
        if not entries:
            raise UnknownName(f"unknown character {text[:60]!r}; the roster is empty")
        raise UnknownName(unknown("character", text, (one.name for one in entries)))

    def search(self, query: str = "") -> list[RosterEntry]:
        return list(self.matches(query))

    def matches(self, query: str = "") -> Generator[RosterEntry, None, None]:
        """Yield the characters that match every term: a word's start, or a test like `S>20`."""
        # The plus keeps SQLite from looking files up by their keys, which may be damaged.
        tests, values = ["+file IN (SELECT file FROM present)"], list[object]()
        for figure, sign, number in COMPARISON.findall(query)[:MAX_TERMS]:
            if number:
                tests.append(f"json_extract(figures, ?) {sign} ?")
                values += f"$.{match_name('figure', figure, COMPARABLE_FIELDS)}", int(number)
        for word in _words(COMPARISON.sub(" ", query))[:MAX_TERMS]:
            tests.append("instr(words, ?)")
            values.append(f" {word}")
        sql = f"SELECT file, name, summary, sound FROM characters WHERE {' AND '.join(tests)}"
        with contextlib.closing(self._select(f"{sql} ORDER BY words, file", values)) as database:
            rows = database.execute("SELECT * FROM found ORDER BY rowid")
            for file, name, summary, readable in rows:
                path = self.folder / os.fsdecode(file)
                yield RosterEntry(path, printable(name), printable(summary), bool(readable))

    def _select(self, sql: str, values: list[object]) -> sqlite3.Connection:
        """Run a query on the index, or in memory if the index is damaged, newer or read-only."""
        if os.path.lexists(self._index) or any(self._stamps()):
            with contextlib.suppress(BadFile):
                try:
                    return self._query(str(self._index.absolute()), sql, values)
                except SQLITE_ERRORS as error:
                    if is_damage(error):
                        set_aside(self._index)
        return self._query(":memory:", sql, values)

    def _query(self, index: str, sql: str, values: list[object]) -> sqlite3.Connection:
        """Return a connection whose temporary table `found` holds the result.

        Reading that table locks nothing, so a slow reader keeps no other program waiting.
        """
        with contextlib.ExitStack() as on_failure:
            database = sqlite3.connect(index, timeout=1)
            on_failure.callback(database.close)
            with database:
                self._update_index(database)
                database.execute(f"CREATE TEMP TABLE found AS {sql}", values)
            _count_sound_rows(database, "found")
            on_failure.pop_all()
        return database

    def _update_index(self, database: sqlite3.Connection) -> None:
        version = database.execute("PRAGMA user_version").fetchone()[0]
        NewerFile.check(self._index, version, FORMAT)
        if version < FORMAT:
            database.execute(f"PRAGMA user_version = {FORMAT}")
        database.execute("PRAGMA secure_delete = ON")
        database.execute(SCHEMA)
        database.execute("CREATE TEMP TABLE present (file BLOB PRIMARY KEY, stamp TEXT)")
        database.executemany("REPLACE INTO present VALUES (?, ?)", self._stamps())
        database.execute(f"CREATE TEMP TABLE changed AS {UNINDEXED}")
        database.commit()
        if database.execute(f"SELECT 1 {DELETED} LIMIT 1").fetchall():
            database.execute(f"DELETE {DELETED}")
        for file, stamp in database.execute("SELECT * FROM changed"):
            row = file, stamp, *_index_row(self.folder / os.fsdecode(file))
            database.execute("REPLACE INTO characters VALUES (?, ?, ?, ?, ?, ?, ?)", row)

    def _stamps(self) -> Iterator[tuple[bytes, str]]:
        with contextlib.suppress(OSError), os.scandir(self.folder) as entries:
            for entry in entries:
                if entry.name.lower().endswith(FILE_SUFFIXES) and entry.name[0] != ".":
                    with contextlib.suppress(OSError):
                        if entry.is_file():
                            status = entry.stat()
                            yield os.fsencode(entry.name), f"{status.st_ctime_ns} {status.st_size}"


def count_indexed(index: Path) -> int:
    try:
        connection = sqlite3.connect(f"{index.absolute().as_uri()}?mode=rw", uri=True)
        with contextlib.closing(connection) as database:
            NewerFile.check(index, database.execute("PRAGMA user_version").fetchone()[0], FORMAT)
            return _count_sound_rows(database, "characters")
    except SQLITE_ERRORS as error:
        problem = f"the index can't be used: {reason(error)}; it is safe to delete"
        raise BadFile(index, problem) from None


def _count_sound_rows(database: sqlite3.Connection, table: str) -> int:
    """Read a table of characters through, so that any damage raises an error now."""
    count = 0
    for texts in database.execute(f"SELECT name, summary FROM {table}"):
        if not all(isinstance(text, str) for text in texts):
            raise sqlite3.DataError("a field is of the wrong kind")
        count += 1
    return count


def _index_row(path: Path) -> tuple[str, str, bool, str, str]:
    stem = printable(path.stem)
    try:
        c = read_sheet(path)
    except BadFile as error:
        problem = str(BadFile(path.name, error.problem, error.line))
        return stem, printable(problem), False, _search_text(stem), "{}"
    if isinstance(c, str):
        return stem, "a sheet in plain text", True, _search_text(stem, c), "{}"
    lines = (line.name for line in c.lines)
    words = _search_text(c.name, c.race, c.sex, c.role, c.path, c.station_title, c.notes, *lines)
    figures = c.current | c.factors | {"age": c.age, "station": c.station}
    return c.name, c.summary, True, words, json.dumps(figures)


def _fold(text: str) -> str:
    """Return `text` in lower case and without accents."""
    letters = unicodedata.normalize("NFKD", printable(text).casefold())
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


def _words(text: str) -> list[str]:
    return re.findall(r"[^\s!-/:-@\[-`{-~]+", _fold(text))


def _search_text(*texts: str) -> str:
    return "".join(f" {word}" for text in texts for word in _words(text))
