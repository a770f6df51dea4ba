"""Detecting that the surrounding tmux or GNU screen has been detached, which neither reports."""

import contextlib
import os
import threading
import time

POLL_SECONDS = 1.0


class DetachWatcher:
    """A poller that asks the multiplexer in a thread, only while `just_detached` is called."""

    def __init__(self) -> None:
        self._command = _status_command()
        self.active = bool(self._command)  # It is false outside a multiplexer.
        self._asking: threading.Thread | None = None
        self._asked_at = -POLL_SECONDS
        self._attached = self._detached = False

    def just_detached(self) -> bool:
        """Return True once each time that the multiplexer's last client detaches."""
        now = time.monotonic()
        due = now - self._asked_at >= POLL_SECONDS
        if due and not (self._asking and self._asking.is_alive()):
            self._asked_at, self._asking = now, threading.Thread(target=self._poll, daemon=True)
            self._asking.start()
        if detached := self._detached:
            self._detached = False
        return detached

    def _poll(self) -> None:
        import subprocess

        with contextlib.suppress(OSError):
            answer = subprocess.run(self._command, stdin=subprocess.DEVNULL, capture_output=True)
            attached = b"attached)" in answer.stdout.lower()
            # A session that was never attached is being driven by a script.
            self._detached |= self._attached and not attached
            self._attached = attached


def _status_command() -> list[str]:
    """Return a command that prints "(attached)" if a client is attached, or [] if none applies."""
    if pane := os.environ.get("TMUX_PANE"):
        return ["tmux", "display-message", "-p", "-t", pane, "#{?session_attached,(attached),}"]
    if session := os.environ.get("STY"):
        return ["screen", "-ls", session]
    return []
