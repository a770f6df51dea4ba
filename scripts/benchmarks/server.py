"""Measure what a player costs `textquest serve`, and how many it holds at the full tick rate."""

import asyncio
import os
import random
import re
import subprocess
import sys
import tempfile
import time
import warnings
from pathlib import Path
from typing import NamedTuple

import click
import psutil

from textquest.core.limits import TICKS_PER_SECOND
from textquest.games import load_kit
from textquest.play.realtime_scene import RealTimeScene
from textquest.store.save_file import Save
from textquest.store.slots import Slot
from textquest.term.pacing import CURSOR_QUERY

with warnings.catch_warnings(action="ignore"):
    import asyncssh

    from textquest.remote.ssh.ssh_keys import key_id

KIT = load_kit("crystal")
LEVEL = "1-1"
FULL_RATE = 0.98 * TICKS_PER_SECOND  # Allowing for the moments of starting and stopping.
ANSWER, ENTER, QUIT = b"\x1b[1;1R", b"\r", b"\x03"
RIGHT, LEFT, JUMP = b"\x1b[C", b"\x1b[D", b"\x1b[A"
KEYS = ([RIGHT] * 19 + [JUMP]) * 3 + ([LEFT] * 19 + [JUMP]) * 3
PATIENCE = 40
MOST_CORES, MOST_BYTES, FEWEST_HELD = 0.08, 40e6, 25


class Client(asyncssh.SSHClientSession[bytes]):
    """A terminal that answers and counts frames, but draws nothing."""

    def __init__(self, home: Path) -> None:
        self.key = asyncssh.generate_private_key("ssh-ed25519")
        self.frames = 0
        self._slot = Slot(home / "players" / key_id(self.key), KIT.name, 1)
        self._slot.write(Save(KIT.name, LEVEL, 0, KIT.snapshot(KIT.new_game(LEVEL, 0, "normal"))))
        self._slot.release()
        self._output = b""
        self._news = asyncio.Event()

    def data_received(self, data: bytes, datatype: asyncssh.DataType) -> None:
        self._output = self._output[-20_000:] + data
        self._news.set()
        if frames := data.count(CURSOR_QUERY):
            self.frames += frames
            if not self.channel.is_closing():
                self.channel.write(ANSWER * frames)

    async def join(self, port: int, host_key: asyncssh.SSHKey) -> None:
        """Log in, and wait until the paused game is shown."""
        self.connection = await asyncssh.connect(
            "127.0.0.1",
            port,
            config=None,
            agent_path=None,
            username="player",
            client_keys=[self.key],
            known_hosts=([host_key], [], []),
            encryption_algs=["aes128-ctr"],  # What OpenSSH picks from those on offer.
            compression_algs=None,
        )
        self.channel, _ = await self.connection.create_session(
            lambda: self, term_type="xterm-256color", term_size=(80, 24), encoding=None
        )
        for word in (b"Continue", b"Resume"):
            while word not in self._output:
                self._news.clear()
                await asyncio.wait_for(self._news.wait(), PATIENCE)
            if word == b"Continue":
                self.channel.write(ENTER)

    async def play(self, seconds: float) -> float:
        """Run and jump for about `seconds`, and return the time played."""
        await asyncio.sleep(random.random() / TICKS_PER_SECOND)
        self.channel.write(ENTER)
        began, self.frames = time.monotonic(), 0
        while (played := time.monotonic() - began) < seconds:
            self.channel.write(KEYS[int(played * TICKS_PER_SECOND) % len(KEYS)])
            await asyncio.sleep(1 / TICKS_PER_SECOND)
        self.channel.write(b"\x1a")  # Ctrl-Z, which pauses.
        return played

    async def leave(self) -> int:
        """Return the ticks that the game ran, or would have if the hero had never died."""
        self.channel.write(QUIT)
        await asyncio.wait_for(self.channel.wait_closed(), PATIENCE)
        self.connection.close()
        game = KIT.restore(self._slot.path, self._slot.read().data)
        return int(game.tick + game.deaths * RealTimeScene.ticks_after_loss)


class Result(NamedTuple):
    players: int
    cores: float  # For each player, the relaying included.
    relaying: float
    private_bytes: float
    slowest_ticks: float  # A second.
    frames: float
    client_cores: float  # For all of them.

    @property
    def missed(self) -> bool:
        slow = self.players <= FEWEST_HELD and self.slowest_ticks < FULL_RATE
        return slow or self.cores > MOST_CORES or self.private_bytes > MOST_BYTES

    def __str__(self) -> str:
        return (
            f"| {self.players} | {self.cores:.1%} | {self.relaying:.1%} "
            f"| {self.private_bytes / 1e6:.1f} | {self.slowest_ticks:.1f} | {self.frames:.1f} "
            f"| {self.client_cores:.0%} |"
        )


def cpu_seconds(processes: list[psutil.Process]) -> float:
    return sum(sum(process.cpu_times()[:2]) for process in processes)


async def measure(server: psutil.Process, port: int, home: Path, n: int, seconds: float) -> Result:
    host_key = asyncssh.read_public_key(home / "host_key.pub")
    clients = [Client(home) for _ in range(n)]
    await asyncio.gather(*(client.join(port, host_key) for client in clients))
    players = server.children()[0].children()
    groups = players, [server], [psutil.Process()]
    before = list(map(cpu_seconds, groups))
    played = await asyncio.gather(*(client.play(seconds) for client in clients))
    playing, relaying, ours = (
        (cpu_seconds(group) - used) / seconds for group, used in zip(groups, before, strict=True)
    )
    frames = sum(client.frames for client in clients) / sum(played)
    private = max(player.memory_full_info().uss for player in players)
    ticks = await asyncio.gather(*(client.leave() for client in clients))
    slowest = min(count / took for count, took in zip(ticks, played, strict=True))
    return Result(n, (playing + relaying) / n, relaying / n, private, slowest, frames, ours)


@click.command(help=__doc__)
@click.argument("players", type=click.IntRange(min=1), nargs=-1)
@click.option("--seconds", default=10.0, show_default=True, help="Of play, for each number.")
def main(players: tuple[int, ...], seconds: float) -> None:
    counts = players or (5, 25, 50, 75, 100, 150, 200)
    room = [f"--max-{what}={2 * max(counts)}" for what in ("players", "per-address")]
    print("| Players | Core each | Of that, relaying | Most private MB ", end="")
    print("| Fewest ticks a second | Frames a second | The clients' cores |\n" + "|---" * 7 + "|")
    held, missed = 0, False
    with tempfile.TemporaryDirectory() as folder, Path(folder, "log").open("w") as log:
        command = [sys.executable, "-m", "textquest", "serve", "--port=0", f"--saves={folder}"]
        environment = {**os.environ, "TEXTQUEST_NO_TRY_OUT": "1"}
        server = psutil.Popen(
            [*command, *room], env=environment, stdin=subprocess.DEVNULL, stderr=log
        )
        try:
            while not (port := re.search(r"ssh -p (\d+)", Path(log.name).read_text())):
                if server.poll() is not None:
                    raise click.ClickException(Path(log.name).read_text())
                time.sleep(0.1)
            for count in counts:
                home = Path(folder, "server")
                result = asyncio.run(measure(server, int(port[1]), home, count, seconds))
                print(result, flush=True)
                missed |= result.missed
                if result.slowest_ticks < FULL_RATE:
                    break
                held = count
        finally:
            server.terminate()
            server.wait()
    print(f"\nIt held {held} players at the full tick rate, on {psutil.cpu_count()} cores.")
    sys.exit(1 if missed else 0)


if __name__ == "__main__":
    main()
