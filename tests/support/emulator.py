"""A terminal in memory: pyte, with what it lacks, and a way to compare it with a canvas."""

import codecs
import re
import unicodedata
from functools import cache
from itertools import repeat
from typing import ClassVar

import pyte
from pyte import graphics
from pyte.modes import IRM

from textquest.canvas.appearance import Appearance, TerminalColour
from textquest.canvas.canvas import Canvas

# pyte misreads these, so they are taken out before it sees them.
KEYBOARD_OR_QUERY = re.compile(r"(\x1b\[(?:[<>?]\d*u|\?\d+\$p|>[cq])|\x1bP\$qm\x1b\\)")
UNFINISHED = re.compile(r"\x1b(?:\[[ -?]*|P[$qm]*\x1b?)?\Z")
NARROW = re.compile("[ -~·\u2500-\u259f]+")
STYLE, VERSION, DEVICE = IDENTITY_QUERIES = ("\x1bP$qm\x1b\\", "\x1b[>q", "\x1b[>c")
AUTOWRAP, CURSOR, SYNCHRONIZED_OUTPUT = 7, 25, 2026


class Stream(pyte.Stream):
    csi: ClassVar = pyte.Stream.csi | {"S": "scroll_up", "T": "scroll_down", "b": "repeat"}


class Screen(pyte.Screen):
    """pyte's screen, with scrolling by count, REP, background-colour erase and wide characters."""

    def __init__(self, columns: int, lines: int, bce: bool) -> None:
        self.bce = bce
        self.answers = ""
        self.wide_ambiguous = False
        self._last_drawn = " "
        super().__init__(columns, lines)

    def write_process_input(self, data):
        self.answers += data

    def draw(self, data):
        line, x, end = self.buffer[self.cursor.y], self.cursor.x, self.cursor.x + len(data)
        plain = NARROW.fullmatch(data) and not self.wide_ambiguous and IRM not in self.mode
        if plain and end <= self.columns and line[x].data and line[end].data:
            # Nearly all text is like this, and pyte takes several times as long over it.
            line.update(enumerate(map(_cell, repeat(self.cursor.attrs), data), x))
            self.cursor.x, self._last_drawn = end, data[-1]
        else:
            self._draw_each(data)

    def _draw_each(self, data):
        for character in data:
            line, x = self.buffer[self.cursor.y], self.cursor.x
            wide = unicodedata.east_asian_width(character) in ("W", "F")
            if not unicodedata.combining(character):
                self._last_drawn = character
                # Writing on half a wide character wipes out its other half.
                if line[x].data == "":
                    line[x - 1] = self.default_char
                if line[x + 1 + wide].data == "":
                    line[x + 1 + wide] = self.default_char
            super().draw(character)
            if self.wide_ambiguous and unicodedata.east_asian_width(character) == "A":
                super().draw(" ")

    def repeat(self, count=1):
        self.draw(self._last_drawn * (count or 1))

    def scroll_up(self, count=1):
        self._shift_lines(self._region()[0], count or 1)

    def scroll_down(self, count=1):
        self._shift_lines(self._region()[0], -(count or 1))

    def index(self):
        if self.cursor.y == self._region()[1]:
            self.scroll_up()
        else:
            self.cursor_down()

    def reverse_index(self):
        if self.cursor.y == self._region()[0]:
            self.scroll_down()
        else:
            self.cursor_up()

    def insert_lines(self, count=1):
        self._shift_lines(self.cursor.y, -(count or 1))
        self.carriage_return()

    def delete_lines(self, count=1):
        self._shift_lines(self.cursor.y, count or 1)
        self.carriage_return()

    def insert_characters(self, count=1):
        super().insert_characters(count)
        self.buffer[self.cursor.y].pop(self.columns, None)
        self.erase_characters(count)

    def delete_characters(self, count=1):
        super().delete_characters(count)
        self._erase(self.cursor.y, max(self.cursor.x, self.columns - (count or 1)), self.columns)

    def erase_characters(self, count=1):
        self._erase(self.cursor.y, self.cursor.x, self.cursor.x + (count or 1))

    def erase_in_line(self, how=0, private=False):
        start = self.cursor.x if how == 0 else 0
        self._erase(self.cursor.y, start, self.cursor.x + 1 if how == 1 else self.columns)

    def erase_in_display(self, how=0, private=False):
        rows = {0: range(self.cursor.y + 1, self.lines), 1: range(self.cursor.y)}
        for y in rows.get(how, range(self.lines)):
            self._erase(y, 0, self.columns)
        self.erase_in_line(how)

    def set_mode(self, *modes, private=False):
        """Set a mode, without letting a cursor beyond the last column wrap."""
        if private and AUTOWRAP in modes:
            self.ensure_hbounds()
        super().set_mode(*modes, private=private)

    def set_margins(self, top=None, bottom=None):
        super().set_margins(top, bottom)
        self.cursor_position()

    def _region(self):
        return self.margins or (0, self.lines - 1)

    def _shift_lines(self, top, up):
        first, last = self._region()
        if not first <= top <= last:
            return
        moved = {y - up: self.buffer.pop(y, None) for y in range(top, last + 1)}
        for y in range(top, last + 1):
            if y not in moved:
                self._erase(y, 0, self.columns)
            elif moved[y] is not None:
                self.buffer[y] = moved[y]

    def _erase(self, y, start, end):
        blank = self.default_char._replace(bg=self.cursor.attrs.bg if self.bce else "default")
        line = self.buffer[y]
        # Erasing half a wide character wipes out its other half, just as writing on it does.
        for edge in (start, end):
            if line[edge].data == "":
                line[edge - 1] = line[edge] = self.default_char
        line.update(dict.fromkeys(range(start, min(end, self.columns)), blank))


class Emulator:
    """A terminal in memory. `modern` adds synchronized output and kitty's keyboard protocol."""

    def __init__(self, width=80, height=24, *, bce=True, modern=False) -> None:
        self.screen = Screen(width, height, bce)
        self.modern = modern
        # These are its replies to `IDENTITY_QUERIES`. Without one, it prints the style query.
        self.identity: dict[str, str] = {}
        self.keyboard_flags: list[int] = []
        self._stream = Stream(self.screen)
        self._utf8 = codecs.getincrementaldecoder("utf-8")("replace")
        self._unfinished = ""
        self._text: str | None = None  # Waiting tests read the same screen many times.

    def feed(self, data: bytes) -> bytes:
        """Obey `data`, and return the answers to any questions in it."""
        self._text = None if data else self._text
        text = self._unfinished + self._utf8.decode(data)
        cut = found.start() if (found := UNFINISHED.search(text)) else len(text)
        self._unfinished = text[cut:]
        for index, piece in enumerate(KEYBOARD_OR_QUERY.split(text[:cut])):
            if index % 2 == 0:
                self._stream.feed(piece)
            elif piece == STYLE and piece not in self.identity:
                self._stream.feed("$qm")
            elif piece in IDENTITY_QUERIES:
                self.screen.answers += self.identity.get(piece, "")
            elif self.modern:
                self._obey_modern(piece[2:])
        answers, self.screen.answers = self.screen.answers, ""
        return answers.encode()

    def resize(self, width: int, height: int) -> None:
        self._text = None
        self.screen.resize(height, width)

    def lines(self) -> list[str]:
        columns = range(self.screen.columns)
        lines = (self.screen.buffer[y] for y in range(self.screen.lines))
        return ["".join([line[x].data for x in columns]) for line in lines]

    def text(self) -> str:
        self._text = self._text or "\n".join(self.lines())
        return self._text

    def modes(self) -> set[int]:
        """Return the DEC private modes that are on."""
        return {mode >> 5 for mode in self.screen.mode if mode >= 1 << 5}

    def left_changed(self) -> list[str]:
        """Return each way in which the terminal isn't as a shell expects it."""
        screen = self.screen
        changes = [f"mode {mode}" for mode in sorted(self.modes() ^ {AUTOWRAP, CURSOR})]
        if screen.margins not in (None, (0, screen.lines - 1)):
            changes.append("scroll region")
        if screen.cursor.attrs != screen.default_char:
            changes.append("colours")
        if self.keyboard_flags:
            changes.append("keyboard flags")
        return changes

    def differences(self, canvas: Canvas, appearance: Appearance) -> list[str]:
        """Describe each cell that differs from `canvas`, ignoring the foreground of spaces."""
        found = []
        for y, row in enumerate(canvas.rows):
            for x, cell in enumerate(row):
                text, shown = appearance.text(cell), self.screen.buffer[y][x]
                fg, bg, bold, reverse = appearance.attributes(cell)
                wanted = [text, _colour_name(bg, graphics.BG_AIXTERM, 40), reverse]
                got = [shown.data, shown.bg, shown.reverse]
                if text != " ":
                    wanted += [_colour_name(fg, graphics.FG_AIXTERM, 30), bold]
                    got += [shown.fg, shown.bold]
                if got != wanted:
                    found.append(f"({x}, {y}) shows {got}, not {wanted}")
        return found

    def _obey_modern(self, sequence: str) -> None:
        if sequence == "?u":
            self.screen.answers += f"\x1b[?{(self.keyboard_flags or [0])[-1]}u"
        elif sequence.endswith("$p"):
            mode = int(sequence[1:-2])
            self.screen.answers += f"\x1b[?{mode};{2 if mode == SYNCHRONIZED_OUTPUT else 0}$y"
        elif sequence.startswith(">"):
            self.keyboard_flags.append(int(sequence[1:-1] or 0))
        else:
            del self.keyboard_flags[-1:]


def is_ambiguous(character):
    return unicodedata.east_asian_width(character) == "A"


@cache
def _cell(attributes, character):
    return attributes._replace(data=character)


def _colour_name(shade: TerminalColour, bright: dict[int, str], base: int) -> str:
    """Return pyte's name for a colour."""
    if shade is None:
        return "default"
    if isinstance(shade, tuple):
        return bytes(shade).hex()
    if shade < 16:
        return graphics.FG_ANSI[30 + shade] if shade < 8 else bright[base + 60 + shade - 8]
    return graphics.FG_BG_256[shade]
