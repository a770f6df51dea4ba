"""Text that is already laid out, such as a sheet or a chart, in a panel that scrolls."""

import re
from collections.abc import Sequence

from textquest.canvas.canvas import Canvas
from textquest.canvas.text_width import clip, width, wrap
from textquest.chargen.screens.base_screen import HOUSE_STYLE, Screen
from textquest.core.geometry import Rect, clamp
from textquest.input.events import Input
from textquest.ui import styles
from textquest.ui.buttons import Button
from textquest.ui.decorations import draw_panel
from textquest.ui.menu_input import is_click, menu_action
from textquest.ui.shell import Shell

WIDTH = 80
RULE = re.compile("-{4,}|={4,}")
FIGURE = re.compile(r"""((?<![\w'"-])[+-]?\d[\d.,'"]*(?<![.,])(?!\w)|\*|─+|═+)""")


class Reader(Screen):
    def __init__(
        self, shell: Shell, title: str, text: str, heading: Sequence[str] = (), foot: str = ""
    ) -> None:
        """The `heading` stays put, and the `foot` is a warning on the lower edge."""
        super().__init__(shell)
        self._title, self._heading, self._foot = title, heading, foot
        self._lines = [
            part
            for line in text.rstrip().split("\n")
            for part in (wrap(line, WIDTH - 4) if width(line) > WIDTH - 4 else [line])
        ]
        self._first, self._page = 0, 1

    def actions(self) -> list[Button]:
        return []

    def buttons(self) -> Sequence[Button]:
        scrolling = [Button(self.arrows("↑↓"), "scroll")] * (len(self._lines) > self._page)
        return [*scrolling, *self.actions(), *self.ways_out()]

    def handle_other(self, event: Input) -> None:
        page, whole = self._page - 1, len(self._lines)
        steps = {"up": -1, "down": 1, "page-up": -page, "page-down": page, "confirm": page}
        action = "confirm" if is_click(event) else menu_action(event) or ""
        self._scroll({**steps, "first": -whole, "last": whole}.get(action, 0))

    def draw_room(self, canvas: Canvas, room: Rect) -> None:
        above = canvas.area._replace(height=canvas.height - 1)
        box = above.centred(WIDTH, min(len(self._heading) + len(self._lines) + 2, above.height))
        inside = draw_panel(canvas, box, self._title)
        for y, line in enumerate(self._heading, inside.y):
            canvas.text(inside.x, y, clip(line, inside.width), styles.TITLE)
        self._page = inside.height - len(self._heading)
        self._scroll(0)
        shown = self._lines[self._first :][: self._page]
        left = inside.x + (max(map(width, self._lines)) < inside.width and not self._heading)
        for y, line in enumerate(shown, inside.y + len(self._heading)):
            _draw_line(canvas, left, y, line)
        if self._foot:
            canvas.text(box.x + 1, box.bottom - 1, f" {self._foot} ", HOUSE_STYLE)
        if self._first + self._page < len(self._lines):
            canvas.text(box.right - 10, box.bottom - 1, " ▾ more ", styles.TITLE)

    def _scroll(self, rows: int) -> None:
        self._first = clamp(self._first + rows, 0, len(self._lines) - self._page)


def _draw_line(canvas: Canvas, x: int, y: int, line: str) -> None:
    ruled = RULE.sub(lambda rule: ("─" if rule[0][0] == "-" else "═") * len(rule[0]), line)
    for at, part in enumerate(FIGURE.split(ruled)):
        if at % 2 == 0:
            style = styles.TITLE if ruled != line else styles.TEXT
        else:
            style = (
                HOUSE_STYLE if part == "*" else styles.BORDER if part[0] in "─═" else styles.VALUE
            )
        x = canvas.text(x, y, part, style)
