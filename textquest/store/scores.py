"""A player's table of finished runs, in SQLite. The first release's server kept one too."""

import contextlib
import os
import sqlite3
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from textquest.core.errors import BadFile, NewerFile
from textquest.store.atomic_files import folder_locked, reporting_os_errors, set_aside
from textquest.store.save_file import DamagedFile
from textquest.store.sqlite_errors import SQLITE_ERRORS, is_damage, reason

FORMAT = 2
FILE_NAME = "scores.sqlite"
DAILY = "Daily"  # The mode that has a board for each day.
SHOWN_ROWS = 100  # Each board shows this many rows.
# A run is entered once, however often its end is reached from an older save.
FORMAT_1_TABLE = """
CREATE TABLE IF NOT EXISTS scores (
    game TEXT NOT NULL, mode TEXT NOT NULL, seed TEXT NOT NULL, score INTEGER NOT NULL,
    depth INTEGER NOT NULL, ticks INTEGER NOT NULL, fate TEXT NOT NULL, day TEXT NOT NULL,
    digest TEXT NOT NULL, player TEXT NOT NULL, key TEXT NOT NULL,
    PRIMARY KEY (game, digest, player, key)
)
"""
FORMAT_2_COLUMNS = ("assisted INTEGER NOT NULL DEFAULT 0", "content TEXT NOT NULL DEFAULT ''")
COLUMN_TYPES = (str, str, str, int, int, int, str, str, str, str, str, int, str)
BEST_FIRST = "score DESC, depth DESC, ticks"


class Board(NamedTuple):
    """One ranking of scores. Runs compete only with others on the same board."""

    game: str
    mode: str
    day: str  # Only daily runs have a day.
    assisted: bool


class Score(NamedTuple):
    game: str
    mode: str
    seed: str  # The seed is text, since it may be too large for an SQLite integer.
    score: int
    depth: int
    ticks: int
    fate: str
    day: str  # For example, 2026-01-31.
    digest: str
    player: str = ""  # The player and the key are set only in a server's table.
    key: str = ""
    assisted: bool = False  # Some of the run was played below full speed.
    content: str = ""  # The id of the content that it was earned on. Format 1 has none.

    @property
    def board(self) -> Board:
        day = self.day if self.mode == DAILY else ""
        return Board(self.game, self.mode, day, bool(self.assisted))


COLUMNS = [
    (name, "TEXT" if kind is str else "INTEGER")
    for name, kind in zip(Score._fields, COLUMN_TYPES, strict=True)
]


def add_score(folder: Path, score: Score) -> str:
    """Record a score. Return a message if a damaged table had to be set aside first."""
    path = folder / FILE_NAME
    # The lock keeps two writers from both replacing one damaged table.
    with reporting_os_errors(path, "could not be written"), folder_locked(path):
        repair = _make_usable(path)
        with _transaction(path, "IMMEDIATE") as database:
            _migrate(database)
            slots = ", ".join("?" * len(score))
            database.execute(f"INSERT OR IGNORE INTO scores VALUES ({slots})", score)
    return repair


def best_scores(folder: Path) -> list[Score]:
    """Return the runs that each board of a folder's table shows, best first."""
    path, shown = folder / FILE_NAME, []
    places = Counter[Board]()
    for score in read_scores(path) if os.path.lexists(path) else []:
        places[score.board] += 1
        if places[score.board] <= SHOWN_ROWS:
            shown.append(score)
    return shown


def read_scores(path: Path) -> list[Score]:
    """Check the whole table, and return its runs, best first."""
    with _transaction(path) as database:
        # SQLite takes an empty file for a new database, and pads a last page that is cut short.
        size, page = path.stat().st_size, _pragma(database, "page_size")
        if not size or size % int(page):
            raise _damaged(path, "it is cut short" if size else "the file is empty")
        if _pragma(database, "integrity_check") != "ok":
            raise _damaged(path, "it is garbled")
        if not database.execute("SELECT 1 FROM sqlite_master").fetchone():
            return []  # A writer of format 1 died before it had made the table.
        rows = database.execute(f"SELECT * FROM scores ORDER BY {BEST_FIRST}").fetchall()
        columns = database.execute("SELECT name, type FROM pragma_table_info('scores')").fetchall()
    if columns != COLUMNS[: len(columns)] or ("key", "TEXT") not in columns:
        raise _damaged(path, "its columns are wrong")
    if not all(all(map(isinstance, row, COLUMN_TYPES)) for row in rows):
        raise _damaged(path, "a field is of the wrong kind")
    return [Score(*row) for row in rows]


def _make_usable(path: Path) -> str:
    """Create the score table if it is missing or damaged. Return a message if it was damaged."""
    damage = ""
    if os.path.lexists(path):
        try:
            read_scores(path)
            return ""
        except DamagedFile as error:
            damage = str(error)
    # It is made under another name, so that a failure never leaves an empty file as the table.
    new = path.with_name(f"{path.name}.new")
    try:
        new.unlink(missing_ok=True)
        new.touch()
        with _transaction(new, "IMMEDIATE", known_as=path) as database:
            _migrate(database)
        repair = damage and f"{damage}; it is kept as {set_aside(path)}"
        # A journal of the old table would be rolled back into the new one.
        path.with_name(f"{path.name}-journal").unlink(missing_ok=True)
        new.replace(path)
    finally:
        new.unlink(missing_ok=True)
    return repair


def _migrate(database: sqlite3.Connection) -> None:
    """Bring a table of any earlier format, or an empty database, to the current format."""
    if int(_pragma(database, "user_version")) < FORMAT:
        database.execute(FORMAT_1_TABLE)
        for column in FORMAT_2_COLUMNS:
            database.execute(f"ALTER TABLE scores ADD COLUMN {column}")
        database.execute(f"PRAGMA user_version = {FORMAT}")


@contextlib.contextmanager
def _transaction(
    path: Path, kind: str = "DEFERRED", known_as: Path | None = None
) -> Iterator[sqlite3.Connection]:
    """Open a transaction. Even reading asks for write access, to roll back after a crash."""
    name = known_as or path
    try:
        connection = sqlite3.connect(f"{path.absolute().as_uri()}?mode=rw", uri=True)
        with contextlib.closing(connection) as database, database:
            database.execute(f"BEGIN {kind}")
            NewerFile.check(name, int(_pragma(database, "user_version")), FORMAT)
            yield database
    except SQLITE_ERRORS as error:
        if is_damage(error):
            raise _damaged(name, reason(error)) from None
        raise BadFile(name, f"the score table can't be used: {error}") from None


def _pragma(database: sqlite3.Connection, name: str) -> str:
    return str(database.execute(f"PRAGMA {name}").fetchone()[0])


def _damaged(path: Path, cause: str) -> DamagedFile:
    return DamagedFile(path, f"the score table is damaged: {cause}")
