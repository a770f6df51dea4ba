"""The tty itself: raw mode, its size, and reads and writes that never block or raise."""

import errno
import os
import select
import termios
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Any, TypeVar

INPUT, OUTPUT = 0, 1
READ_SIZE = 65_536
DRAIN_WAIT = 0.25  # These are the most seconds to wait for a terminal to accept output.

A = TypeVar("A")
R = TypeVar("R")


class Tty:
    def __init__(self) -> None:
        self.gone = False
        self.backlog = bytearray()  # Output that the terminal has not yet accepted.
        self._cooked: list[Any] | None = None
        self._shared = True

    def keep_non_blocking(self) -> None:
        """Save some system calls on a tty that no other program will use."""
        os.set_blocking(INPUT, False)
        os.set_blocking(OUTPUT, False)
        self._shared = False

    def make_raw(self) -> bool:
        """Turn off echo, signals, flow control and all translation.

        In a background job, this stops the process until the next signal, and then returns False.
        """
        try:
            if self.in_background():  # Wait, or another program's modes would be saved.
                termios.tcdrain(INPUT)
            self._cooked = self._cooked or termios.tcgetattr(INPUT)
            termios.tcsetattr(INPUT, termios.TCSANOW, _raw(self._cooked))
        except termios.error as error:
            if error.args[0] == errno.EINTR:
                return False
            self.gone = True
        return True

    def restore(self) -> None:
        """Restore the tty's modes, and drop unread input so that the shell doesn't get it."""
        cooked, self._cooked = self._cooked, None
        if cooked and not self.in_background():
            with suppress(termios.error):
                termios.tcflush(INPUT, termios.TCIFLUSH)
                termios.tcsetattr(INPUT, termios.TCSANOW, cooked)

    def in_background(self) -> bool:
        """Return whether another job has the terminal, so that using it would stop this process."""
        return self.foreground_job() not in (None, os.getpgrp())

    def foreground_job(self) -> int | None:
        """Return the foreground process group, or None if the tty has no job control over us."""
        with suppress(OSError):
            return os.tcgetpgrp(INPUT)
        return None

    def size(self) -> tuple[int, int] | None:
        """Return the tty's columns and rows, or None if its size has not been set."""
        with suppress(OSError):
            columns, rows = os.get_terminal_size(OUTPUT)
            if columns and rows:
                return columns, rows
        return None

    def has_input(self) -> bool:
        return bool(select.select([INPUT], [], [], 0)[0])

    def read(self) -> bytes:
        try:
            data = self._without_blocking(os.read, INPUT, READ_SIZE)
        except BlockingIOError:
            return b""
        except OSError:
            data = b""
        self.gone = self.gone or not data
        return data

    def write(self, data: bytes = b"") -> None:
        """Send as much of the backlog and `data` as the terminal will take now."""
        self.backlog += data
        try:
            del self.backlog[: self._without_blocking(os.write, OUTPUT, self.backlog)]
        except BlockingIOError:
            pass
        except OSError:
            self.gone = True
            self.backlog.clear()

    def drain(self, seconds: float) -> bool:
        """Wait at most `seconds` for the backlog to be written, and return whether it was."""
        deadline = time.monotonic() + seconds
        while self.backlog and (left := deadline - time.monotonic()) > 0:
            select.select([], [OUTPUT], [], left)
            self.write()
        return not self.backlog

    def discard_output(self) -> None:
        self.backlog.clear()
        if not self.in_background():
            with suppress(termios.error):
                termios.tcflush(OUTPUT, termios.TCOFLUSH)

    def _without_blocking(self, call: Callable[[int, A], R], descriptor: int, argument: A) -> R:
        """Make a descriptor non-blocking for one call: a shell shares the flag, even if we die."""
        if not (self._shared and os.get_blocking(descriptor)):
            return call(descriptor, argument)
        os.set_blocking(descriptor, False)
        try:
            return call(descriptor, argument)
        finally:
            os.set_blocking(descriptor, True)


def _raw(cooked: list[Any]) -> list[Any]:
    inputs, outputs, control, local, input_speed, output_speed, characters = cooked
    inputs &= ~(termios.IXON | termios.ICRNL | termios.INLCR | termios.IGNCR)
    inputs &= ~(termios.BRKINT | termios.ISTRIP | termios.PARMRK)
    outputs &= ~termios.OPOST
    local &= ~(termios.ECHO | termios.ICANON | termios.ISIG | termios.IEXTEN)
    characters = list(characters)
    characters[termios.VMIN], characters[termios.VTIME] = 1, 0
    return [inputs, outputs, control, local, input_speed, output_speed, characters]
