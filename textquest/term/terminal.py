"""The player's terminal: sending frames, reading input, and restoring its modes on exit."""

import math
import os
import select
import signal
import time
from collections.abc import Callable, Iterable
from contextlib import ExitStack
from typing import Self

from textquest.canvas.appearance import TRUE_COLOUR, Appearance
from textquest.canvas.canvas import Canvas
from textquest.core.errors import TextquestError, match_name
from textquest.core.limits import LARGEST_SCREEN
from textquest.input import terminal_replies as replies
from textquest.input.decoder import Decoder
from textquest.input.events import Input, Key, Mouse, Phase
from textquest.input.repeat_timing import RepeatTiming
from textquest.input.terminfo import load_terminfo
from textquest.term import diagnostics, modes
from textquest.term.capabilities import Capabilities, guess_capabilities, look_up_capabilities
from textquest.term.character_probe import PROBE, PROBE_WINDOW, REPEATED, CharacterProbe, is_wide
from textquest.term.colour_probe import ColourReply, colour_queries, shows_true_colour
from textquest.term.display import DISPLAYS, open_display
from textquest.term.link_quality import stated_rate
from textquest.term.pacing import CURSOR_QUERY, Pacer
from textquest.term.restore import send_exit_sequence
from textquest.term.signals import QUIT_SIGNALS, SignalPipe
from textquest.term.terminal_events import TerminalEvent
from textquest.term.tty import DRAIN_WAIT, INPUT, OUTPUT, Tty
from textquest.term.window_fit import TerminalWindow

QUIT_KEYS = ("ctrl+c", "ctrl+\\")
SUSPEND_KEY = "ctrl+z"
BUSY = 0.05  # After these seconds without polling the tty, its waiting input may be old.


class Terminal:
    """The player's terminal, which must be used in a `with` block in the main thread."""

    def __init__(self, display: str = "ansi", largest: tuple[int, int] = LARGEST_SCREEN) -> None:
        self._display_name = match_name("display", display, DISPLAYS)
        self._detected = guess_capabilities()
        _check_usable(self._detected.name)
        self.chosen_colours: int | None = None  # The player's setting overrides what is detected.
        self.also_wake_for: Callable[[], list[int]] = list  # These descriptors also end `wait`.
        self._tty = Tty()
        self._window = TerminalWindow.measure(self._tty, largest)
        self.size = self._window.picture[2:]  # The width and height of the canvas to draw.
        self._decoder = Decoder(self._detected.name)
        self._pacer = Pacer(time.monotonic, stated_rate())
        self._last_polled = time.monotonic()
        self._in_our_modes = False
        self._looked_up = False
        self._probe = CharacterProbe()
        self._asked_colours = self._has_true_colour = self._has_repeated = False
        self._own_name = ""
        self._frame_waiting = self._only_answered = False
        self._synchronized = False
        self.has_kitty_keys = False
        self._wants_releases = False
        self._reports_releases = False
        self._reports_motion = False

    def __enter__(self) -> Self:
        with ExitStack() as undo:
            # This must precede curses, which takes over any signal that has no handler.
            self._signals = SignalPipe()
            undo.callback(lambda: self._signals.close(hung_up=self._tty.gone))
            self._display = open_display(self._display_name, self._detected)
            self._adapt()
            detected = self._detected
            self.appearance = Appearance(colours=detected.colours, unicode=detected.unicode)
            undo.callback(self._leave)
            self._quitting = not self._take_over()
            self._undo = undo.pop_all()
        return self

    def __exit__(self, *exception: object) -> None:
        self._undo.close()

    @property
    def capabilities(self) -> Capabilities:
        """Return what the terminal can show, reduced to what the link can carry."""
        return self._pacer.quality.level.limit(self._chosen_capabilities())

    @property
    def ready(self) -> bool:
        """Return whether the link can take a frame now. If not, `wait` returns once it can."""
        if self._pacer.wants_ping and self._in_our_modes:
            self._send_with_query()
        self._frame_waiting = bool(self._tty.backlog) or self._pacer.delay() > 0
        return not self._frame_waiting

    def present(self, canvas: Canvas) -> None:
        """Show a frame, which must not be changed afterwards."""
        if not self._in_our_modes:
            return
        if self._probe.wanted and self.appearance.unicode and min(self.size) >= PROBE_WINDOW:
            self._send_with_query(PROBE)
            self._probe.sent(self._pacer.unanswered)
            self.redraw()  # The next frame paints over the probe.
        if frame := self._display.render(self._window.add_margins(canvas), self.appearance):
            if self._synchronized:
                frame = modes.BEGIN_FRAME + frame + modes.END_FRAME
            self._send_with_query(frame)
        if not self._looked_up:
            self._tty.drain(DRAIN_WAIT)
            self._look_up()
            self._send_with_query()

    def redraw(self) -> None:
        """Draw the next frame whole, in case something else has written on the screen."""
        self._display.forget()

    def set_single_shot_key(self, name: str, timing: RepeatTiming | None) -> None:
        self._decoder.set_single_shot_key(name, timing)

    def report_releases(self, on: bool) -> None:
        """Turn reports of key releases on or off, once the terminal has said that it has them."""
        self._wants_releases = on
        on = on and self.has_kitty_keys and self._in_our_modes
        if on != self._reports_releases:
            self._reports_releases = on
            self._tty.write(modes.PUSH_KEYBOARD if on else modes.POP_KEYBOARD)

    def report_motion(self, on: bool) -> None:
        """Turn on or off the reports of mouse movement with no button down."""
        if self._in_our_modes and self._detected.mouse and on != self._reports_motion:
            self._reports_motion = on
            self._tty.write(modes.MOTION_ON if on else modes.MOTION_OFF)

    def bell(self) -> None:
        if self._in_our_modes and not self._tty.backlog:
            self._tty.write(modes.BELL)

    def wait(self, timeout: float | None) -> list[Input | TerminalEvent]:
        """Sleep until something happens or `timeout` seconds pass, and return any events."""
        end = None if timeout is None else time.monotonic() + timeout
        while True:
            # The answer to a frame is no reason to wake the caller, unless another frame waits.
            self._only_answered, frame_waiting = False, self._frame_waiting
            events = self._wait_once(None if end is None else end - time.monotonic())
            if events or frame_waiting or not self._only_answered:
                return events

    def _wait_once(self, timeout: float | None) -> list[Input | TerminalEvent]:
        tty = self._tty
        if self._quitting or tty.gone:
            return [TerminalEvent.QUIT]
        writers = [OUTPUT] if tty.backlog else []
        signals = self._signals.fileno()
        readers = [INPUT, signals, *self.also_wake_for()]
        timed = time.monotonic() - self._last_polled < BUSY or not tty.has_input()
        readable, writable, _ = select.select(readers, writers, [], self._limit_timeout(timeout))
        now = self._last_polled = time.monotonic()
        events: list[Input | TerminalEvent] = []
        if signals in readable:  # They come first: after a stop, the tty may not be ours to read.
            events += self._handle_signals(self._signals.take())
            if TerminalEvent.QUIT in events:
                return events
            now = time.monotonic()
        if writable and tty.backlog:
            tty.write()
        if INPUT in readable:
            decoded = self._decoder.feed(tty.read(), now)
            self._only_answered = len(readable) == 1 and [*map(type, decoded)] == [
                replies.CursorReport
            ]
            events += self._dispatch(decoded, timed)
        if self._decoder.deadline is not None:
            events += self._dispatch(self._decoder.flush(time.monotonic()))
        return [*events, TerminalEvent.QUIT] if tty.gone else events

    def describe(self) -> list[tuple[str, str]]:
        """Return labelled facts about the terminal. More are known after `wait` gets replies."""
        self._look_up()
        capabilities = self._chosen_capabilities()
        return [
            ("Terminal", capabilities.name + (f", on {self._own_name}" if self._own_name else "")),
            ("Window", f"{self._window.width} columns by {self._window.height} rows"),
            ("Display", self._display_name),
            *diagnostics.describe_terminal(capabilities, self._synchronized, self.has_kitty_keys),
            *diagnostics.describe_link(self._pacer),
        ]

    def _chosen_capabilities(self) -> Capabilities:
        if self.chosen_colours is None:
            return self._detected
        return self._detected._replace(colours=min(self.chosen_colours, self._display.most_colours))

    def _limit_timeout(self, timeout: float | None) -> float | None:
        """Return `timeout`, shortened if the input decoder or the next frame is due sooner."""
        wait = math.inf if timeout is None else timeout
        if (deadline := self._decoder.deadline) is not None:
            wait = min(wait, deadline - time.monotonic())
        if self._frame_waiting and not self._tty.backlog:
            delay = self._pacer.delay()
            wait, self._frame_waiting = min(wait, delay), delay > 0
        return None if wait == math.inf else max(0.0, wait)

    def _handle_signals(self, signals: set[int]) -> list[TerminalEvent]:
        if signals & QUIT_SIGNALS:
            return [TerminalEvent.QUIT]
        if signal.SIGTSTP in signals:
            return [self._suspend(whole_job=False)]
        if signal.SIGCONT in signals:  # After a SIGSTOP, a shell may have changed the tty.
            return [self._resume()]
        if signal.SIGWINCH in signals:
            self._measure()
            return [TerminalEvent.RESIZED]
        return []

    def _dispatch(
        self, decoded: Iterable[Input | replies.Reply], timed: bool = True
    ) -> list[Input | TerminalEvent]:
        """Handle the terminal's replies and the quit and suspend keys, and return other events."""
        events: list[Input | TerminalEvent] = []
        suspend = False
        for event in decoded:
            match event:
                case Key() if event.name != SUSPEND_KEY and event.name not in QUIT_KEYS:
                    events.append(event)
                case Key(phase=Phase.RELEASE):
                    pass
                case Key() if event.name == SUSPEND_KEY:
                    suspend = True
                case Key():
                    events.append(TerminalEvent.QUIT)
                case replies.CursorReport():
                    events += self._check_characters(event) + self._record_answer(timed)
                case replies.ModeReport(mode, supported):
                    self._synchronized |= mode == modes.SYNCHRONIZED_OUTPUT and supported
                case replies.DeviceReport(kind):
                    if kind == modes.GNU_SCREEN and self._detected.mouse:
                        self._detected = self._detected._replace(mouse=False)
                        self._tty.write(modes.MOUSE_OFF)
                    events += self._check_colours(event)
                case replies.StyleReport():
                    events += self._check_colours(event)
                case replies.VersionReport(name):
                    self._own_name = name
                    events += self._check_colours(event)
                case replies.KeyboardReport():
                    self.has_kitty_keys = True
                    load_terminfo(self._detected.name)  # Or the first Shift in play would wait.
                    self.report_releases(self._wants_releases)
                case Mouse():
                    events += filter(None, [self._window.to_picture(event)])
                case _:
                    events.append(event)
        if suspend and TerminalEvent.QUIT not in events:
            events.append(self._suspend(whole_job=self._tty.foreground_job() == os.getpgrp()))
        return events

    def _check_characters(self, report: replies.CursorReport) -> list[TerminalEvent]:
        if (column := self._probe.column(report)) == REPEATED:
            self._has_repeated = True
            self._adapt()
        if column is None or not is_wide(column):
            return []
        self._detected = self._detected._replace(wide_ambiguous=True)
        self.redraw()
        return [TerminalEvent.REMEASURED]

    def _check_colours(self, reply: ColourReply) -> list[TerminalEvent]:
        before = self.capabilities
        if self._asked_colours and shows_true_colour(reply):
            self._has_true_colour = True
            self._adapt()
        return [] if self.capabilities == before else [TerminalEvent.REMEASURED]

    def _record_answer(self, timed: bool) -> list[TerminalEvent]:
        pacer = self._pacer
        before = pacer.quality.level
        pacer.answered(timed)
        self._decoder.link_delay = pacer.round_trip or 0.0
        after = pacer.quality.level
        if after is before or self.capabilities == before.limit(self._chosen_capabilities()):
            return []
        return [TerminalEvent.PLAINER if after.rate < before.rate else TerminalEvent.RICHER]

    def _send_with_query(self, output: bytes = b"") -> None:
        """Send `output` and a cursor query, whose answer shows that the output has arrived."""
        self._tty.write(output + CURSOR_QUERY)
        self._pacer.sent(len(output) + len(CURSOR_QUERY))

    def _look_up(self) -> None:
        if not self._looked_up:
            self._looked_up = True
            self._detected = look_up_capabilities(self._detected)
            self._adapt()

    def _measure(self) -> None:
        self._window = TerminalWindow.measure(self._tty, self._window.largest)
        self.size = self._window.picture[2:]
        self._pacer.quality.set_picture_size(*self.size)
        self._adapt()
        self._display.forget()

    def _adapt(self) -> None:
        colours = TRUE_COLOUR if self._has_true_colour else self._detected.colours
        self._detected = self._detected._replace(colours=min(colours, self._display.most_colours))
        # Shifting a row brings in whatever lies past the right edge, so that edge must be known.
        shift_rows = self._detected.shift_rows and self._window.exact
        repeats = self._detected.repeats and self._has_repeated
        self._display.adapt(self._detected._replace(shift_rows=shift_rows, repeats=repeats))

    def _take_over(self) -> bool:
        """Switch the terminal to the game's modes. Return False if told to quit while waiting."""
        while not self._tty.make_raw():
            if self._signals.take() & QUIT_SIGNALS:
                return False
        self._measure()
        self._pacer.forget()
        self._probe.lost()
        # The keyboard flags are a stack, so any that we left on it come off first.
        pop = modes.POP_KEYBOARD if self._reports_releases else b""
        self._in_our_modes, self._reports_releases, self._reports_motion = True, False, False
        mouse = modes.MOUSE_ON if self._detected.mouse else b""
        colours = colour_queries(self._detected)
        if colours:
            self._asked_colours = True
            self._decoder.expect_strings(time.monotonic())
        which = modes.DEVICE_QUERY if colours or self._detected.multiplexed else b""
        self._send_with_query(pop + modes.ENTER + mouse + modes.QUERIES + colours + which)
        self.report_releases(self._wants_releases)
        return True

    def _suspend(self, whole_job: bool) -> TerminalEvent:
        self._leave()
        self._signals.stop(whole_job)
        return self._resume()

    def _resume(self) -> TerminalEvent:
        self._quitting = bool(self._signals.take() & QUIT_SIGNALS) or not self._take_over()
        return TerminalEvent.QUIT if self._quitting or self._tty.gone else TerminalEvent.RESUMED

    def _leave(self) -> None:
        try:
            if self._in_our_modes:
                sequence = modes.POP_KEYBOARD if self._reports_releases else b""
                sequence += (modes.CLEAR if self._detected.multiplexed else b"") + modes.LEAVE
                self._in_our_modes = self._reports_releases = False
                send_exit_sequence(sequence, self._tty, self._decoder, self._pacer)
        finally:
            self._tty.restore()


def _check_usable(term: str) -> None:
    for descriptor, stream in ((INPUT, "input"), (OUTPUT, "output")):
        if not os.isatty(descriptor):
            raise TextquestError(
                f"this needs a terminal, but standard {stream} is not one; "
                "run it without a pipe or redirection, and over SSH use `ssh -t`. "
                "To play in lines of text instead, use `textquest --words`"
            )
    if term == "dumb":
        raise TextquestError(
            "this needs a terminal that can move its cursor, but TERM is 'dumb'; "
            "if yours can, set TERM=xterm-256color"
        )
