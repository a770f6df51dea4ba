"""A screen that scrolls through preformatted text, such as a character sheet or a chart."""

import re
from collections.abc import Sequence

from textquest.canvas.canvas import Canvas
from textquest.canvas.text_width import clip, width, wrap
from textquest.chargen.screens.base_screen import (
    HOUSE_LABEL,
    HOUSE_SENTENCE,
    HOUSE_STYLE,
    GeneratorScreen,
)
from textquest.core.geometry import Rect
from textquest.input.events import Input
from textquest.ui import styles
from textquest.ui.buttons import Button, draw_buttons
from textquest.ui.decorations import above_hints, draw_panel
from textquest.ui.outline import Outline
from textquest.ui.pager import ScrollingText
from textquest.ui.shell import Shell

WIDTH = 80
MOST_ACTIONS_BESIDE_SCROLL = 4  # With more, the row of buttons is too wide for 80 columns.
RULE = re.compile("-{4,}|={4,}")
FIGURE = re.compile(r"""((?<![\w'"-])[+-]?\d[\d.,'"]*(?<![.,])(?!\w)|\*|─+|═+)""")


class TextViewer(GeneratorScreen):
    def __init__(
        self,
        shell: Shell,
        title: str,
        text: str,
        is_house: bool,
        heading: Sequence[str] = (),
        actions: Sequence[Button] = (),
    ) -> None:
        """Show `text` under a fixed `heading`, with the house-table warning if `is_house`."""
        super().__init__(shell)
        self._title, self._heading = title, heading
        self._is_house, self._actions = is_house, actions
        room = len(text) * 2 if shell.in_words else WIDTH - 4  # Word mode wraps nothing.
        lines = [
            part
            for line in text.rstrip().split("\n")
            for part in (wrap(line, WIDTH - 4) if width(line) > room else [line])
        ]
        self._text, self._widest = ScrollingText(lines), max(map(width, lines))

    def buttons(self) -> Sequence[Button]:
        has_room = self._text.overflows and len(self._actions) <= MOST_ACTIONS_BESIDE_SCROLL
        scrolling = [Button(self.arrows("↑↓"), "scroll")] * has_room
        return [*scrolling, *self._actions, *self.exit_buttons()]

    def describe_in(self, outline: Outline) -> None:
        outline.say(self._title, *self._heading, *self._text.lines, HOUSE_SENTENCE * self._is_house)
        draw_buttons(outline, 0, self.buttons(), self.hotspots)

    def handle_other(self, event: Input) -> None:
        self._text.handle(event)

    def draw_body(self, canvas: Canvas, room: Rect) -> None:
        above = above_hints(canvas)
        height = len(self._heading) + len(self._text.lines) + 2
        box = above.centred(WIDTH, min(height, above.height))
        inside = draw_panel(canvas, box, self._title)
        for y, line in enumerate(self._heading, inside.y):
            canvas.text(inside.x, y, clip(line, inside.width), styles.TITLE)
        shown = self._text.visible_lines(inside.height - len(self._heading))
        left = inside.x + (self._widest < inside.width and not self._heading)
        for y, line in enumerate(shown, inside.y + len(self._heading)):
            _draw_line(canvas, left, y, line)
        if self._is_house:
            canvas.text(box.x + 1, box.bottom - 1, f" {HOUSE_LABEL} ", HOUSE_STYLE)
        if not self._text.at_end:
            canvas.text(box.right - 10, box.bottom - 1, " ▾ more ", styles.TITLE)


def _draw_line(canvas: Canvas, x: int, y: int, line: str) -> None:
    ruled = RULE.sub(lambda rule: ("─" if rule[0][0] == "-" else "═") * len(rule[0]), line)
    for at, part in enumerate(FIGURE.split(ruled)):
        if at % 2 == 0:
            style = styles.TITLE if ruled != line else styles.TEXT
        elif part == "*":
            style = HOUSE_STYLE
        else:
            style = styles.BORDER if part[0] in "─═" else styles.VALUE
        x = canvas.text(x, y, part, style)
