"""An editor for several lines of text, wrapped at spaces."""

from bisect import bisect_right
from functools import lru_cache

from textquest.canvas.canvas import Canvas
from textquest.canvas.text_width import width
from textquest.core.geometry import Rect, clamp
from textquest.core.text import printable, printable_lines
from textquest.input.events import Key, Mouse
from textquest.ui import styles
from textquest.ui.menu_input import is_click, wheel_step
from textquest.ui.scrolling_list import scroll_to_show
from textquest.ui.text_field import TextField, characters_that_fit


class TextArea(TextField):
    def __init__(self, text: str, max_length: int) -> None:
        super().__init__(max_length, tidy=printable_lines)
        self.text, self.cursor = text, len(text)

    def draw(self, canvas: Canvas, area: Rect) -> None:
        self._area = area
        canvas.fill(area, styles.BAR)
        starts, row = self._starts(), self._row()
        self._first = scroll_to_show(row, self._first, len(starts), area.height)
        for y, at in enumerate(range(self._first, len(starts))[: area.height], area.y):
            canvas.text(area.x + 1, y, self._line(at), styles.BAR_TEXT)
        under = printable(self.text[self.cursor : self.cursor + 1])
        x, y = area.x + 1 + self._column(), area.y + row - self._first
        canvas.text(x, y, under if width(under) else " ", styles.SELECTED)
        if self._first:
            canvas.text(area.right, area.y, "▴", styles.MUTED)
        if self._first + area.height < len(starts):
            canvas.text(area.right, area.bottom - 1, "▾", styles.MUTED)

    def _paste(self, text: str) -> None:
        self.insert(text.replace("\r\n", "\n").replace("\r", "\n"))

    def _handle_mouse(self, mouse: Mouse) -> None:
        area = self._area
        if rows := wheel_step(mouse):
            self.cursor = self._position(self._row() + rows, self._column())
        elif is_click(mouse) and area.contains(mouse.x, mouse.y):
            self.cursor = self._position(self._first + mouse.y - area.y, mouse.x - area.x - 1)

    def _handle_key(self, key: Key) -> None:
        page = self._area.height
        rows = {"up": -1, "down": 1, "page-up": -page, "page-down": page}
        if key.name in rows:
            self.cursor = self._position(self._row() + rows[key.name], self._column())
        elif key.name == "enter":
            self.insert("\n")
        else:
            super()._handle_key(key)

    def _line_ends(self) -> tuple[int, int]:
        return self._position(self._row(), 0), self._position(self._row(), self._area.width)

    def _starts(self) -> list[int]:
        return _line_starts(self.text, self._area.width - 3)

    def _row(self) -> int:
        return bisect_right(self._starts(), self.cursor) - 1

    def _column(self) -> int:
        return width(self.text[self._starts()[self._row()] : self.cursor])

    def _line(self, row: int) -> str:
        """Return the text of a wrapped line, without its line break."""
        starts = [*self._starts(), len(self.text) + 1]
        return self.text[starts[row] : starts[row + 1]].removesuffix("\n")

    def _position(self, row: int, column: int) -> int:
        starts = [*self._starts(), len(self.text) + 1]
        row = clamp(row, 0, len(starts) - 2)
        return min(starts[row] + characters_that_fit(self._line(row), column), starts[row + 1] - 1)


@lru_cache(maxsize=1)
def _line_starts(text: str, room: int) -> list[int]:
    """Return the index at which each wrapped line begins. A final space may pass `room`."""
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
