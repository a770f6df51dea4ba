"""The server's one SQLite database, to which each feature adds its own tables."""

import asyncio
import logging
import sqlite3
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any, Concatenate, ParamSpec, TypeVar

from textquest.core.errors import BadFile, NewerFile
from textquest.remote.protocol import Refused

FILE_NAME = "server.sqlite"
OUT_OF_ORDER = "The server can't use its records just now; the host has been told."
VERSIONS = "CREATE TABLE IF NOT EXISTS versions (feature TEXT PRIMARY KEY, version INTEGER)"

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")

log = logging.getLogger(__name__)


class Database:
    """The database in a server's folder. Only the server and `textquest admin` open it."""

    def __init__(self, home: Path) -> None:
        self.path = home / FILE_NAME
        self._thread = ThreadPoolExecutor(1)  # A slow disk then delays no frames.
        try:
            self._connection = sqlite3.connect(
                self.path, isolation_level=None, check_same_thread=False
            )
            self._connection.execute("PRAGMA journal_mode = WAL")
            self._connection.execute(VERSIONS)
        except sqlite3.Error as error:
            raise self._bad_file(error) from None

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
        except sqlite3.Error as error:
            raise self._bad_file(error) from None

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

    def close(self) -> None:
        self._thread.shutdown()
        self._connection.close()

    def _bad_file(self, error: sqlite3.Error) -> BadFile:
        return BadFile(self.path, f"the server's database can't be used: {error}")
