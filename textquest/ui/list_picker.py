"""A long list to look through, beside a pane that tells of the selected row."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from textquest.canvas.canvas import Canvas
from textquest.canvas.cell import style
from textquest.canvas.colour import parse
from textquest.canvas.text_width import clip, width
from textquest.core.geometry import Rect, clamp
from textquest.input.events import Input, Mouse
from textquest.ui import styles
from textquest.ui.menu_input import is_click, menu_action

FADED_ROW = style(parse("#8084a8/245"), styles.PANEL_BACKGROUND)


class ListRow(NamedTuple):
    label: str
    choose: Callable[[], object] | None = None
    value: str = ""  # Shown at the right edge.
    faded: bool = False


class ListPicker:
    """Unlike a menu's, its first click on a row only selects it. It may be empty."""

    def __init__(self, rows: Callable[[], Sequence[ListRow]]) -> None:
        self.rows = rows
        self._index = 0
        self._first = 0
        self._area = Rect(0, 0, 0, 0)

    @property
    def index(self) -> int:
        return clamp(self._index, 0, len(self.rows()) - 1)

    @index.setter
    def index(self, index: int) -> None:
        self._index = index

    def choose(self) -> None:
        if (rows := self.rows()) and (choose := rows[self.index].choose):
            choose()

    def covers(self, event: Input) -> bool:
        return isinstance(event, Mouse) and self._area.inset(0, -1).contains(event.x, event.y)

    def draw(self, canvas: Canvas, area: Rect, focused: bool = True) -> None:
        """The rows just above and below `area` get a mark when there is more that way."""
        rows, index = self.rows(), self.index
        self._area = area
        self._first = clamp(self._first, index - area.height + 1, index)
        self._first = clamp(self._first, 0, len(rows) - area.height)
        for y, at in enumerate(range(self._first, len(rows))[: area.height], area.y):
            marker = " " if at != index else "▸" if focused else "•"
            _draw_row(canvas, area._replace(y=y), rows[at], marker)
        if self._first:
            canvas.text(area.right - 8, area.y - 1, " ▴ more ", styles.TITLE)
        if self._first + area.height < len(rows):
            canvas.text(area.right - 8, area.bottom, " ▾ more ", styles.TITLE)

    def handle(self, event: Input) -> None:
        action, count, page = menu_action(event), len(self.rows()), self._area.height
        steps = {"up": -1, "down": 1, "page-up": -page, "page-down": page}
        if isinstance(event, Mouse) and self.covers(event) and not action:
            self._point(event)
        elif action == "confirm":
            self.choose()
        elif action in ("up", "down") and count and not isinstance(event, Mouse):
            self.index = (self.index + steps[action]) % count
        elif action:
            self.index += {**steps, "first": -count, "last": count}.get(action, 0)

    def _point(self, mouse: Mouse) -> None:
        row, page = mouse.y - self._area.y, self._area.height
        at = self._first + row
        if not 0 <= at < len(self.rows()):
            return
        if is_click(mouse) and row in (-1, page):
            self.index = at + (page - 1) * (1 if row > 0 else -1)
        elif is_click(mouse) and at == self.index:
            self.choose()
        elif (is_click(mouse) or mouse.kind == "move") and 0 <= row < page:
            self.index = at


def _draw_row(canvas: Canvas, line: Rect, row: ListRow, marker: str) -> None:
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
