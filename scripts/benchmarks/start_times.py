"""Starting the real program on a silent pty, to measure its first frame and its memory."""

import contextlib
import os
import re
import select
import shutil
import statistics
import subprocess
import sys
import tempfile
import termios
import time
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from textquest.core.errors import TextquestError
from textquest.term.pacing import CURSOR_QUERY

TERM = "xterm-256color"
PATIENCE = 30  # Seconds of silence after which the program has hung.
RIGHT, QUIT = b"\x1b[C", b"\x03"
REPEAT_GAP = 1 / 30
PLAYED_KEYS = 60  # Memory is measured over a run in which Right is held for this many repeats.
RSS_UNIT = 1 if sys.platform == "darwin" else 1024
# The program sends a cursor query after setting modes, after measuring a character, after its first
# frame, and after looking the terminal up. Only then does it read keys.
DRAWN, READY = 3, 4
IMPORT_TIME = re.compile(rb"import time: +(\d+) \| +\d+ \| +(\w+)")  # Microseconds, and a package.


class Command(NamedTuple):
    arguments: Sequence[str]  # These are given to Python.
    saves: Path | None = None  # Each start gets a copy of this as the player's data folder.

    @classmethod
    def textquest(cls, *arguments: str, saves: Path | None = None) -> "Command":
        return cls(["-m", "textquest", *arguments], saves)

    @classmethod
    def importing(cls, *modules: str) -> "Command":
        """Return a peer that only imports some modules, and then says that it is ready."""
        names = ", ".join(("os", *modules))
        return cls(["-c", f"import {names}; os.write(1, {CURSOR_QUERY * READY!r})"])


class Start(NamedTuple):
    drawn: float  # Seconds from starting the process to the last byte of its first frame.
    ready: float  # Seconds from starting the process until it reads keys.
    peak_bytes: int
    output: bytes = b""  # The program wrote this, up to the end of its first frame.


class Profile(NamedTuple):
    """The parts of the time to the first frame, in milliseconds."""

    other_imports: float
    our_imports: float
    rest: float


def measure(commands: Sequence[Command], runs: int) -> list[Start]:
    """Return each command's median start."""
    with _compiled(commands) as bytecode:
        # They take turns, so that a busy spell on the machine falls on all alike.
        rounds = [[_run(command, bytecode, keys=0) for command in commands] for _ in range(runs)]
    return [
        Start(
            statistics.median(start.drawn for start in starts),
            statistics.median(start.ready for start in starts),
            max(start.peak_bytes for start in starts),
        )
        for starts in zip(*rounds, strict=True)
    ]


def profile(command: Command, runs: int) -> Profile:
    """Return the median parts of a start, by Python's `-X importtime`."""
    command, found = command._replace(arguments=["-X", "importtime", *command.arguments]), []
    with _compiled([command]) as bytecode:
        for start in (_run(command, bytecode, keys=0) for _ in range(runs)):
            times = IMPORT_TIME.findall(start.output)
            every = sum(int(taken) for taken, _ in times) / 1000
            ours = sum(int(taken) for taken, package in times if package == b"textquest") / 1000
            found.append(Profile(every - ours, ours, start.drawn * 1000 - every))
    return Profile(*map(statistics.median, zip(*found, strict=True)))


def peak_bytes_in_play(commands: Sequence[Command]) -> list[int]:
    with _compiled(commands) as bytecode:
        return [_run(command, bytecode, PLAYED_KEYS).peak_bytes for command in commands]


@contextlib.contextmanager
def _compiled(commands: Sequence[Command]) -> Iterator[Path]:
    """Yield a folder with the commands' modules compiled, as pip would have at installation."""
    with tempfile.TemporaryDirectory() as folder:
        for command in commands:
            _run(command, Path(folder), keys=0)
        yield Path(folder)


def _run(command: Command, bytecode: Path, keys: int) -> Start:
    master, slave = os.openpty()
    termios.tcsetwinsize(slave, (24, 80))
    with tempfile.TemporaryDirectory() as home:
        if command.saves:
            shutil.copytree(command.saves, Path(home, "textquest"))
        environment = {"TERM": TERM, "LANG": "C.UTF-8", "HOME": home, "XDG_DATA_HOME": home}
        started = time.monotonic()
        process = subprocess.Popen(
            [sys.executable, "-X", f"pycache_prefix={bytecode}", *command.arguments],
            stdin=slave,
            stdout=slave,
            stderr=slave,
            env=environment,
            start_new_session=True,
        )
        os.close(slave)
        try:
            output = _read_queries(master, DRAWN)
            drawn = time.monotonic() - started
            _read_queries(master, READY, output)
            ready = time.monotonic() - started
            _play_and_quit(master, keys)
        except BaseException:
            process.kill()
            raise
        finally:
            _, status, usage = os.wait4(process.pid, 0)
            process.returncode = os.waitstatus_to_exitcode(status)
            os.close(master)
    if process.returncode:
        raise TextquestError(f"{' '.join(command.arguments)} ended with {process.returncode}")
    return Start(drawn, ready, usage.ru_maxrss * RSS_UNIT, output)


def _read_queries(master: int, count: int, output: bytes = b"") -> bytes:
    """Add the program's output to `output` until that holds `count` cursor queries."""
    while output.count(CURSOR_QUERY) < count:
        if not (more := _read(master)):
            raise TextquestError(f"the program ended too soon, and said: {output[-500:]!r}")
        output += more
    return output


def _play_and_quit(master: int, keys: int) -> None:
    for _ in range(keys):
        os.write(master, RIGHT)
        time.sleep(REPEAT_GAP)
        if select.select([master], [], [], 0)[0]:
            _read(master)
    with contextlib.suppress(OSError):  # A peer has already ended.
        os.write(master, QUIT)
    while _read(master):
        pass


def _read(master: int) -> bytes:
    """Return the program's next output, which is empty once it has ended."""
    if not select.select([master], [], [], PATIENCE)[0]:
        raise TextquestError(f"the program was silent for {PATIENCE} seconds")
    try:
        return os.read(master, 65_536)
    except OSError:
        return b""
