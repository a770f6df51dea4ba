"""The player's terminal: frames go out, input comes in, and it is left as it was found."""

import os
import select
import signal
import time
from collections.abc import Callable, Iterable
from contextlib import ExitStack
from typing import Self

from textquest.canvas.canvas import Canvas
from textquest.canvas.look import Look
from textquest.core.errors import TextquestError, pick
from textquest.input.decoder import Decoder
from textquest.input.events import Input, Key, Mouse, Phase
from textquest.input.replies import CursorReport, KeyboardReport, ModeReport, Reply
from textquest.term import facts, modes
from textquest.term.capabilities import guess, look_up
from textquest.term.display import DISPLAYS, open_display
from textquest.term.notices import Notice
from textquest.term.pacing import QUESTION, Pacer
from textquest.term.signals import ENDING, Signals
from textquest.term.tty import INPUT, OUTPUT, Tty
from textquest.term.window import Window

QUIT_KEYS = ("ctrl+c", "ctrl+\\")
SUSPEND_KEY = "ctrl+z"
DRAIN_WAIT = 0.25  # Seconds to wait for a terminal to take our output, when we must wait at all.
ANSWER_WAIT = 0.3  # And for each answer that is due, beyond the time that the link takes,
LONGEST_FAREWELL = 2.0  # but no longer than this for all of them.


class Terminal:
    """Use it in a `with` block, in the main thread."""

    def __init__(self, display: str = "ansi") -> None:
        self._display_name = pick("display", display, DISPLAYS)
        self.capabilities = guess()
        _check_usable(self.capabilities.name)
        self.look = Look(colours=self.capabilities.colours, unicode=self.capabilities.unicode)
        self.also_wake_for: Callable[[], list[int]] = list  # Descriptors that others will read.
        self._tty = Tty()
        self._window = Window.of(self._tty)
        self._decoder = Decoder(self.capabilities.name)
        self._pacer = Pacer(time.monotonic)
        self._in_our_modes = False
        self._looked_up = False
        self._frame_waiting = False
        self._synchronized = False
        self._has_kitty_keys = False
        self._wants_releases = False
        self._reports_releases = False
        self._reports_motion = False

    def __enter__(self) -> Self:
        with ExitStack() as undo:
            # Before curses starts, which takes over any signal that nobody has.
            self._signals = Signals()
            undo.callback(lambda: self._signals.close(hung_up=self._tty.gone))
            self._display = open_display(self._display_name, self.capabilities)
            self._adapt()
            self.look = self.look._replace(colours=self.capabilities.colours)
            undo.callback(self._leave)
            self._quitting = not self._take_over()
            self._undo = undo.pop_all()
        return self

    def __exit__(self, *exception: object) -> None:
        self._undo.close()

    @property
    def size(self) -> tuple[int, int]:
        """The size of canvas to draw."""
        return self._window.picture[2:]

    @property
    def ready(self) -> bool:
        """Whether the link can take a frame now. If not, `wait` returns as soon as it can."""
        if self._pacer.wants_sounding and self._in_our_modes:
            self._ask()
        self._frame_waiting = bool(self._tty.backlog) or self._pacer.delay() > 0
        return not self._frame_waiting

    def present(self, canvas: Canvas) -> None:
        """Show a frame, which must not be changed afterwards."""
        if not self._in_our_modes:
            return
        if frame := self._display.render(self._window.filled_with(canvas), self.look):
            self._ask(modes.BEGIN_FRAME + frame + modes.END_FRAME if self._synchronized else frame)
        if not self._looked_up:
            self._tty.drain(DRAIN_WAIT)
            self._look_up()
            self._pacer.stop_timing()
            self._ask()

    def redraw(self) -> None:
        """Draw the next frame whole, in case something else has written on the screen."""
        self._display.forget()

    def report_releases(self, on: bool) -> None:
        """Ask for key releases, or stop. Nothing is sent until the terminal says it has them."""
        self._wants_releases = on
        on = on and self._has_kitty_keys and self._in_our_modes
        if on != self._reports_releases:
            self._reports_releases = on
            self._tty.write(modes.PUSH_KEYBOARD if on else modes.POP_KEYBOARD)

    def report_motion(self, on: bool) -> None:
        """Ask for the mouse's moves with no button down, or stop."""
        if self._in_our_modes and on != self._reports_motion:
            self._reports_motion = on
            self._tty.write(modes.MOTION_ON if on else modes.MOTION_OFF)

    def bell(self) -> None:
        if self._in_our_modes and not self._tty.backlog:
            self._tty.write(modes.BELL)

    def wait(self, timeout: float | None) -> list[Input | Notice]:
        """Sleep until something happens or `timeout` seconds pass. The list may be empty."""
        tty = self._tty
        if self._quitting or tty.gone:
            return [Notice.QUIT]
        writers = [OUTPUT] if tty.backlog else []
        readers = [INPUT, self._signals.fileno(), *self.also_wake_for()]
        readable, writable, _ = select.select(readers, writers, [], self._soonest(timeout))
        # Signals come first: after a stop, the terminal may not be ours to read.
        events: list[Input | Notice] = [*self._heed(self._signals.take())]
        if Notice.QUIT in events:
            return events
        if writable and tty.backlog:
            tty.write()
        if INPUT in readable:
            events += self._sort(self._decoder.feed(tty.read(), time.monotonic()))
        events += self._sort(self._decoder.flush(time.monotonic()))
        return [*events, Notice.QUIT] if tty.gone else events

    def facts(self) -> list[tuple[str, str]]:
        """What is known of the terminal. It grows as `wait` hears the terminal's answers."""
        self._look_up()
        return [
            ("Terminal", self.capabilities.name),
            ("Window", f"{self._window.width} columns by {self._window.height} rows"),
            ("Display", self._display_name),
            *facts.about_drawing(self.capabilities, self._synchronized),
            *facts.about_keys(self._has_kitty_keys),
            *facts.about_link(self._pacer),
        ]

    def _soonest(self, timeout: float | None) -> float | None:
        """`timeout`, cut short by any deadline of our own."""
        waits = [] if timeout is None else [timeout]
        if self._decoder.deadline is not None:
            waits.append(self._decoder.deadline - time.monotonic())
        if self._frame_waiting and not self._tty.backlog:
            waits.append(self._pacer.delay())
            self._frame_waiting = waits[-1] > 0
        return max(0.0, min(waits)) if waits else None

    def _heed(self, signals: set[int]) -> list[Notice]:
        if signals & ENDING:
            return [Notice.QUIT]
        if signal.SIGTSTP in signals:
            return [self._suspend(whole_job=False)]
        if signal.SIGCONT in signals:  # We were stopped unawares, and a shell may have had the tty.
            return [self._resume()]
        if signal.SIGWINCH in signals:
            self._measure()
            return [Notice.RESIZED]
        return []

    def _sort(self, decoded: Iterable[Input | Reply]) -> list[Input | Notice]:
        """Act on what is meant for us, and pass on the rest."""
        events: list[Input | Notice] = []
        suspend = False
        for event in decoded:
            match event:
                case CursorReport() | ModeReport() | KeyboardReport():
                    self._note(event)
                case Key(name, _, Phase.RELEASE) if name in (*QUIT_KEYS, SUSPEND_KEY):
                    pass
                case Key(name) if name in QUIT_KEYS:
                    events.append(Notice.QUIT)
                case Key(name) if name == SUSPEND_KEY:
                    suspend = True
                case Mouse():
                    events += filter(None, [self._window.locate(event)])
                case _:
                    events.append(event)
        if suspend and Notice.QUIT not in events:
            events.append(self._suspend(whole_job=self._tty.foreground_job() == os.getpgrp()))
        return events

    def _note(self, reply: Reply) -> None:
        match reply:
            case CursorReport():
                self._pacer.answered()
                self._decoder.link_delay = self._pacer.round_trip or 0.0
            case ModeReport(modes.SYNCHRONIZED_OUTPUT, supported):
                self._synchronized = supported
            case KeyboardReport():
                self._has_kitty_keys = True
                self.report_releases(self._wants_releases)

    def _ask(self, output: bytes = b"") -> None:
        """Send `output`, with the question whose answer shows that it has arrived."""
        self._tty.write(output + QUESTION)
        self._pacer.sent(len(output) + len(QUESTION))

    def _look_up(self) -> None:
        if not self._looked_up:
            self._looked_up = True
            self.capabilities = look_up(self.capabilities)
            self._adapt()

    def _measure(self) -> None:
        self._window = Window.of(self._tty)
        self._adapt()
        self._display.forget()

    def _adapt(self) -> None:
        colours = min(self.capabilities.colours, self._display.most_colours)
        self.capabilities = self.capabilities._replace(colours=colours)
        # Sliding a row brings in whatever lies past our right edge, so we must know where that is.
        slide = self.capabilities.slide and self._window.exact
        self._display.adapt(self.capabilities._replace(slide=slide))

    def _take_over(self) -> bool:
        """Put the terminal in our modes, unless told to quit while waiting for it."""
        while not self._tty.make_raw():
            if self._signals.take() & ENDING:
                return False
        self._measure()
        self._pacer.forget()
        # The keyboard flags are a stack, so any that we left on it come off first.
        pop = modes.POP_KEYBOARD if self._reports_releases else b""
        self._in_our_modes, self._reports_releases, self._reports_motion = True, False, False
        self._ask(pop + modes.ENTER + modes.QUERIES)
        self.report_releases(self._wants_releases)
        return True

    def _suspend(self, whole_job: bool) -> Notice:
        self._leave()
        self._signals.stop(whole_job)
        return self._resume()

    def _resume(self) -> Notice:
        self._quitting = bool(self._signals.take() & ENDING) or not self._take_over()
        return Notice.QUIT if self._quitting or self._tty.gone else Notice.RESUMED

    def _leave(self) -> None:
        try:
            if self._in_our_modes:
                self._say_farewell()
        finally:
            self._tty.restore()

    def _say_farewell(self) -> None:
        """Undo our modes, and swallow what the terminal sends meanwhile, or the shell gets it."""
        tty = self._tty
        farewell = (modes.POP_KEYBOARD if self._reports_releases else b"") + modes.LEAVE
        self._in_our_modes = self._reports_releases = False
        if not tty.drain(DRAIN_WAIT):
            tty.discard_output()
            farewell = modes.BREAK_OFF + farewell
        if tty.in_background():
            tty.write(farewell)
        else:
            self._ask(farewell)
            if tty.drain(DRAIN_WAIT):
                self._hear_answers()

    def _hear_answers(self) -> None:
        """Read until every question is answered, or it seems that none will be. Keys are lost."""
        tty, pacer = self._tty, self._pacer
        last = time.monotonic() + LONGEST_FAREWELL
        while pacer.unanswered and not tty.gone:
            # A terminal that has been answering is given longer: a slow link may hold a big frame.
            patience = ANSWER_WAIT * (2 if pacer.answering else 1) + 2 * (pacer.round_trip or 0)
            left = min(patience, last - time.monotonic())
            if left <= 0 or not select.select([INPUT], [], [], left)[0]:
                return
            for event in self._decoder.feed(tty.read(), time.monotonic()):
                if isinstance(event, Reply):
                    self._note(event)


def _check_usable(term: str) -> None:
    for descriptor, stream in ((INPUT, "input"), (OUTPUT, "output")):
        if not os.isatty(descriptor):
            raise TextquestError(
                f"this needs a terminal, but standard {stream} is not one; "
                "run it without a pipe or redirection, and over SSH use `ssh -t`"
            )
    if term == "dumb":
        raise TextquestError(
            "this needs a terminal that can move its cursor, but TERM is 'dumb'; "
            "if yours can, set TERM=xterm-256color"
        )
