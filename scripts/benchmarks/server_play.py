"""Measuring players in Crystal, each alone or all in one race, and idle players in the lobby."""

import asyncio
from typing import NamedTuple

import psutil

from textquest.play.ghosts import GHOST_GLYPH
from textquest.store.save_file import Save
from textquest.term.pacing import CURSOR_QUERY

from .server_clients import (
    DOWN,
    ENTER,
    FULL_RATE,
    KIT,
    PAUSE,
    Client,
    Server,
    cpu_seconds,
)

LEVEL = "1-1"
FRAME_SHARE = 0.9  # Players keep up if they get this share of a lone player's frames.
SETTLE_SECONDS = 2
HEADING = (
    "| Players | Core each | Of that, the relay | Most private MB "
    "| Fewest ticks a second | Frames a second | The clients' cores |\n" + "|---" * 7 + "|"
)


class Result(NamedTuple):
    players: int
    cores: float  # For each player, the relaying included.
    relaying: float
    private_bytes: float
    slowest_ticks: float  # A second.
    frames: float
    client_cores: float  # For all of them.

    def keeps_up_with(self, lone: "Result") -> bool:
        return self.slowest_ticks >= FULL_RATE and self.frames >= FRAME_SHARE * lone.frames

    def row(self, label: str = "") -> str:
        return (
            f"| {self.players}{label} | {self.cores:.2%} | {self.relaying:.2%} "
            f"| {self.private_bytes / 1e6:.1f} | {self.slowest_ticks:.1f} | {self.frames:.1f} "
            f"| {self.client_cores:.0%} |"
        )


async def measure_alone(server: Server, count: int, seconds: float) -> Result:
    async def open_game(client: Client) -> None:
        game = KIT.new_game(LEVEL, 0, "normal")
        client.slot.write(Save(KIT.name, LEVEL, 0, KIT.snapshot(game)))
        client.slot.release()
        await client.connect()
        await client.see(b"Continue")
        await client.press(ENTER, until=b"Resume")

    clients = [Client(server) for _ in range(count)]
    await asyncio.gather(*map(open_game, clients))
    return await _measure_play(server, clients, seconds)


async def measure_race(server: Server, count: int, seconds: float) -> Result:
    host, *guests = clients = [Client(server) for _ in range(count)]
    await asyncio.gather(*(client.connect() for client in clients))
    while b"ghosts" not in host.output:  # This is in the note on the lobby's Race.
        await host.press(DOWN, until=CURSOR_QUERY)
    await host.press(ENTER, until=b"Difficulty")
    for guest in guests:
        await guest.see(b"Join")
        await guest.press(b"y", until=b"Difficulty")
    await host.press(ENTER, until=b"Starts")

    async def pause_once_begun(client: Client) -> None:
        await client.see(b"Starts")
        while not client.slot.path.exists():  # The game is saved at its first tick.
            await asyncio.sleep(0.05)
        await client.see(GHOST_GLYPH.encode())
        await client.press(PAUSE, until=b"Resume")

    await asyncio.gather(*map(pause_once_begun, clients))
    return await _measure_play(server, clients, seconds)


async def measure_idle(server: Server, count: int, seconds: float) -> tuple[float, float]:
    """Return the cores that players in the lobby take together, and the server's part of that."""
    clients = [Client(server) for _ in range(count)]
    for client in clients:
        await client.connect()
    # The lobby is idle once it has shown everyone the last arrival, and its greeting has gone.
    frames = -1
    while frames != (frames := sum(client.frames for client in clients)):
        await asyncio.sleep(3 * SETTLE_SECONDS)
    groups = server.process.children(recursive=True), [server.process]
    assert len(server.players) == count
    before = list(map(cpu_seconds, groups))
    await asyncio.sleep(seconds)
    players, own = (
        (cpu_seconds(it) - was) / seconds for it, was in zip(groups, before, strict=True)
    )
    await asyncio.gather(*(client.leave() for client in clients))
    return players + own, own


async def _measure_play(server: Server, clients: list[Client], seconds: float) -> Result:
    """Have clients whose games are paused play for a time, and then leave."""
    await asyncio.sleep(SETTLE_SECONDS)  # A game is saved in the background as it is paused.
    count, players = len(clients), server.players
    first_ticks = [client.saved_ticks() for client in clients]
    groups = players, [server.process], [psutil.Process()]
    before = list(map(cpu_seconds, groups))
    played = await asyncio.gather(*(client.play(seconds) for client in clients))
    playing, relaying, ours = (
        (cpu_seconds(group) - used) / seconds for group, used in zip(groups, before, strict=True)
    )
    frames = sum(client.frames for client in clients) / sum(played)
    private = max(player.memory_full_info().uss for player in players)
    await asyncio.gather(*(client.leave() for client in clients))
    slowest = min(
        (client.saved_ticks() - first) / took
        for client, first, took in zip(clients, first_ticks, played, strict=True)
    )
    cores = (playing + relaying) / count
    return Result(count, cores, relaying / count, private, slowest, frames, ours)
