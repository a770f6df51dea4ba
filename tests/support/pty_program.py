"""A real program on a pty, with an emulator for its terminal."""

import fcntl
import os
import select
import signal
import struct
import subprocess
import sys
import termios
import time
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Self

from tests.support.commands import ROOT
from tests.support.emulator import Emulator
from tests.support.waiting import PATIENCE

# What would tell the program about the terminal that the tests themselves are run in.
OUTER_TERMINAL = (
    *("COLORTERM", "NO_COLOR", "COLUMNS", "LINES"),
    *("TMUX", "TMUX_PANE", "STY", "LC_ALL", "LC_CTYPE"),
)
# Makes the pty the controlling terminal. A `preexec_fn` could too, but not safely beside threads.
LOGIN = "import os, sys; os.login_tty(0); os.execvp(sys.argv[1], sys.argv[1:])"


class PtyProgram:
    """A program on a pty. Leaving its `with` block kills it, if it is still running.

    In `env`, None unsets a variable. With `answers` off, the terminal answers no queries. `bce` and
    `modern` are passed to the emulator.
    """

    def __init__(
        self,
        command: Sequence[str | Path],
        *,
        size: tuple[int, int] = (80, 24),
        env: Mapping[str, str | None] | None = None,
        cwd: Path | None = None,
        answers: bool = True,
        bce: bool = True,
        modern: bool = False,
    ) -> None:
        self.answers = answers
        self.output = bytearray()
        self.emulator = Emulator(size[0] or 80, size[1] or 24, bce=bce, modern=modern)
        self._master, self._slave = os.openpty()
        self._hung_up = False
        self._unsent = bytearray()
        os.set_blocking(self._master, False)
        self._set_size(*size)
        self._first_modes = termios.tcgetattr(self._slave)
        usual = {"TERM": "xterm-256color", "LANG": "C.UTF-8", "PYTHONPATH": str(ROOT)}
        variables = {**os.environ, **dict.fromkeys(OUTER_TERMINAL), **usual, **(env or {})}
        # Python changes a C locale as it starts, so the environment is set after `LOGIN` has run.
        settings = [f"{name}={value}" for name, value in variables.items() if value is not None]
        self.process = subprocess.Popen(
            [sys.executable, "-ISc", LOGIN, "env", "-i", *settings, *command],
            stdin=self._slave,
            cwd=cwd,
        )

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.process.kill()
        self.process.wait()
        self.hang_up()

    @property
    def text(self) -> str:
        """Return the screen's text as of the last wait."""
        return self.emulator.text()

    def send(self, keys: bytes | str) -> None:
        self._unsent += keys.encode() if isinstance(keys, str) else keys
        self._write()

    def resize(self, width: int, height: int) -> None:
        self.emulator.resize(width, height)
        self._set_size(width, height)

    def signal(self, number: signal.Signals) -> None:
        self.process.send_signal(number)

    def hang_up(self) -> None:
        """Close the terminal, as a dropped link would."""
        if not self._hung_up:
            self._hung_up = True
            os.close(self._master)
            os.close(self._slave)

    def wait_for(self, text: str) -> None:
        self.wait_until(lambda: text in self.text, f"{text!r} on screen")

    def wait_until(self, condition: Callable[[], object], what: str = "the condition") -> None:
        """Act as the terminal until `condition` holds."""
        deadline = time.monotonic() + PATIENCE
        while not condition():
            ended = self.process.poll() is not None
            if (not self.pump() and ended and not condition()) or time.monotonic() > deadline:
                status = self.process.poll()
                raise AssertionError(f"never saw {what} (exit status {status}):\n{self.text}")

    def wait_for_exit(self) -> int:
        """Read all the program's output, and return its exit status."""
        self.wait_until(lambda: self.process.poll() is not None, "the program end")
        while self.pump(0):
            pass
        return self.process.returncode

    def pump(self, timeout: float = 0.02) -> bool:
        """Take one read of output and answer it. Return whether there was any."""
        if self._hung_up:
            time.sleep(timeout)
            return False
        writers = [self._master] if self._unsent else []
        readable, _, _ = select.select([self._master], writers, [], timeout)
        data = os.read(self._master, 65_536) if readable else b""
        self.output += data
        answers = self.emulator.feed(data)
        self.send(answers if self.answers else b"")
        return bool(data)

    def left_changed(self) -> list[str]:
        """Return each way in which the ended program has left the terminal changed."""
        changes = self.emulator.left_changed()
        if termios.tcgetattr(self._slave) != self._first_modes:
            changes.append("termios")
        if not os.get_blocking(self._slave):
            changes.append("non-blocking")
        if unread := self._unread_input():
            changes.append(f"input left for the shell: {unread!r}")
        return changes

    def _unread_input(self) -> bytes:
        modes = termios.tcgetattr(self._slave)
        # An unfinished line can be read only outside canonical mode.
        unbuffered = [*modes[:3], modes[3] & ~termios.ICANON, *modes[4:]]
        termios.tcsetattr(self._slave, termios.TCSANOW, unbuffered)
        waiting, _, _ = select.select([self._slave], [], [], 0)
        unread = os.read(self._slave, 4096) if waiting else b""
        termios.tcsetattr(self._slave, termios.TCSANOW, modes)
        return unread

    def _write(self) -> None:
        if self._unsent:
            with suppress(BlockingIOError):
                del self._unsent[: os.write(self._master, self._unsent)]

    def _set_size(self, width: int, height: int) -> None:
        fcntl.ioctl(self._master, termios.TIOCSWINSZ, struct.pack("4H", height, width, 0, 0))
