"""The server's one SQLite database, to which each feature adds its own tables."""

import asyncio
import logging
import sqlite3
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path
from typing import Any, Concatenate, ParamSpec, TypeVar

from textquest.core.errors import BadFile, NewerFile
from textquest.remote.messages import Player
from textquest.remote.protocol import Refused
from textquest.store.sqlite_errors import SQLITE_ERRORS, is_damage, reason

FILE_NAME = "server.sqlite"
OUT_OF_ORDER = "The server can't use its records just now; the host has been told."
IF_DAMAGED = "; restore it from a backup, or move it away to begin again with only the saves"
VERSIONS = "CREATE TABLE IF NOT EXISTS versions (feature TEXT PRIMARY KEY, version INTEGER)"

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")

log = logging.getLogger(__name__)


class Database:
    """The database in a server's folder. Only the server and `textquest admin` open it."""

    def __init__(self, home: Path) -> None:
        self.path = home / FILE_NAME
        self._thread = ThreadPoolExecutor(1)  # A slow disk then delays no frames.
        self.rename_hooks: list[Callable[[sqlite3.Connection, Player], None]] = []
        try:
            self._connection = sqlite3.connect(
                self.path, isolation_level=None, check_same_thread=False
            )
            self._connection.execute("PRAGMA journal_mode = WAL")
            self._connection.execute(VERSIONS)
        except SQLITE_ERRORS as error:
            raise _bad_file(self.path, error) from None

    def migrate(self, feature: str, statements: Sequence[str]) -> None:
        """Run those of a feature's statements that this database has not run before."""

        def run_new(database: sqlite3.Connection) -> None:
            query = "SELECT version FROM versions WHERE feature = ?"
            (version,) = database.execute(query, (feature,)).fetchone() or (0,)
            NewerFile.check(self.path, version, len(statements))
            for statement in statements[version:]:
                database.execute(statement)
            database.execute("REPLACE INTO versions VALUES (?, ?)", (feature, len(statements)))

        self.call(run_new)

    def call(
        self,
        work: Callable[Concatenate[sqlite3.Connection, Arguments], Result],
        *arguments: Arguments.args,
        **keywords: Arguments.kwargs,
    ) -> Result:
        """Run `work` in one transaction, and wait for it. The event loop must use `run` instead."""
        try:
            with self._connection as database:
                database.execute("BEGIN IMMEDIATE")
                return work(database, *arguments, **keywords)
        except (OverflowError, UnicodeEncodeError):
            raise Refused("That number is too large, or that text is garbled.") from None
        except SQLITE_ERRORS as error:
            raise _bad_file(self.path, error) from None

    async def run(
        self,
        work: Callable[Concatenate[sqlite3.Connection, Arguments], Result],
        *arguments: Arguments.args,
        **keywords: Arguments.kwargs,
    ) -> Result:
        """Run `work` in one transaction on the database's thread, after all earlier work."""
        try:
            done = self._thread.submit(lambda: self.call(work, *arguments, **keywords))
            return await asyncio.wrap_future(done)
        except BadFile as error:
            log.error("%s", error)
            raise Refused(OUT_OF_ORDER) from None

    async def execute(self, statement: str, *values: object) -> list[Any]:
        """Run one statement, and return its rows."""
        return await self.run(lambda database: database.execute(statement, values).fetchall())

    def submit(self, work: Callable[..., object], *arguments: object) -> None:
        """Run `work` as `run` does, without waiting for it. A failure is only logged."""

        def attempt() -> None:
            try:
                self.call(work, *arguments)
            except BadFile as error:
                log.error("%s", error)

        self._thread.submit(attempt)

    def write_new_name(self, connection: sqlite3.Connection, player: Player) -> None:
        """Have every feature change a player's name in its own tables."""
        for hook in self.rename_hooks:
            hook(connection, player)

    def close(self) -> None:
        self._thread.shutdown()
        self._connection.close()


def count_players(path: Path) -> int:
    """Check a whole database, and return how many players it knows."""
    try:
        # A read-only connection would leave its journal files behind.
        connection = sqlite3.connect(f"{path.absolute().as_uri()}?mode=rw", uri=True)
        with closing(connection) as database:
            if database.execute("PRAGMA integrity_check").fetchone() != ("ok",):
                raise sqlite3.DataError("it is garbled")
            return int(database.execute("SELECT count(*) FROM players").fetchone()[0])
    except SQLITE_ERRORS as error:
        raise _bad_file(path, error) from None


def _bad_file(path: Path, error: Exception) -> BadFile:
    problem = f"the database can't be used: {reason(error)}"
    return BadFile(path, problem + IF_DAMAGED * is_damage(error))
