"""Measures the real program's time to its first frame, and its memory, on a silent pty."""

import os
import select
import statistics
import subprocess
import sys
import tempfile
import termios
import time
from collections.abc import Sequence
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


class Start(NamedTuple):
    seconds: float  # From starting the process to the last byte of its first frame.
    cpu_seconds: float  # The part of that in which it was running, where the system says.
    peak_bytes: int


def measure(commands: Sequence[Sequence[str]], runs: int) -> list[Start]:
    """Return each command's median start-up times and its peak memory."""
    with tempfile.TemporaryDirectory() as folder:
        bytecode = Path(folder)
        for command in commands:  # Compile the modules, as pip would have at installation.
            _run(command, bytecode, keys=0)
        # They take turns, so that a busy spell on the machine falls on all alike.
        rounds = [[_run(command, bytecode, keys=0) for command in commands] for _ in range(runs)]
        played = [_run(command, bytecode, PLAYED_KEYS) for command in commands]
    return [
        Start(
            statistics.median(start.seconds for start in starts),
            statistics.median(start.cpu_seconds for start in starts),
            max(start.peak_bytes for start in (longest, *starts)),
        )
        for longest, *starts in zip(played, *rounds, strict=True)
    ]


def _run(arguments: Sequence[str], bytecode: Path, keys: int) -> Start:
    master, slave = os.openpty()
    termios.tcsetwinsize(slave, (24, 80))
    with tempfile.TemporaryDirectory() as home:
        environment = {"TERM": TERM, "LANG": "C.UTF-8", "HOME": home}
        started = time.monotonic()
        process = subprocess.Popen(
            [sys.executable, "-X", f"pycache_prefix={bytecode}", "-m", "textquest", *arguments],
            stdin=slave,
            stdout=slave,
            stderr=slave,
            env=environment,
            start_new_session=True,
        )
        os.close(slave)
        try:
            _read_first_frame(master)
            seconds, cpu_seconds = time.monotonic() - started, _cpu_seconds(process.pid)
            for _ in range(keys):
                os.write(master, RIGHT)
                time.sleep(REPEAT_GAP)
                if select.select([master], [], [], 0)[0]:
                    _read(master)
            os.write(master, QUIT)
            while _read(master):
                pass
        except BaseException:
            process.kill()
            raise
        finally:
            _, status, usage = os.wait4(process.pid, 0)
            process.returncode = os.waitstatus_to_exitcode(status)
            os.close(master)
    if process.returncode:
        raise TextquestError(f"textquest {' '.join(arguments)} ended with {process.returncode}")
    return Start(seconds, cpu_seconds, usage.ru_maxrss * RSS_UNIT)


def _read_first_frame(master: int) -> None:
    output = b""
    # One question follows the setting of modes, and one follows each frame.
    while output.count(CURSOR_QUERY) < 2:
        if not (more := _read(master)):
            raise TextquestError(f"the program drew nothing, and said: {output[-500:]!r}")
        output += more


def _read(master: int) -> bytes:
    """Return the program's next output, which is empty once it has ended."""
    if not select.select([master], [], [], PATIENCE)[0]:
        raise TextquestError(f"the program was silent for {PATIENCE} seconds")
    try:
        return os.read(master, 65_536)
    except OSError:
        return b""


def _cpu_seconds(process: int) -> float:
    try:
        fields = Path(f"/proc/{process}/stat").read_text().rpartition(")")[2].split()
    except OSError:
        return float("nan")
    user, system = fields[11:13]
    return (int(user) + int(system)) / os.sysconf("SC_CLK_TCK")
