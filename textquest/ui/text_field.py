"""An editor for one line of text."""

from collections.abc import Callable
from functools import partial

from textquest.canvas.canvas import Canvas
from textquest.canvas.text_width import width
from textquest.core.geometry import Rect, clamp
from textquest.core.text import printable
from textquest.input.events import Input, Key, Mouse, Paste, Phase
from textquest.ui import styles
from textquest.ui.buttons import Button
from textquest.ui.menu_input import is_click
from textquest.ui.outline import Outline


class TextField:
    def __init__(self, max_length: int, tidy: Callable[[str], str] = str, text: str = "") -> None:
        self.text = ""
        self.cursor = 0
        self.max_length = max_length
        self.overwriting = False
        self._area = Rect(0, 0, 40, 0)
        self._first = 0  # This many characters or lines are scrolled out of view.
        self._tidy = tidy
        self.insert(text)

    def draw(self, canvas: Canvas, area: Rect) -> None:
        if isinstance(canvas, Outline):
            canvas.field = self
            return
        self._area = area
        canvas.fill(area, styles.BAR)
        self._first = 0
        while width(self.text[self._first : self.cursor]) > max(area.width - 4, 0):
            self._first += 1
        x = area.x + 1
        for at, character in enumerate(self.text[self._first :] + " ", self._first):
            if x + width(character) < area.right:
                style = styles.SELECTED if at == self.cursor else styles.BAR_KEY
                x = canvas.text(x, area.y, character, style)

    def handle(self, event: Input) -> None:
        if isinstance(event, Paste):
            self._paste(event.text)
        elif isinstance(event, Mouse):
            self._handle_mouse(event)
        elif isinstance(event, Key) and event.phase is not Phase.RELEASE:
            self._handle_key(event)

    def insert(self, text: str) -> None:
        text = self._tidy(text)
        if self.overwriting:
            self._cut(self.cursor, self.cursor + len(text))
        added = text[: max(self.max_length - len(self.text), 0)]
        self.text = self.text[: self.cursor] + added + self.text[self.cursor :]
        self.cursor += len(added)

    def clear(self) -> None:
        self._cut(0, len(self.text))

    def buttons(self) -> list[Button]:
        mode = "insert" if self.overwriting else "type over"
        return [
            Button("Ins", mode, partial(self._handle_key, Key("insert"))),
            Button("Alt-D", "clear", self.clear),
        ]

    def _paste(self, text: str) -> None:
        self.insert(printable(text[: 8 * self.max_length]).strip())

    def _handle_mouse(self, mouse: Mouse) -> None:
        if is_click(mouse) and self._area.contains(mouse.x, mouse.y):
            shown = self.text[self._first :]
            self.cursor = self._first + characters_that_fit(shown, mouse.x - self._area.x - 1)

    def _handle_key(self, key: Key) -> None:
        match key.name:
            case "left" | "right":
                step = 1 if key.name == "right" else -1
                self.cursor = clamp(self.cursor + step, 0, len(self.text))
            case "home" | "ctrl+a":
                self.cursor = self._line_ends()[0]
            case "end" | "ctrl+e":
                self.cursor = self._line_ends()[1]
            case "backspace":
                self._cut(max(self.cursor - 1, 0), self.cursor)
            case "delete":
                self._cut(self.cursor, self.cursor + 1)
            case "insert":
                self.overwriting = not self.overwriting
            case "ctrl+u" | "alt+d":
                self.clear()
            case _ if key.text and printable(key.text) == key.text:
                self.insert(key.text)

    def _line_ends(self) -> tuple[int, int]:
        return 0, len(self.text)

    def _cut(self, start: int, end: int) -> None:
        self.text = self.text[:start] + self.text[end:]
        self.cursor = start


def characters_that_fit(line: str, columns: int) -> int:
    """Return how many characters from the start of `line` fit in `columns`."""
    return sum(width(line[: end + 1]) <= columns for end in range(len(line)))
