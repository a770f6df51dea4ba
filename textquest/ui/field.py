"""One line of text to edit."""

from collections.abc import Callable

from textquest.canvas.canvas import Canvas
from textquest.canvas.width import width
from textquest.core.geometry import Rect, clamp
from textquest.core.text import printable
from textquest.input.events import Input, Key, Mouse, Paste, Phase
from textquest.ui import styles
from textquest.ui.scene import is_click


class Field:
    def __init__(self, longest: int, tidy: Callable[[str], str] = str) -> None:
        self.text = ""
        self.cursor = 0
        self._longest = longest
        self._tidy = tidy
        self._area = Rect(0, 0, 0, 0)

    def draw(self, canvas: Canvas, area: Rect) -> None:
        self._area = area
        canvas.fill(area, styles.BAR)
        first = 0
        while width(self.text[first : self.cursor]) > area.width - 4:
            first += 1
        x = area.x + 1
        for at, character in enumerate(self.text[first:] + " ", first):
            if x + width(character) < area.right:
                look = styles.CHOSEN if at == self.cursor else styles.BAR_KEY
                x = canvas.text(x, area.y, character, look)

    def handle(self, event: Input) -> None:
        if isinstance(event, Paste):
            self.insert(printable(event.text[: 8 * self._longest]).strip())
        elif isinstance(event, Mouse) and is_click(event) and self._area.contains(event.x, event.y):
            self.cursor = clamp(event.x - self._area.x - 1, 0, len(self.text))
        elif isinstance(event, Key) and event.phase is not Phase.RELEASE:
            self._press(event)

    def insert(self, text: str) -> None:
        added = self._tidy(text)[: self._longest - len(self.text)]
        self.text = self.text[: self.cursor] + added + self.text[self.cursor :]
        self.cursor += len(added)

    def _press(self, key: Key) -> None:
        match key.name:
            case "left" | "right":
                step = 1 if key.name == "right" else -1
                self.cursor = clamp(self.cursor + step, 0, len(self.text))
            case "home" | "ctrl+a":
                self.cursor = 0
            case "end" | "ctrl+e":
                self.cursor = len(self.text)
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
