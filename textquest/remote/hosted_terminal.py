"""A hosted player's terminal, which can't be suspended, and notices when nobody is there."""

import time
from collections.abc import Callable
from typing import Any

from textquest.arcade.play import Play
from textquest.canvas.canvas import Canvas
from textquest.input.events import Input
from textquest.remote.gallery import Broadcast
from textquest.remote.terms import Limits
from textquest.term.notices import Notice
from textquest.term.terminal import Terminal
from textquest.ui.shell import Shell


class HostedTerminal(Terminal):
    def __init__(
        self, shell: Shell, limits: Limits, broadcast: Broadcast, on_quit: Callable[[], None]
    ) -> None:
        """`on_quit` is called while the scenes are still open."""
        super().__init__(shell.settings.display, (limits.columns, limits.rows))
        self.idle = False
        self.cut_off = False  # Play ended, and not by the player's choice.
        self.last_play: Play[Any] | None = None  # It may have been left since.
        self._shell, self._limits = shell, limits
        self._broadcast, self._on_quit = broadcast, on_quit
        self._last_input = time.monotonic()
        self._stalled = False
        self._audience = 0

    def present(self, canvas: Canvas) -> None:
        super().present(canvas)
        self._broadcast.show(canvas)
        for scene in self._shell.stack:
            if isinstance(scene, Play):
                self.last_play = scene

    def wait(self, timeout: float | None) -> list[Input | Notice]:
        left = max(self._last_input + self._limits.idle_seconds - time.monotonic(), 0)
        events = super().wait(left if timeout is None else min(timeout, left))
        if not all(isinstance(event, Notice) for event in events):
            self._last_input = time.monotonic()
        elif not left:
            self.idle = True
            events.append(Notice.QUIT)
        if Notice.QUIT in events:
            self.cut_off |= self.idle or self._tty.gone
            self._on_quit()
        # A link that dies in silence takes a minute to be given up, and monsters don't wait.
        was_stalled, self._stalled = self._stalled, self._pacer.stalled
        if self._stalled and not was_stalled and self._shell.stack[-1].real_time:
            events.append(Notice.RESUMED)
        self._announce_watchers()
        return events

    def _announce_watchers(self) -> None:
        before, self._audience = self._audience, self._broadcast.audience
        if self._audience > before:
            who = "Someone is" if self._audience == 1 else f"{self._audience} people are"
            self._shell.say(f"{who} watching.")

    def _heed(self, signals: set[int]) -> list[Notice]:
        notices = super()._heed(signals)
        self.cut_off |= Notice.QUIT in notices
        return notices

    def _suspend(self, whole_job: bool) -> Notice:
        """There is no shell to go back to, so Ctrl-Z only pauses."""
        return Notice.RESUMED

    def _measure(self) -> None:
        super()._measure()
        window = self._window
        columns, rows = window.largest
        if window.width > columns or window.height > rows:
            self._shell.say(f"This server draws at most {columns} columns by {rows} rows.")
