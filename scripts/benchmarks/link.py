"""Measure how far the picture falls behind over slow SSH links, with pacing and without."""

import asyncio
import os
import statistics
import sys
import tempfile
import termios
import time
import tty
import warnings
from collections.abc import Coroutine
from contextlib import closing, suppress
from pathlib import Path
from typing import NamedTuple

import click

from textquest.core.limits import TICKS_PER_SECOND
from textquest.term.pacing import CURSOR_QUERY

with warnings.catch_warnings(action="ignore"):
    import asyncssh

REPLAY = Path(__file__).parents[2] / "levels" / "crystal" / "solutions" / "5-2.replay"
FASTER = b"\x1b[A"
ANSWER = b"\x1b[1;1R"
SETTLING = 3.0  # Seconds left out, from the first frame: it is the whole screen, on any link.
SEGMENT = 256  # Bytes that the link delivers together.
MOST_LAG = 0.5  # The picture may be this many seconds behind, on any link.
FULL_RATE = 0.98 * TICKS_PER_SECOND  # The fast link must carry this many frames a second.


class Link(NamedTuple):
    rate: int  # Bytes a second, each way, SSH's own included.
    delay: float  # Seconds, each way.
    double_speed: bool = False
    compressed: bool = False  # It says whether to run `ssh -C`.


LINKS = (
    Link(8_000, 0.1),
    Link(4_000, 0.1),
    Link(4_000, 0.1, compressed=True),
    Link(1_000_000, 0.2, double_speed=True),
)


class FrameTimes(list[float]):
    """The time at which the end of each frame passed one point of the link."""

    _tail = b""

    def note(self, data: bytes) -> int:
        data = self._tail + data
        self._tail = data[1 - len(CURSOR_QUERY) :]
        frames = data.count(CURSOR_QUERY)
        self.extend([time.monotonic()] * frames)
        return frames


async def relay_slowly(
    link: Link, source: asyncio.StreamReader, sink: asyncio.StreamWriter
) -> None:
    """Copy one direction of a connection at the link's speed and delay, queueing the rest."""
    loop, busy_until = asyncio.get_running_loop(), 0.0

    def deliver(data: bytes) -> None:
        if not sink.is_closing():
            sink.write(data)

    with suppress(ConnectionError):
        while data := await source.read(SEGMENT):
            busy_until = max(busy_until, loop.time()) + len(data) / link.rate
            loop.call_at(busy_until + link.delay, deliver, data)


class LinkRun:
    def __init__(self, link: Link, paced: bool, arguments: list[str]) -> None:
        self.link, self.paced, self._arguments = link, paced, arguments
        self.drawn, self.shown = FrameTimes(), FrameTimes()
        self._endless: list[asyncio.Task[None]] = []

    async def run(self, folder: Path, seconds: float) -> None:
        key = asyncssh.generate_private_key("ssh-ed25519")
        key.write_private_key(folder / "key")
        (folder / "key").chmod(0o600)
        public = key.export_public_key().decode()
        (folder / "known_hosts").write_text(f"bench {public}")
        login = await asyncssh.listen(
            "127.0.0.1",
            0,
            server_host_keys=[key],
            authorized_client_keys=asyncssh.import_authorized_keys(public),
            process_factory=lambda session: self._start(self._login(session, folder)),
            encoding=None,
            line_editor=False,
        )
        relay = await asyncio.start_server(
            lambda reader, writer: self._start(self._relay(reader, writer, login.get_port())),
            "127.0.0.1",
            0,
        )
        with closing(login), closing(relay):
            await self._watch(folder, relay.sockets[0].getsockname()[1], seconds)
            for task in self._endless:
                task.cancel()
            await asyncio.gather(*self._endless, return_exceptions=True)

    def _start(self, work: Coroutine[None, None, None]) -> None:
        self._endless.append(asyncio.create_task(work))

    async def _relay(
        self, from_client: asyncio.StreamReader, to_client: asyncio.StreamWriter, port: int
    ) -> None:
        from_host, to_host = await asyncio.open_connection("127.0.0.1", port)
        with closing(to_client), closing(to_host):
            await asyncio.gather(
                relay_slowly(self.link, from_client, to_host),
                relay_slowly(self.link, from_host, to_client),
            )

    async def _login(self, session: "asyncssh.SSHServerProcess[bytes]", folder: Path) -> None:
        master, slave = os.openpty()
        tty.setraw(slave)
        termios.tcsetwinsize(slave, (24, 80))
        program = await asyncio.create_subprocess_exec(
            *(sys.executable, "-m", "textquest", *self._arguments),
            stdin=slave,
            stdout=slave,
            env={"TERM": "xterm-256color", "LANG": "C.UTF-8", "HOME": str(folder)},
            start_new_session=True,
        )

        def pass_on() -> None:
            data = os.read(master, 65_536)
            frames = self.drawn.note(data)
            if not self.paced:
                os.write(master, ANSWER * frames)
            with suppress(BrokenPipeError):
                session.stdout.write(data)

        asyncio.get_running_loop().add_reader(master, pass_on)
        try:
            while answers := await session.stdin.read(4096):
                os.write(master, answers)
        finally:
            asyncio.get_running_loop().remove_reader(master)
            with suppress(ProcessLookupError):
                program.kill()
            await program.wait()
            os.close(master)
            os.close(slave)

    async def _watch(self, folder: Path, port: int, seconds: float) -> None:
        """Act as the terminal, until `seconds` after the picture has settled."""
        options = {
            "UserKnownHostsFile": folder / "known_hosts",
            "GlobalKnownHostsFile": "/dev/null",
            "HostKeyAlias": "bench",
            "IdentityFile": folder / "key",
            "IdentityAgent": "none",
            "Compression": "yes" if self.link.compressed else "no",
        }
        client = await asyncio.create_subprocess_exec(
            *("ssh", "-F", "/dev/null", "-tt", "-p", str(port)),
            *(f"-o{name}={value}" for name, value in options.items()),
            "127.0.0.1",
            stdin=asyncio.subprocess.PIPE,
            stdout=asyncio.subprocess.PIPE,
        )
        assert client.stdin and client.stdout
        try:
            while not self.drawn or time.monotonic() < self.drawn[0] + SETTLING + seconds:
                if not (data := await asyncio.wait_for(client.stdout.read(65_536), 30)):
                    raise click.ClickException("ssh ended early")
                frames = self.shown.note(data)
                client.stdin.write(ANSWER * frames * self.paced)
                if self.link.double_speed and 0 < frames == len(self.shown):
                    client.stdin.write(FASTER)
        finally:
            with suppress(ProcessLookupError):
                client.kill()
            await client.wait()

    def measure(self) -> tuple[float, list[float]]:
        """Return the frames a second, and each frame's delay."""
        settled = self.drawn[0] + SETTLING
        frames = [pair for pair in zip(self.drawn, self.shown, strict=False) if pair[1] > settled]
        lags = [shown - drawn for drawn, shown in frames]
        return (len(frames) - 1) / (frames[-1][1] - frames[0][1]), lags

    def missed(self) -> bool:
        rate, lags = self.measure()
        jerky = self.link.double_speed and rate < FULL_RATE
        return self.paced and (jerky or max(lags) > MOST_LAG)

    def report(self) -> str:
        rate, lags = self.measure()
        return (
            f"| {self.link.rate // 1000:,} kB/s, {self.link.delay * 1000:.0f} ms"
            f"{', ssh -C' if self.link.compressed else ''} "
            f"| {'paced' if self.paced else 'unpaced'} | {rate:.1f} "
            f"| {statistics.median(lags):.2f} | {max(lags):.2f} |"
            f"{' MISSED' if self.missed() else ''}"
        )


@click.command(help=__doc__)
@click.option("--seconds", default=12.0, show_default=True, help="For each link, each way.")
@click.option("--replay", default=REPLAY, type=click.Path(exists=True), help="The run to show.")
@click.option("--display", default="ansi", show_default=True)
@click.option("--paced-only", is_flag=True)
def main(seconds: float, replay: str, display: str, paced_only: bool) -> None:
    print("| Link, delay each way | Writes | Frames a second | Behind, median (s) | Worst (s) |")
    print("|---|---|---|---|---|")
    missed = False
    for link in LINKS:
        for paced in (True,) if paced_only else (True, False):
            trial = LinkRun(link, paced, ["replay", str(replay), "--display", display])
            with tempfile.TemporaryDirectory() as folder:
                asyncio.run(trial.run(Path(folder), seconds))
            print(trial.report(), flush=True)
            missed |= trial.missed()
    sys.exit(1 if missed else 0)


if __name__ == "__main__":
    main()
