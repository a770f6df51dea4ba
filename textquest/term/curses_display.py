"""The second display, built on the standard library's curses. Benchmarks use it as a baseline."""

import curses
import locale
import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from io import FileIO
from itertools import groupby

from textquest.canvas.appearance import Appearance
from textquest.canvas.canvas import Canvas
from textquest.canvas.cell import Cell
from textquest.core.errors import TextquestError
from textquest.core.lazy_dict import LazyDict
from textquest.input.terminfo import DEFAULT_TERM, fallback_term
from textquest.term.capabilities import Capabilities
from textquest.term.colour_pairs import ColourPairs, Pair

STDOUT, STDERR = 1, 2
FRESH_START = b"\x1b[?7h\x1b[m"  # This sets the state that curses assumes a terminal is in.


class CursesDisplay:
    """A curses display. curses has one screen for each process, so only the newest one works.

    By default curses would write to the tty itself, and block there. Its output is captured in a
    file instead, so that a frame is counted, paced and sent just as the ANSI display's is.
    """

    def __init__(self, capabilities: Capabilities) -> None:
        self._capture_file = _open_capture_file()
        if capabilities.unicode:
            _use_utf8()
        # With no tty on either stream, curses can't change the modes of ours.
        with self._capturing(STDOUT), self._capturing(STDERR):
            self._window = _start_curses(capabilities.name)
        self._take_captured()
        colours = curses.COLORS if curses.has_colors() else 0
        self.most_colours = next(step for step in (256, 16, 8, 0) if colours >= step)
        self._appearance = Appearance()
        self._texts = LazyDict(self._appearance.text)
        self._attributes = LazyDict(self._attribute)
        self._pairs = ColourPairs(self._pairs_on_screen, self._attributes.clear)
        self._canvas = Canvas(0, 0)
        self._lost = True

    def adapt(self, capabilities: Capabilities) -> None:
        """Ignore new capabilities, since curses reads the terminal's description for itself."""

    def forget(self) -> None:
        self._lost = True

    def render(self, canvas: Canvas, appearance: Appearance) -> bytes:
        shown, self._canvas = self._canvas, canvas
        appearance = appearance._replace(colours=min(appearance.colours, self.most_colours))
        lost = self._lost or (shown.width, shown.height) != (canvas.width, canvas.height)
        if not lost and appearance == self._appearance and shown.rows == canvas.rows:
            return b""
        whole = lost or appearance != self._appearance or self._pairs.exhausted
        if whole:
            self._appearance, self._texts = appearance, LazyDict(appearance.text)
            self._attributes.clear()
            self._pairs.exhausted = self._lost = False
        with self._capturing(STDOUT):
            if lost:
                curses.resize_term(canvas.height, canvas.width)
                # curses stops at the last cell of a window, and drops any accents that follow it.
                # So the window has a spare row, below the screen.
                self._window.resize(canvas.height + 1, canvas.width)
                self._window.clear()
            for y, row in enumerate(canvas.rows):
                if whole or row != shown.rows[y]:
                    self._draw_row(y, row, wide=y in canvas.wide_rows or y in shown.wide_rows)
            self._window.refresh()
        return (FRESH_START if lost else b"") + self._take_captured()

    def _draw_row(self, y: int, row: list[Cell], wide: bool) -> None:
        window, text_of, attribute_of = self._window, self._texts, self._attributes
        window.move(y, 0)
        # Text that curses measures as wider than we do may overflow the window.
        with suppress(curses.error):
            if wide:
                window.clrtoeol()
                for x, cell in enumerate(row):  # curses may measure a width differently.
                    if text_of[cell]:
                        window.addstr(y, x, text_of[cell], attribute_of[cell])
            else:
                for attribute, run in groupby(row, attribute_of.__getitem__):
                    window.addstr("".join(map(text_of.__getitem__, run)), attribute)

    def _attribute(self, cell: Cell) -> int:
        _, _, bold, reverse = self._appearance.attributes(cell)
        pair = self._pair(cell)
        colour = self._pairs.attribute(pair) if pair else 0
        return colour | (curses.A_BOLD if bold else 0) | (curses.A_REVERSE if reverse else 0)

    def _pair(self, cell: Cell) -> Pair | None:
        fg, bg, _, _ = self._appearance.attributes(cell)
        return (fg, bg) if isinstance(fg, int) and isinstance(bg, int) else None

    def _pairs_on_screen(self) -> Iterator[Pair]:
        return filter(None, map(self._pair, set().union(*self._canvas.rows)))

    @contextmanager
    def _capturing(self, descriptor: int) -> Iterator[None]:
        original = os.dup(descriptor)
        os.dup2(self._capture_file.fileno(), descriptor)
        try:
            yield
        finally:
            os.dup2(original, descriptor)
            os.close(original)

    def _take_captured(self) -> bytes:
        length = self._capture_file.tell()
        self._capture_file.seek(0)
        return os.pread(self._capture_file.fileno(), length, 0)


def _open_capture_file() -> FileIO:
    """Open a nameless file, in memory where the system allows, so that a full disk does no harm."""
    if hasattr(os, "memfd_create"):
        return FileIO(os.memfd_create("curses"), "r+")
    with tempfile.TemporaryFile() as file:
        return FileIO(os.dup(file.fileno()), "r+")


def _use_utf8() -> None:
    """Set a UTF-8 locale for curses, since the one that the player named may not be installed."""
    for name in ("", "C.UTF-8", "en_US.UTF-8"):
        with suppress(locale.Error):
            locale.setlocale(locale.LC_CTYPE, name)
        if locale.nl_langinfo(locale.CODESET) == "UTF-8":
            return


def _start_curses(term: str) -> curses.window:
    name = _known_name(term)
    before = dict(os.environ)
    # initscr takes these from the environment alone. The real size comes with the first frame.
    os.environ.update(TERM=name, LINES="24", COLUMNS="80", NCURSES_NO_PADDING="1")
    try:
        window = curses.initscr()
    finally:
        os.environ.clear()
        os.environ.update(before)
    with suppress(curses.error):  # Not every terminal has colours, or default ones.
        curses.start_color()
        curses.use_default_colors()
    curses.typeahead(-1)  # Otherwise a waiting key would cut a frame short.
    window.idlok(True)
    window.idcok(True)
    window.leaveok(True)
    window.refresh()
    return window


def _known_name(term: str) -> str:
    """Return the nearest terminal name that curses has a description of."""
    # A direct-colour description takes RGB where we give palette indexes.
    # The name with most colours comes first, since the appearance decides how many are used.
    indexed = term.replace("-direct", "-256color")
    for name in (f"{term}-256color", indexed, fallback_term(term), DEFAULT_TERM):
        with suppress(curses.error):
            curses.setupterm(name, STDOUT)
            return name
    raise TextquestError(
        f"curses has no description of the terminal {term!r}, nor of {DEFAULT_TERM}; "
        "install the terminfo database, or use the ansi display"
    )
