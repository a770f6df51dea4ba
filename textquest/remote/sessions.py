"""What all connections share: the seats, the folders and the limits."""

import asyncio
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
from textquest.remote.forkserver import Nursery
from textquest.remote.messages import Limits

TAKEN_OVER = "Your key has connected from somewhere else, and play goes on there."
STOPPING = "The server is stopping."


class NoSeat(TextquestError):
    """The text is for the player."""


class Seat(NamedTuple):
    dismiss: Callable[[str], None]
    vacated: asyncio.Event


class Hall:
    def __init__(self, home: Path, scratch: Path, limits: Limits, nursery: Nursery) -> None:
        """`home` lasts. `scratch` goes when the server stops."""
        self.home, self.scratch, self.limits, self.nursery = home, scratch, limits, nursery
        self.connections: dict[str, set[asyncssh.SSHServerConnection]] = {}  # By address.
        self.seats: dict[str, Seat] = {}  # By player.
        self.quota = DiskQuota(home, limits.total_disk_bytes)
        self.bot_allowance = CpuAllowance(limits.bot_cores)
        self.leaderboard_thread = ThreadPoolExecutor(1)  # So that a slow disk delays no frames.
        self._closed = False

    @asynccontextmanager
    async def seat(self, player: str, dismiss: Callable[[str], None]) -> AsyncIterator[None]:
        """Hold the player's one seat, once whoever had it has saved and gone."""
        earlier = self.seats.get(player)
        if self._closed:
            raise NoSeat(STOPPING)
        if not earlier and len(self.seats) >= self.limits.players:
            limit = counted(self.limits.players, "player")
            raise NoSeat(f"The server is full: it takes {limit}. Try again later.")
        self.seats[player] = seat = Seat(dismiss, asyncio.Event())
        try:
            if earlier:
                earlier.dismiss(TAKEN_OVER)
                await earlier.vacated.wait()
            yield
        finally:
            seat.vacated.set()
            if self.seats[player] is seat:
                del self.seats[player]

    async def close(self) -> None:
        """Return when every player has saved and gone."""
        self._closed = True
        seats = list(self.seats.values())
        for seat in seats:
            seat.dismiss(STOPPING)
        for seat in seats:
            await seat.vacated.wait()
