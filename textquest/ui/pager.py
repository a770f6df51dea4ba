"""A page of text that scrolls.

A line that starts with `# ` is a heading. One with a tab is a term and what it means.
"""

from textquest.canvas.canvas import Canvas
from textquest.canvas.cell import Style
from textquest.canvas.text_width import width, wrap
from textquest.core.geometry import clamp
from textquest.input.events import Input
from textquest.ui import styles
from textquest.ui.decorations import above_hints, draw_hints, draw_panel
from textquest.ui.menu_input import is_click, menu_action
from textquest.ui.shell import Scene, Shell

WIDTH = 76


class Pager(Scene):
    def __init__(self, shell: Shell, title: str, text: str) -> None:
        super().__init__(shell)
        self._title = title
        self._lines = _lay_out(text, WIDTH - 6)
        self._first = 0
        self._page = 1

    def draw(self, canvas: Canvas) -> None:
        self.draw_sky(canvas)
        room = above_hints(canvas)
        box = room.centred(WIDTH, min(len(self._lines) + 4, room.height))
        inside = draw_panel(canvas, box, self._title).inset(1, 1)
        self._page = inside.height
        self._scroll(0)
        for y, spans in enumerate(self._lines[self._first :][: self._page], inside.y):
            x = inside.x
            for text, style in spans:
                x = canvas.text(x, y, text, style)
        if self._first + self._page < len(self._lines):
            canvas.text(box.right - 12, box.bottom - 1, " ▾ more ", styles.TITLE)
        arrows = "↑↓" if self.shell.appearance.unicode else "Up Down"
        scrolling = [(arrows, "scroll"), ("Space", "next page")] * (len(self._lines) > self._page)
        draw_hints(canvas, [*scrolling, ("Esc", "back")])

    def handle(self, event: Input) -> None:
        action = "confirm" if is_click(event) else menu_action(event)
        at_end = self._first + self._page >= len(self._lines)
        if action == "back" or (action == "confirm" and at_end):
            self.shell.pop()
            return
        page, whole = self._page - 1, len(self._lines)
        steps = {"up": -1, "down": 1, "page-up": -page, "page-down": page, "confirm": page}
        self._scroll({**steps, "first": -whole, "last": whole}.get(action or "", 0))

    def _scroll(self, rows: int) -> None:
        self._first = clamp(self._first + rows, 0, len(self._lines) - self._page)


def _lay_out(text: str, room: int) -> list[list[tuple[str, Style]]]:
    lines: list[list[tuple[str, Style]]] = []
    for block in text.strip().split("\n\n"):
        entries = block.split("\n")
        indent = max(
            (width(entry.split("\t")[0]) + 2 for entry in entries if "\t" in entry), default=0
        )
        indent = min(indent, room // 2)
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
