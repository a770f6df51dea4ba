"""What all connections share: the seats, the folders and the limits."""

import asyncio
from collections import defaultdict
from collections.abc import AsyncIterator, Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager
from pathlib import Path
from typing import NamedTuple

import asyncssh

from textquest.core.errors import TextquestError
from textquest.core.text import counted
from textquest.remote.cpu_allowance import CpuAllowance
from textquest.remote.disk_quota import DiskQuota
from textquest.remote.forkserver import ForkServer
from textquest.remote.messages import ServerLimits

TAKEN_OVER = "Your key has connected from somewhere else, and play goes on there."
STOPPING = "The server is stopping."


class SessionRefused(TextquestError):
    """The text is for the player."""


class ActiveSession(NamedTuple):
    end: Callable[[str], None]
    ended: asyncio.Event


class SessionRegistry:
    def __init__(
        self, home: Path, broadcasts: Path, limits: ServerLimits, fork_server: ForkServer
    ) -> None:
        self.home, self.broadcasts, self.limits = home, broadcasts, limits
        self.fork_server = fork_server
        self.connections = defaultdict[str, set[asyncssh.SSHServerConnection]](set)  # By address.
        self.active: dict[str, ActiveSession] = {}  # By player.
        self.quota = DiskQuota(home, limits.total_disk_bytes)
        self.bot_allowance = CpuAllowance(limits.bot_cores)
        self.leaderboard_thread = ThreadPoolExecutor(1)  # So that a slow disk delays no frames.
        self._closed = False

    @asynccontextmanager
    async def admit(self, player: str, end: Callable[[str], None]) -> AsyncIterator[None]:
        """Hold the player's one seat, once whoever had it has saved and gone."""
        earlier = self.active.get(player)
        if self._closed:
            raise SessionRefused(STOPPING)
        if not earlier and len(self.active) >= self.limits.players:
            limit = counted(self.limits.players, "player")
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
        """Return when every player has saved and gone."""
        self._closed = True
        active = list(self.active.values())
        for session in active:
            session.end(STOPPING)
        for session in active:
            await session.ended.wait()
