"""The server's active sessions, and the folders, limits and services that they share."""

import asyncio
from collections import defaultdict
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from pathlib import Path
from typing import NamedTuple

import asyncssh

from textquest.core.errors import TextquestError
from textquest.core.text import counted
from textquest.remote.process.forkserver import ForkServer
from textquest.remote.server.hub import Hub

TAKEN_OVER = "Your key has connected from somewhere else, and play goes on there."
STOPPING = "The server is stopping."


class SessionRefused(TextquestError):
    """The error raised when a player can't be admitted. Its text is shown to the player."""


class ActiveSession(NamedTuple):
    end: Callable[[str], None]
    ended: asyncio.Event


class SessionRegistry:
    def __init__(self, hub: Hub, broadcasts: Path, fork_server: ForkServer) -> None:
        self.hub, self.broadcasts = hub, broadcasts
        self.home, self.limits, self.quota = hub.home, hub.limits, hub.quota
        self.fork_server = fork_server
        self.connections = defaultdict[str, set[asyncssh.SSHServerConnection]](set)
        self.active: dict[str, ActiveSession] = {}  # The key is a player's key or a guest's id.
        self._closed = False

    @asynccontextmanager
    async def admit(self, player: str, end: Callable[[str], None]) -> AsyncIterator[None]:
        """Register a player's session, after any earlier session of theirs has saved and ended."""
        earlier = self.active.get(player)
        if self._closed:
            raise SessionRefused(STOPPING)
        if not earlier and len(self.active) >= self.limits.max_players:
            limit = counted(self.limits.max_players, "player")
            raise SessionRefused(f"The server is full: it takes {limit}. Try again later.")
        self.active[player] = session = ActiveSession(end, asyncio.Event())
        try:
            if earlier:
                earlier.end(TAKEN_OVER)
                await earlier.ended.wait()
            yield
        finally:
            session.ended.set()
            if self.active[player] is session:
                del self.active[player]

    async def close(self) -> None:
        """End every session, and return when all the players' games have been saved."""
        self._closed = True
        active = list(self.active.values())
        for session in active:
            session.end(STOPPING)
        for session in active:
            await session.ended.wait()
