"""A hosted player's terminal, which enforces the idle and CPU limits and feeds the spectators."""

import time
from collections.abc import Callable

from textquest.app.compositor import too_small
from textquest.canvas.canvas import Canvas
from textquest.input.events import Input
from textquest.remote.cpu_allowance import CpuAllowance
from textquest.remote.messages import ServerLimits
from textquest.remote.player.hosted_shell import HostedShell
from textquest.remote.watching.spectator_view import draw_watched_mark, public_frame
from textquest.remote.watching.spectators import Broadcast, Spectator
from textquest.term.terminal import Terminal
from textquest.term.terminal_events import TerminalEvent
from textquest.ui.scores_screen import key_label
from textquest.ui.shell import Scene

MAX_CORES = 0.5  # This covers all of a player's work except bots. Ordinary play takes a tenth.
MAX_SLEEP_SECONDS = 2.0  # A longer sleep would delay a request to save and quit.


class HostedTerminal(Terminal):
    def __init__(
        self,
        shell: HostedShell,
        limits: ServerLimits,
        broadcast: Broadcast,
        on_quit: Callable[[], None],
    ) -> None:
        """Set up the terminal. On quitting, it calls `on_quit` while the scenes are still open."""
        super().__init__(shell.settings.display, (limits.max_window[0], limits.max_window[1]))
        self.idle = False
        self.cut_off = False  # It is true if play ended without the player's choosing.
        self.last_play: Scene | None = None  # The scene may be closed.
        self._shell, self._idle_seconds = shell, limits.idle_minutes * 60
        self._broadcast, self._on_quit = broadcast, on_quit
        self._last_input = time.monotonic()
        self._stalled = False
        self._spectators: list[Spectator] = []
        self._allowance, self._cpu_time = CpuAllowance(MAX_CORES), time.process_time()
        self._jobs_time = 0.0

    def present(self, canvas: Canvas) -> None:
        stack, frame = self._shell.stack, None
        if self._spectators:
            draw_watched_mark(canvas, self._spectators, stack[-1])
            frame = public_frame([] if too_small(self.size) else stack, self.size)
        super().present(canvas)
        self._broadcast.show(frame, self._spectators)
        for scene in self._shell.stack:
            if scene.has_password:
                self.last_play = scene

    def wait(self, timeout: float | None) -> list[Input | TerminalEvent]:
        self._throttle()
        self.also_wake_for = self._descriptors  # A hosted player has no devices.
        left = max(self._last_input + self._idle_seconds - time.monotonic(), 0)
        events = super().wait(left if timeout is None else min(timeout, left))
        if not all(isinstance(event, TerminalEvent) for event in events):
            self._last_input = time.monotonic()
        elif not left:
            self.idle = True
            events.append(TerminalEvent.QUIT)
        if TerminalEvent.QUIT in events:
            self.cut_off |= self.idle or self._tty.gone
            self._on_quit()
        # A dead link takes a minute to time out, so pause the game as soon as output stalls.
        was_stalled, self._stalled = self._stalled, self._pacer.stalled
        if self._stalled and not was_stalled and self._shell.stack[-1].real_time:
            events.append(TerminalEvent.RESUMED)
        if self._update_spectators():
            events.append(TerminalEvent.RESIZED)  # This redraws the frame, with the mark.
        return events

    def exclude_cpu_time(self, used: float) -> None:
        """Exempt CPU seconds from the player's allowance, since the bots' allowance paid them."""
        self._jobs_time += used

    def _descriptors(self) -> list[int]:
        return [self._shell.server.fileno(), *self._broadcast.descriptors()]

    def _throttle(self) -> None:
        """Sleep if the player's process has used more than its share of the CPU."""
        before, self._cpu_time = self._cpu_time, time.process_time() - self._jobs_time
        if delay := self._allowance.delay(self._cpu_time - before):
            time.sleep(min(delay, MAX_SLEEP_SECONDS))

    def _update_spectators(self) -> bool:
        """Tell the player of any new spectators, and return whether the list has changed."""
        self._broadcast.clear_wakeup()
        before, self._spectators = self._spectators, self._broadcast.spectators
        if new := [spectator for spectator in self._spectators if spectator not in before]:
            who = " and ".join(f"{each.name} ({key_label(each.key)})" for each in new)
            self._shell.notify(f"{who} {'are' if new[1:] else 'is'} watching.")
        return self._spectators != before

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
