"""The server's active sessions, and the folders, limits and services that they share."""

import asyncio
from collections import defaultdict
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from pathlib import Path
from typing import NamedTuple

import asyncssh

from textquest.core.text import counted
from textquest.remote.messages import Player
from textquest.remote.process.forkserver import ForkServer
from textquest.remote.protocol import Refused
from textquest.remote.server.hub import Hub

TAKEN_OVER = "You have connected from somewhere else, and play goes on there."
STOPPING = "The server is stopping."
MAX_TRANSFERS = 8  # Each may hold an upload in memory.


class ActiveSession(NamedTuple):
    end: Callable[[str], None]
    ended: asyncio.Event
    key: str = ""


class SessionRegistry:
    def __init__(self, hub: Hub, fork_server: ForkServer) -> None:
        self.hub = hub
        self.home, self.limits, self.quota = hub.home, hub.limits, hub.quota
        self.fork_server = fork_server
        self.connections = defaultdict[str, set[asyncssh.SSHServerConnection]](set)
        self.active: dict[str, ActiveSession] = {}  # The key is a player's id.
        self._transfers: dict[str, ActiveSession] = {}
        self._closed = False

    @asynccontextmanager
    async def admit(
        self, player: Player, key: str, end: Callable[[str], None]
    ) -> AsyncIterator[Path]:
        """Register a session once any earlier one has saved and ended, and yield its folder."""
        earlier = self.active.get(player.id)
        if self._closed:
            raise Refused(STOPPING)
        if not earlier and len(self.active) >= self.limits.max_players:
            limit = counted(self.limits.max_players, "player")
            raise Refused(f"The server is full: it takes {limit}. Try again later.")
        self.active[player.id] = session = ActiveSession(end, asyncio.Event(), key)
        try:
            if earlier:
                earlier.end(TAKEN_OVER)
                await earlier.ended.wait()
            yield self._make_folder(player)
        finally:
            self._release(player, self.active, session)

    @asynccontextmanager
    async def admit_transfer(
        self, player: Player, end: Callable[[str], None]
    ) -> AsyncIterator[Path]:
        """Register a transfer of files, which leaves any session alone, and yield its folder."""
        if self._closed:
            raise Refused(STOPPING)
        if player.id in self._transfers:
            raise Refused("Another list, get or put of yours is under way. Run one at a time.")
        if len(self._transfers) >= MAX_TRANSFERS:
            raise Refused(
                f"The server moves at most {MAX_TRANSFERS} files at once. Try again soon."
            )
        self._transfers[player.id] = transfer = ActiveSession(end, asyncio.Event())
        try:
            yield self._make_folder(player)
        finally:
            self._release(player, self._transfers, transfer)

    def is_playing(self, key: str) -> bool:
        return bool(key) and any(session.key == key for session in self.active.values())

    async def close(self) -> None:
        """End every session, and return when all the players' games have been saved."""
        self._closed = True
        active = [*self.active.values(), *self._transfers.values()]
        for session in active:
            session.end(STOPPING)
        for session in active:
            await session.ended.wait()

    def _make_folder(self, player: Player) -> Path:
        (folder := self.hub.folder_of(player)).mkdir(parents=True, exist_ok=True)
        return folder

    def _release(
        self, player: Player, among: dict[str, ActiveSession], ours: ActiveSession
    ) -> None:
        ours.ended.set()
        if among.get(player.id) is ours:
            del among[player.id]
        if player.id not in self.active and player.id not in self._transfers:
            folder = self.hub.folder_of(player)
            self.quota.remove(folder) if player.guest else self.quota.recount(folder)
