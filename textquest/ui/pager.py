"""Scrolling text, and the pager scene that shows it.

In a pager's text, a line that starts with `# ` is a heading, and a tab ends a defined term.
"""

import re
from collections.abc import Sequence
from typing import Generic, TypeVar

from textquest.canvas.canvas import Canvas
from textquest.canvas.cell import Style
from textquest.canvas.text_width import width, wrap
from textquest.core.geometry import clamp
from textquest.input.events import Input
from textquest.ui import styles
from textquest.ui.decorations import above_hints, draw_hints, draw_panel
from textquest.ui.menu_input import is_click, menu_action
from textquest.ui.shell import Scene, Shell

T = TypeVar("T")
WIDTH = 76


class ScrollingText(Generic[T]):
    """Lines of text and how far they are scrolled. Enter, Space or a click turns the page."""

    def __init__(self, lines: Sequence[T]) -> None:
        self.lines = lines
        self._first, self._height = 0, 1

    @property
    def overflows(self) -> bool:
        return len(self.lines) > self._height

    @property
    def at_end(self) -> bool:
        return self._first + self._height >= len(self.lines)

    def visible_lines(self, height: int) -> Sequence[T]:
        """Make a page `height` lines long, and return the lines that are on the current page."""
        self._height = height
        self._scroll(0)
        return self.lines[self._first :][:height]

    def handle(self, event: Input) -> None:
        page, whole = self._height - 1, len(self.lines)
        steps = {"up": -1, "down": 1, "page-up": -page, "page-down": page, "confirm": page}
        self._scroll({**steps, "first": -whole, "last": whole}.get(_paging_action(event), 0))

    def _scroll(self, rows: int) -> None:
        self._first = clamp(self._first + rows, 0, len(self.lines) - self._height)


class Pager(Scene):
    def __init__(self, shell: Shell, title: str, text: str) -> None:
        super().__init__(shell)
        self._title, self._source = title, text
        self._text = ScrollingText(_lay_out(text, WIDTH - 6))

    def settle(self) -> None:
        """Read the whole text out and close, since lines need no scrolling."""
        text = re.sub("^# ", "", self._source.replace("\t", ": "), flags=re.MULTILINE)
        self.shell.announce(f"{self._title}\n{text}")
        self.shell.pop()

    def draw(self, canvas: Canvas) -> None:
        self.draw_sky(canvas)
        room = above_hints(canvas)
        box = room.centred(WIDTH, min(len(self._text.lines) + 4, room.height))
        inside = draw_panel(canvas, box, self._title).inset(1, 1)
        for y, spans in enumerate(self._text.visible_lines(inside.height), inside.y):
            x = inside.x
            for text, style in spans:
                x = canvas.text(x, y, text, style)
        if not self._text.at_end:
            canvas.text(box.right - 12, box.bottom - 1, " ▾ more ", styles.TITLE)
        scrolling = [(self.arrows("↑↓"), "scroll"), ("Space", "next page")]
        draw_hints(canvas, [*scrolling * self._text.overflows, ("Esc", "back")])

    def handle(self, event: Input) -> None:
        if _paging_action(event) == "back" or (
            _paging_action(event) == "confirm" and self._text.at_end
        ):
            self.shell.pop()
        else:
            self._text.handle(event)


def _paging_action(event: Input) -> str:
    return "confirm" if is_click(event) else menu_action(event) or ""


def _lay_out(text: str, room: int) -> list[list[tuple[str, Style]]]:
    lines: list[list[tuple[str, Style]]] = []
    for block in text.strip().split("\n\n"):
        entries = block.split("\n")
        terms = [entry.split("\t")[0] for entry in entries if "\t" in entry]
        indent = min(max(map(width, terms), default=0) + 2, room // 2)
        for entry in entries:
            if entry.startswith("# "):
                lines.append([(entry[2:], styles.TITLE)])
            elif "\t" in entry:
                term, meaning = entry.split("\t", 1)
                for line in wrap(meaning, room - indent):
                    padded = term + " " * (indent - width(term))
                    lines.append([(padded, styles.VALUE), (line, styles.TEXT)])
                    term = ""
            else:
                lines += ([(line, styles.TEXT)] for line in wrap(entry, room))
        lines.append([])
    return lines[:-1]
