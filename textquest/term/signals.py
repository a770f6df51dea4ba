"""Receiving signals as bytes on a pipe, so that one `select` waits for both signals and keys."""

import os
import signal
from contextlib import suppress

QUIT_SIGNALS = frozenset({signal.SIGINT, signal.SIGTERM, signal.SIGQUIT, signal.SIGHUP})
CAUGHT = (*QUIT_SIGNALS, signal.SIGWINCH, signal.SIGTSTP, signal.SIGCONT)


class SignalPipe:
    """A pipe that collects signals until it is closed, so that no handler interrupts a frame."""

    def __init__(self) -> None:
        self._reader, self._writer = os.pipe()
        os.set_blocking(self._reader, False)
        os.set_blocking(self._writer, False)
        self._old_wakeup = signal.set_wakeup_fd(self._writer, warn_on_full_buffer=False)
        self._old_handlers = {number: signal.signal(number, _do_nothing) for number in CAUGHT}

    def fileno(self) -> int:
        return self._reader

    def take(self) -> set[int]:
        """Return the signals that have arrived since the last call."""
        with suppress(BlockingIOError):
            return set(os.read(self._reader, 4096))
        return set()

    def stop(self, whole_job: bool) -> None:
        """Suspend as Ctrl-Z does, and return on resuming: at once, if no shell could resume it."""
        signal.signal(signal.SIGTSTP, signal.SIG_DFL)
        os.kill(0 if whole_job else os.getpid(), signal.SIGTSTP)
        signal.signal(signal.SIGTSTP, _do_nothing)

    def close(self, hung_up: bool) -> None:
        if hung_up:  # The shell may send a second SIGHUP, and there is a game to save.
            self._old_handlers[signal.SIGHUP] = signal.SIG_IGN
        for number, handler in self._old_handlers.items():
            signal.signal(number, signal.SIG_DFL if handler is None else handler)
        signal.set_wakeup_fd(self._old_wakeup)
        os.close(self._reader)
        os.close(self._writer)


def _do_nothing(number: int, frame: object) -> None:
    """Ignore a signal. Python writes a signal's number to the pipe only if it has a handler."""
