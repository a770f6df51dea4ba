"""Several lines of text to edit, wrapped at spaces."""

from bisect import bisect_right
from functools import lru_cache

from textquest.canvas.canvas import Canvas
from textquest.canvas.width import width
from textquest.core.geometry import Rect, clamp
from textquest.core.text import printable
from textquest.input.events import Input, Key, Mouse, Paste, Phase
from textquest.ui import styles
from textquest.ui.scene import is_click


class TextArea:
    def __init__(self, text: str, longest: int) -> None:
        self.text = text
        self.cursor = len(text)
        self.longest = longest
        self._area = Rect(0, 0, 40, 1)
        self._first = 0

    def draw(self, canvas: Canvas, area: Rect) -> None:
        self._area = area
        canvas.fill(area, styles.BAR)
        starts, row = self._starts(), self._row()
        self._first = clamp(self._first, row - area.height + 1, row)
        self._first = clamp(self._first, 0, len(starts) - area.height)
        for y, at in enumerate(range(self._first, len(starts))[: area.height], area.y):
            canvas.text(area.x + 1, y, self._line(at), styles.BAR_TEXT)
        under = printable(self.text[self.cursor : self.cursor + 1])
        x, y = area.x + 1 + self._column(), area.y + row - self._first
        canvas.text(x, y, under if width(under) else " ", styles.CHOSEN)
        if self._first:
            canvas.text(area.right, area.y, "▴", styles.QUIET)
        if self._first + area.height < len(starts):
            canvas.text(area.right, area.bottom - 1, "▾", styles.QUIET)

    def handle(self, event: Input) -> None:
        area = self._area
        if isinstance(event, Paste):
            self.insert(event.text.replace("\r\n", "\n").replace("\r", "\n"))
        elif isinstance(event, Key) and event.phase is not Phase.RELEASE:
            self._press(event)
        elif isinstance(event, Mouse) and event.kind.startswith("wheel"):
            self._go(self._row() + (1 if event.kind == "wheel-down" else -1), self._column())
        elif isinstance(event, Mouse) and is_click(event) and area.contains(event.x, event.y):
            self._go(self._first + event.y - area.y, event.x - area.x - 1)

    def insert(self, text: str) -> None:
        added = "\n".join(map(printable, text.split("\n")))[: max(self.longest - len(self.text), 0)]
        self.text = self.text[: self.cursor] + added + self.text[self.cursor :]
        self.cursor += len(added)

    def _press(self, key: Key) -> None:
        page = self._area.height
        rows = {"up": -1, "down": 1, "page-up": -page, "page-down": page}
        match key.name:
            case "left" | "right":
                step = 1 if key.name == "right" else -1
                self.cursor = clamp(self.cursor + step, 0, len(self.text))
            case name if name in rows:
                self._go(self._row() + rows[name], self._column())
            case "home" | "ctrl+a":
                self._go(self._row(), 0)
            case "end" | "ctrl+e":
                self._go(self._row(), self._area.width)
            case "enter":
                self.insert("\n")
            case "backspace":
                self._cut(max(self.cursor - 1, 0), self.cursor)
            case "delete":
                self._cut(self.cursor, self.cursor + 1)
            case "ctrl+u":
                self._cut(0, len(self.text))
            case _ if key.text and printable(key.text) == key.text:
                self.insert(key.text)

    def _cut(self, start: int, end: int) -> None:
        self.text = self.text[:start] + self.text[end:]
        self.cursor = start

    def _starts(self) -> list[int]:
        return _line_starts(self.text, self._area.width - 3)

    def _row(self) -> int:
        return bisect_right(self._starts(), self.cursor) - 1

    def _column(self) -> int:
        return width(self.text[self._starts()[self._row()] : self.cursor])

    def _line(self, row: int) -> str:
        """As far as the cursor can go on it."""
        starts = [*self._starts(), len(self.text) + 1]
        return self.text[starts[row] : starts[row + 1]].removesuffix("\n")

    def _go(self, row: int, column: int) -> None:
        starts = [*self._starts(), len(self.text) + 1]
        row = clamp(row, 0, len(starts) - 2)
        line = self._line(row)
        fitting = sum(width(line[: end + 1]) <= column for end in range(len(line)))
        self.cursor = min(starts[row] + fitting, starts[row + 1] - 1)


@lru_cache(maxsize=1)
def _line_starts(text: str, room: int) -> list[int]:
    """Where each line begins. The space that ends a line may hang past `room`."""
    starts, used, word = [0], 0, 0
    for at, character in enumerate(text):
        columns = 1 if character.isascii() else width(character)
        if character != "\n" and used + columns > room + (character == " "):
            starts.append(word if word > starts[-1] and character != " " else at)
            used = width(text[starts[-1] : at])
        used += columns
        if character == "\n":
            starts.append(at + 1)
            used = 0
        elif character == " ":
            word = at + 1
    return starts
