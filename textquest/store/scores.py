"""The table of finished runs, in SQLite: a player's own, or a server's leaderboard."""

import contextlib
import sqlite3
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from textquest.core.errors import BadFile, NewerFile
from textquest.store.files import cause, set_aside
from textquest.store.saves import Damaged

FORMAT = 1
FILE_NAME = "scores.sqlite"
# A run is entered once, however often its end is reached from an older save.
SCHEMA = """
CREATE TABLE IF NOT EXISTS scores (
    game TEXT NOT NULL, mode TEXT NOT NULL, seed TEXT NOT NULL, score INTEGER NOT NULL,
    depth INTEGER NOT NULL, ticks INTEGER NOT NULL, fate TEXT NOT NULL, day TEXT NOT NULL,
    digest TEXT NOT NULL, player TEXT NOT NULL, key TEXT NOT NULL,
    PRIMARY KEY (game, digest, player, key)
)
"""
BEST_FIRST = "score DESC, depth DESC, ticks"
# A leaderboard keeps each player's best of each kind of run. A guest is known only by name.
PRUNE = f"""
DELETE FROM scores WHERE rowid NOT IN (
    SELECT entry FROM (
        SELECT rowid AS entry, score, depth, ticks, row_number() OVER (
            PARTITION BY game, mode, key, CASE key WHEN '' THEN player END ORDER BY {BEST_FIRST}
        ) AS place FROM scores
    ) WHERE place = 1 ORDER BY {BEST_FIRST} LIMIT 1000
)
"""
KINDS = (str, str, str, int, int, int, str, str, str, str, str)
DAMAGE = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)


class Score(NamedTuple):
    game: str
    mode: str
    seed: str  # As text, since a seed may be too large for SQLite.
    score: int
    depth: int
    ticks: int
    fate: str
    day: str  # As 2026-01-31.
    digest: str
    player: str = ""  # These two only on a leaderboard, where a guest has no key.
    key: str = ""


class Leaderboard(NamedTuple):
    """A table that many share, and which of them we are."""

    folder: Path
    player: str
    key: str

    def add(self, score: Score) -> None:
        add_score(self.folder, score._replace(player=self.player, key=self.key))


def add_score(folder: Path, score: Score) -> None:
    """A damaged table is set aside, a new one is begun with this score, and that is reported."""
    path = folder / FILE_NAME
    try:
        _insert(path, score)
    except Damaged as damage:
        aside = set_aside(path)
        _insert(path, score)
        raise BadFile(path, f"{damage.problem}; it is kept as {aside}") from None


def best_scores(folder: Path, count: int = 100) -> list[Score]:
    path = folder / FILE_NAME
    with contextlib.suppress(OSError):
        if path.exists():
            return read_scores(path, count)
    return []


def read_scores(path: Path, count: int = -1) -> list[Score]:
    with _opened(path, "ro") as database:
        if not database.execute("SELECT 1 FROM sqlite_master WHERE name = 'scores'").fetchone():
            return []
        columns = ", ".join(Score._fields)
        query = f"SELECT {columns} FROM scores ORDER BY {BEST_FIRST} LIMIT ?"
        rows = database.execute(query, (count,)).fetchall()
    if not all(all(map(isinstance, row, KINDS)) for row in rows):
        raise Damaged(path, "the score table is damaged: a field is of the wrong kind")
    return list(map(Score._make, rows))


def _insert(path: Path, score: Score) -> None:
    try:
        if not path.parent.is_dir():
            path.parent.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise BadFile(path, f"could not be written: {cause(error)}") from None
    with _opened(path, "rwc") as database, database:
        database.execute(f"PRAGMA user_version = {FORMAT}")
        database.execute(SCHEMA)
        slots = ", ".join("?" * len(score))
        database.execute(f"INSERT OR IGNORE INTO scores VALUES ({slots})", score)
        if score.player:
            database.execute(PRUNE)


@contextlib.contextmanager
def _opened(path: Path, mode: str) -> Iterator[sqlite3.Connection]:
    try:
        connection = sqlite3.connect(f"{path.absolute().as_uri()}?mode={mode}", uri=True)
        with contextlib.closing(connection) as database:
            NewerFile.check(path, database.execute("PRAGMA user_version").fetchone()[0], FORMAT)
            yield database
    except sqlite3.Error as error:
        if getattr(error, "sqlite_errorcode", None) in DAMAGE:
            raise Damaged(path, f"the score table is damaged: {error}") from None
        raise BadFile(path, f"the score table can't be used: {error}") from None
