"""Try every limit from both sides on the real program, under a cap on memory and time.

With WORDS, only the cases whose lines have them all. Exits with 1 if any fails.
"""

import os
import re
import resource
import select
import subprocess
import sys
import tempfile
import termios
import time
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path
from typing import NamedTuple

import click
import pyte

from .large_folders import large_folder_cases
from .limit_cases import Case, file_cases, pipe_cases, play_cases, replay_cases
from .pack_limit_cases import pack_cases
from .server_limit_cases import server_cases
from .typed_limit_cases import script_cases, word_cases

ROOT = Path(__file__).resolve().parents[2]
MOST_MEMORY = 1_500_000_000  # This limits the address space.
BUSY_MACHINE = 10  # How many times its CPU seconds a case may take on the clock.
RSS_UNIT = 1 if sys.platform == "darwin" else 1024
QUIT = b"\x03"


class Outcome(NamedTuple):
    seconds: float  # This is CPU time.
    peak_bytes: int
    fault: str


def all_cases() -> Iterator[Case]:
    yield from file_cases()
    yield from pipe_cases()
    yield from play_cases()
    yield from replay_cases()
    yield from script_cases()
    yield from pack_cases()
    yield from word_cases()
    yield from server_cases()
    yield from large_folder_cases()
    for game in ("crystal", "dungeon", "tactics"):
        yield Case("window 1,000 × 300", str, f"play {game}", "New game", window=(1000, 300))


class CaseTerminal:
    """The program's terminal. It types a case's keys, and quits once the case has passed."""

    def __init__(self, case: Case, master: int) -> None:
        self._case, self._master = case, master
        self._keys = list(case.keys)
        self._screen = pyte.Screen(*case.window)
        self._stream = pyte.ByteStream(self._screen)
        self._printed = bytearray()
        self.proved = False

    @property
    def printed(self) -> str:
        return self._printed.decode(errors="replace")

    @property
    def shown(self) -> str:
        return re.sub(r"[\s│]+", " ", " ".join(self._screen.display))

    def watch(self) -> bool:
        """Run until the program ends, and return whether it ended in time."""
        deadline = time.monotonic() + self._case.seconds * BUSY_MACHINE
        while time.monotonic() < deadline:
            if not select.select([self._master], [], [], 0.1)[0]:
                self._type()
                continue
            try:
                output = os.read(self._master, 65_536)
            except OSError:
                output = b""
            if not output:
                self.proved |= bool(re.search(self._case.says, self.printed, re.DOTALL))
                return True
            self._printed += output
            if b"\x1b[" in self._printed[:1000]:
                self._stream.feed(output)
                self._check_result()
        return False

    def _check_result(self) -> None:
        if not (self.proved or self._keys) and re.search(self._case.says, self.shown):
            self.proved = True
            os.write(self._master, QUIT)

    def _type(self) -> None:
        for y, line in enumerate(self._screen.display if self._keys else (), 1):
            words, keys = self._keys[0]
            if x := line.find(words) + 1:
                click = f"\x1b[<0;{x};{y}M\x1b[<0;{x};{y}m"
                os.write(self._master, (click if keys == "click" else keys).encode())
                del self._keys[0]
                return


def prepare(number: int, folder: Path) -> None:
    [*all_cases()][number].prepare(folder)


def _cap_resources(case: Case) -> None:
    """Limit a case's process, so that one that hangs ends even if this program is killed."""
    resource.setrlimit(resource.RLIMIT_AS, (MOST_MEMORY, MOST_MEMORY))
    resource.setrlimit(resource.RLIMIT_CPU, (seconds := round(2 * case.seconds), seconds))


def run_case(case: Case, folder: Path) -> Outcome:
    master, slave = os.openpty()
    termios.tcsetwinsize(slave, case.window[::-1])
    environment = {"TERM": "screen-256color", "LANG": "C.UTF-8", "HOME": str(folder)}
    environment |= {"TEXTQUEST_SAVES": "saves", "TEXTQUEST_NO_DEVICES": "1"}
    environment |= {"TEXTQUEST_NO_TRY_OUT": "1", "PYTHONPATH": str(ROOT)}
    (folder / "input").touch()
    with (folder / "input").open() as lines:
        process = subprocess.Popen(
            [sys.executable, "-m", case.module, *case.command.split()],
            stdin=lines if {"pipe", "--words"} & {*case.command.split()} else slave,
            stdout=slave,
            stderr=slave,
            cwd=folder,
            env=environment,
            start_new_session=True,
            preexec_fn=partial(_cap_resources, case),
        )
    os.close(slave)
    watcher = CaseTerminal(case, master)
    if not (ended := watcher.watch()):
        process.kill()
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(status)
    os.close(master)
    seconds, fault = usage.ru_utime + usage.ru_stime, ""
    if not (ended and watcher.proved and process.returncode == case.status):
        said = watcher.shown.strip() or watcher.printed
        fault = f"expected {case.says!r} and {case.status}; got {process.returncode}: {said[-600:]}"
    elif seconds > case.seconds:
        fault = f"it may take {case.seconds} s"
    return Outcome(seconds, usage.ru_maxrss * RSS_UNIT, fault)


@click.command(help=__doc__)
@click.argument("words", nargs=-1)
def main(words: tuple[str, ...]) -> None:
    failures = tried = 0
    # Files are made elsewhere, since a child's peak memory begins at its parent's.
    with ProcessPoolExecutor(1) as maker:
        for number, case in enumerate(all_cases()):
            typed = (word for word in case.command.split() if "." not in word)
            label = f"{case.name:<32} {' '.join(typed) or 'launcher':<24}"
            if all(word in label for word in words):
                with tempfile.TemporaryDirectory() as folder:
                    maker.submit(prepare, number, Path(folder)).result()
                    seconds, peak, fault = run_case(case, Path(folder))
                verdict = f"FAILED: {fault}" if fault else "refused" if case.status else "ok"
                print(f"{label} {seconds:6.2f} s {peak / 1e6:5.0f} MB  {verdict}", flush=True)
                tried, failures = tried + 1, failures + bool(fault)
    print(f"{tried} cases, {failures} failed")
    sys.exit(1 if failures or not tried else 0)


if __name__ == "__main__":
    main()
