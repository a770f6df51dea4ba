"""The server's features, and the passing of each player's messages to them."""

import asyncio
import inspect
import json
import logging
import sqlite3
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, ClassVar, TypeVar

from textquest.core.errors import TextquestError
from textquest.core.text import printable
from textquest.remote.cpu_allowance import CpuAllowance
from textquest.remote.disk_quota import DiskQuota
from textquest.remote.messages import Player, ServerLimits
from textquest.remote.protocol import (
    ANSWER,
    ASK,
    REFUSAL,
    BadMessage,
    arguments_for,
    encode,
    handlers_of,
)
from textquest.remote.server.database import Database
from textquest.remote.server.presence import FEED_TABLES, Presence
from textquest.remote.server.session import Session
from textquest.remote.server.worker import Worker

NOT_UNDERSTOOD = "The server did not understand that."
FAILED = "The server could not do that; the host has been told."

Kind = TypeVar("Kind", bound="Service")
Handlers = dict[str, tuple["Service", Callable[..., Any]]]

log = logging.getLogger(__name__)


class Service:
    """The server's half of one feature.

    A method marked with `@handles(NAME)` takes a `Session` and then the message's values, and may
    be `async`. What it returns is the answer, and a `TextquestError` that it raises is the refusal.
    """

    name: ClassVar[str]  # The database records under this name how many of `tables` have run.
    tables: ClassVar[Sequence[str]] = ()  # Each SQL statement runs once, so new ones go last.
    serves_transfers: ClassVar[bool] = False  # A process that moves files may ask it too.

    def __init__(self, hub: "Hub") -> None:
        """Set the feature up. No event loop runs yet, so this may use `Database.call`."""
        self.hub = hub

    @staticmethod
    def renamed(database: sqlite3.Connection, player: Player) -> None:
        """Put a player's new name in the feature's tables. `textquest admin` calls this too."""

    def preferences_changed(self, session: Session) -> None:
        """Take note that a player has changed their preferences, or muted someone."""

    async def names_changed(self) -> None:
        """Take note that a player or the host may have changed someone's name."""

    async def run(self) -> None:
        """Do any background work. It starts with the server, and is cancelled as that stops."""

    async def arrived(self, session: Session) -> None:
        """Take note of a player, before any of their messages."""

    async def left(self, session: Session) -> None:
        """Take note that a player has gone, whether they quit, dropped or crashed."""


class Hub:
    def __init__(self, home: Path, limits: ServerLimits, services: Sequence[type[Service]]) -> None:
        self.home, self.limits = home, limits
        self.sessions: dict[str, Session] = {}  # The key is a player's id.
        self.database = open_database(home, services)
        self.presence = Presence(self.database, self.sessions)
        self.quota = DiskQuota(home, round(limits.total_megabytes * 1e6))
        self.bot_allowance = CpuAllowance(limits.bot_cores)
        self.worker = Worker(self.bot_allowance)
        self._services: list[Service] = []
        for kind in services:
            self._services.append(kind(self))
        self._handlers = {
            name: (service, handler)
            for service in self._services
            for name, handler in handlers_of(service).items()
        }

    def service(self, kind: type[Kind]) -> Kind:
        return next(service for service in self._services if isinstance(service, kind))

    def folder_of(self, player: Player) -> Path:
        return self.home / ("guests" if player.guest else "players") / player.id

    def preferences_changed(self, session: Session) -> None:
        for service in self._services:
            service.preferences_changed(session)
        self.presence.changed()

    async def names_changed(self) -> None:
        for service in self._services:
            await service.names_changed()

    async def start(self) -> None:
        self._tasks = [asyncio.create_task(service.run()) for service in self._services]

    async def stop(self) -> None:
        for task in self._tasks:
            task.cancel()
        for outcome in await asyncio.gather(*self._tasks, return_exceptions=True):
            if isinstance(outcome, Exception):
                log.error("a feature's background work failed", exc_info=outcome)
        await self.worker.stop()

    def close(self) -> None:
        self.database.close()

    async def serve(self, session: Session, messages: asyncio.StreamReader) -> None:
        """Handle a player's messages, one at a time and in order, until their process exits."""
        self.sessions[session.player.id] = session
        try:
            for service in self._services:
                await _attempt(session, service.arrived, session)
            await self._handle_all(session, messages, self._handlers)
        finally:
            del self.sessions[session.player.id]
            for service in reversed(self._services):
                await _attempt(session, service.left, session)

    async def serve_transfer(self, session: Session, messages: asyncio.StreamReader) -> None:
        """Answer a process that moves files. No feature sees it, and its player may be playing."""
        handlers = {name: each for name, each in self._handlers.items() if each[0].serves_transfers}
        await self._handle_all(session, messages, handlers)

    async def _handle_all(
        self, session: Session, messages: asyncio.StreamReader, handlers: Handlers
    ) -> None:
        with suppress(ValueError, ConnectionError):  # A line is too long, or the process died.
            async for line in messages:
                await self._handle(session, line, handlers)

    async def _handle(self, session: Session, line: bytes, handlers: Handlers) -> None:
        kind = name = None
        try:
            kind, name, values = json.loads(line)
            service, handler = handlers[name]
            arguments = arguments_for(handler, values, skip=2)
        except (BadMessage, ValueError, TypeError, KeyError, RecursionError) as error:
            log.warning("%s sent a bad message %.40r: %.200r", session, name, error)
            answer, refusal = None, NOT_UNDERSTOOD
        else:
            answer, refusal = await _attempt(session, handler, service, session, *arguments)
        if kind == ASK:
            session.write(encode(REFUSAL if refusal else ANSWER, "", [refusal or answer]))
        elif refusal and refusal != NOT_UNDERSTOOD:
            session.push("notice", refusal)


def open_database(home: Path, services: Iterable[type[Service]]) -> Database:
    """Open a server's database, with every feature's tables up to date."""
    database = Database(home)
    for service in services:
        database.rename_hooks.append(service.renamed)
        if service.tables:
            database.migrate(service.name, service.tables)
    database.migrate("feed", FEED_TABLES)
    return database


async def _attempt(
    session: Session, call: Callable[..., Any], *arguments: object
) -> tuple[object, str]:
    """Return what `call` returns and "", or None and a refusal. A feature's bug ends no session."""
    try:
        result = call(*arguments)
        return await result if inspect.isawaitable(result) else result, ""
    except TextquestError as error:
        return None, printable(str(error))  # It may quote what the player typed.
    except Exception:
        log.exception("%s: a request failed", session)
        return None, FAILED
