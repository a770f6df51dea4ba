"""A real server for the benchmarks of `server`, and SSH clients that play on it."""

import asyncio
import os
import random
import re
import subprocess
import sys
import tempfile
import time
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple

import click
import psutil

from textquest.core.limits import TICKS_PER_SECOND
from textquest.games import load_kit
from textquest.play.realtime_scene import RealTimeScene
from textquest.store.slots import Slot
from textquest.term.pacing import CURSOR_QUERY

with warnings.catch_warnings(action="ignore"):
    import asyncssh

    from textquest.remote.ssh.ssh_keys import key_id

KIT = load_kit("crystal")
FULL_RATE = 0.98 * TICKS_PER_SECOND  # Allowing for the moments of starting and stopping.
ANSWER, ENTER, PAUSE, QUIT = b"\x1b[1;1R", b"\r", b"\x1a", b"\x03"
RIGHT, LEFT, JUMP, DOWN = b"\x1b[C", b"\x1b[D", b"\x1b[A", b"\x1b[B"
KEYS = ([RIGHT] * 19 + [JUMP]) * 3 + ([LEFT] * 19 + [JUMP]) * 3
PATIENCE = 120


class Server(NamedTuple):
    process: psutil.Process
    port: int
    home: Path

    @property
    def players(self) -> list[psutil.Process]:
        """The players' processes, which are the children of the fork server."""
        return [each for child in self.process.children() for each in child.children()]


def _send_unless_empty(connection: Any, packet_type: int, *rest: Any, **named: Any) -> None:
    """Leave out the empty packet that asyncssh sends before each real one, and OpenSSH doesn't."""
    if packet_type != asyncssh.constants.MSG_IGNORE:
        base: Any = asyncssh.connection.SSHConnection  # It has this method from version 2.26.
        base._send_packet(connection, packet_type, *rest, **named)


@contextmanager
def running_server(players: int) -> Iterator[Server]:
    setattr(asyncssh.SSHClientConnection, "_send_packet", _send_unless_empty)  # noqa: B010
    room = [f"--max-{what}={2 * players}" for what in ("players", "per-address")]
    room.append(f"--login-seconds={PATIENCE}")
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
            yield Server(server, int(port[1]), Path(folder, "server"))
        finally:
            server.terminate()
            server.wait()


class Client(asyncssh.SSHClientSession[bytes]):
    """A terminal that answers and counts frames, but draws nothing."""

    def __init__(self, server: Server) -> None:
        self.key = asyncssh.generate_private_key("ssh-ed25519")
        self.slot = Slot(server.home / "players" / key_id(self.key), KIT.name, 1)
        self.frames = 0
        self.output = bytearray()  # This is the latest of what the server has sent.
        self._server, self._news = server, asyncio.Event()

    def data_received(self, data: bytes, datatype: asyncssh.DataType) -> None:
        del self.output[:-20_000]
        self.output += data
        self._news.set()
        if frames := data.count(CURSOR_QUERY):
            self.frames += frames
            if not self.channel.is_closing():
                self.channel.write(ANSWER * frames)

    async def connect(self) -> None:
        """Log in, and wait until the lobby is shown."""
        self.connection = await asyncssh.connect(
            "127.0.0.1",
            self._server.port,
            config=None,
            agent_path=None,
            username=f"p{key_id(self.key)[:6]}",
            client_keys=[self.key],
            known_hosts=([asyncssh.read_public_key(self._server.home / "host_key.pub")], [], []),
            encryption_algs=["aes128-ctr"],  # What OpenSSH picks from those on offer.
            compression_algs=None,
        )
        self.channel, _ = await self.connection.create_session(
            lambda: self, term_type="xterm-256color", term_size=(80, 24), encoding=None
        )
        await self.see(b"Crystal")

    async def see(self, word: bytes) -> None:
        while word not in self.output:
            self._news.clear()
            await asyncio.wait_for(self._news.wait(), PATIENCE)

    async def press(self, key: bytes, until: bytes) -> None:
        self.output.clear()
        self.channel.write(key)
        await self.see(until)

    async def play(self, seconds: float) -> float:
        """Resume a paused game, run and jump for about `seconds`, and return the time played."""
        await asyncio.sleep(random.random() / TICKS_PER_SECOND)
        self.channel.write(ENTER)
        began, self.frames = time.monotonic(), 0
        while (played := time.monotonic() - began) < seconds:
            self.channel.write(KEYS[int(played * TICKS_PER_SECOND) % len(KEYS)])
            await asyncio.sleep(1 / TICKS_PER_SECOND)
        self.channel.write(PAUSE)
        return played

    async def leave(self) -> None:
        self.channel.write(QUIT)
        await asyncio.wait_for(self.channel.wait_closed(), PATIENCE)
        self.connection.close()

    def saved_ticks(self) -> int:
        """Return the ticks that the saved game ran, or would have if the hero had never died."""
        game = KIT.restore(self.slot.path, self.slot.read().data)
        return int(game.tick + game.deaths * RealTimeScene.ticks_after_loss)


def cpu_seconds(processes: list[psutil.Process]) -> float:
    return sum(sum(process.cpu_times()[:2]) for process in processes)
