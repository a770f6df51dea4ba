"""A hosted player's terminal, which enforces the idle and CPU limits."""

import math
import time
from collections.abc import Callable

from textquest.canvas.canvas import Canvas
from textquest.input.events import Input
from textquest.remote.cpu_allowance import PlayerCpu
from textquest.remote.player.hosted_shell import HostedShell
from textquest.term.terminal import Terminal
from textquest.term.terminal_events import TerminalEvent

THROTTLE_SECONDS = 0.1  # The CPU time used is checked this often, while under the limit.
MAX_SLEEP_SECONDS = 2.0  # A longer sleep would delay a request to save and quit.


class HostedTerminal(Terminal):
    def __init__(self, shell: HostedShell, on_quit: Callable[[], None]) -> None:
        """Set up the terminal. On quitting, it calls `on_quit` while the scenes are still open."""
        limits = shell.config.limits
        super().__init__(shell.settings.display, (limits.max_window[0], limits.max_window[1]))
        self.idle = False
        self.cut_off = False  # It is true if play ended without the player's choosing.
        self.cpu = PlayerCpu()
        self._shell, self._on_quit = shell, on_quit
        self._stalled = False
        self._throttle_at = 0.0
        self._tty.keep_non_blocking()
        self.also_wake_for = lambda: [shell.server.fileno()]

    def present(self, canvas: Canvas) -> None:
        super().present(canvas)
        self._shell.note_play()

    def wait(self, timeout: float | None) -> list[Input | TerminalEvent]:
        if time.monotonic() >= self._throttle_at:
            self._throttle()
        shell, now = self._shell, time.monotonic()
        idle_at = shell.idle_at
        longest = min(idle_at, shell.redraw_at) - now
        events = super().wait(longest if timeout is None or timeout > longest else timeout)
        for event in events:
            if not isinstance(event, TerminalEvent):
                shell.last_active, idle_at = time.monotonic(), math.inf
        if now >= idle_at:
            self.idle = True
            events.append(TerminalEvent.QUIT)
        if events and TerminalEvent.QUIT in events:
            self.cut_off |= self.idle or self._tty.gone
            self._on_quit()
        # A dead link takes a minute to time out, so pause the game as soon as output stalls.
        was_stalled, self._stalled = self._stalled, self._pacer.stalled
        if self._stalled and not was_stalled and self._shell.stack[-1].real_time:
            events.append(TerminalEvent.RESUMED)
        return events

    def _throttle(self) -> None:
        """Sleep if the player's process has used more than its share of the CPU."""
        if delay := self.cpu.delay():
            time.sleep(min(delay, MAX_SLEEP_SECONDS))
        else:
            self._throttle_at = time.monotonic() + THROTTLE_SECONDS

    def _handle_signals(self, signals: set[int]) -> list[TerminalEvent]:
        notices = super()._handle_signals(signals)
        self.cut_off |= TerminalEvent.QUIT in notices
        return notices

    def _suspend(self, whole_job: bool) -> TerminalEvent:
        """Pause the game on Ctrl-Z without suspending, since there is no shell to return to."""
        return TerminalEvent.RESUMED

    def _measure(self) -> None:
        super()._measure()
        window = self._window
        columns, rows = window.largest
        if window.width > columns or window.height > rows:
            self._shell.notify(f"This server draws at most {columns} columns by {rows} rows.")
