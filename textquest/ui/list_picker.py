"""A scrolling list whose rows each have a label and a value."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from textquest.canvas.canvas import Canvas
from textquest.canvas.cell import style
from textquest.canvas.colour import parse
from textquest.canvas.text_width import clip, width
from textquest.core.geometry import Rect, clamp
from textquest.input.events import Input
from textquest.ui import styles
from textquest.ui.outline import Choice, Outline
from textquest.ui.scrolling_list import ScrollingList

FADED_ROW = style(parse("#8084a8/245"), styles.PANEL_BACKGROUND)


class ListRow(NamedTuple):
    label: str
    choose: Callable[[], object] | None = None
    value: str = ""  # This is shown at the right edge.
    faded: bool = False


class ListPicker(ScrollingList[ListRow]):
    """A list to pick from. Unlike in a menu, the first click on a row only selects it."""

    @property
    def index(self) -> int:
        return clamp(self._index, 0, len(self.rows()) - 1)

    @index.setter
    def index(self, index: int) -> None:
        self._index = index

    def choose(self) -> None:
        if (rows := self.rows()) and (choose := rows[self.index].choose):
            choose()

    def move(self, steps: int) -> None:
        self.index += steps

    def describe_in(self, outline: Outline) -> None:
        for at, (label, choose, value, _) in enumerate(self.rows()):
            select = partial(setattr, self, "index", at)
            outline.choices.append(Choice(label, choose, value, select=select))

    def draw(self, canvas: Canvas, area: Rect, focused: bool = True) -> None:
        if isinstance(canvas, Outline):
            self.describe_in(canvas)
            return
        rows, index = self.rows(), self.index
        for at, line in self._visible_rows(canvas, area, len(rows)):
            draw_list_row(canvas, line, rows[at], at == index, focused)

    def handle(self, event: Input) -> None:
        self.navigate(event)


def draw_list_row(canvas: Canvas, line: Rect, row: ListRow, selected: bool, focused: bool) -> None:
    marker = " " if not selected else "▸" if focused else "•"
    label_style, value_style = (FADED_ROW,) * 2 if row.faded else (styles.TEXT, styles.VALUE)
    if marker == "▸":
        label_style = value_style = styles.SELECTED
    elif marker != " ":
        label_style = styles.TITLE
    value = clip(row.value, line.width - 4 - min(width(row.label), line.width // 2))
    label = clip(row.label, line.width - 3 - width(value) - bool(value))
    canvas.text(line.x, line.y, marker.ljust(line.width), label_style)
    canvas.text(line.x + 2, line.y, label, label_style)
    canvas.text(line.right - 1 - width(value), line.y, value, value_style)
