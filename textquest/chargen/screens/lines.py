"""A step's lines: each has a label, a value to change, and what comes of that value."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from textquest.canvas.canvas import Canvas
from textquest.canvas.text_width import clip, width
from textquest.core.geometry import Rect
from textquest.input.events import Input, Key
from textquest.ui import styles
from textquest.ui.buttons import Hotspots
from textquest.ui.list_picker import ListPicker, ListRow
from textquest.ui.menu_input import key_name, menu_action

NUMERALS = "0123456789="


class Line(NamedTuple):
    label: str
    value: str = ""
    after: str = ""
    note: str = ""  # Shown while it is selected.
    choose: Callable[[], object] | None = None
    adjust: Callable[[int], object] | None = None
    numeric: bool = False  # Choosing it opens a field, and so does typing a digit.


class Columns(NamedTuple):
    start: int  # Of the values.
    width: int

    @property
    def after(self) -> int:
        return self.start + self.width + 3

    def offset(self, value: str) -> int:
        """A narrow column holds numbers, which go to its right."""
        return self.start + (self.width - width(value) if self.width <= 6 else 0)


class Lines:
    def __init__(self, lines: Callable[[], Sequence[Line]], columns: Columns) -> None:
        self._fresh_lines = lines
        self._lines = lines()
        self.columns = columns
        self.picker = ListPicker(lambda: [ListRow(line.label, line.choose) for line in self._lines])
        self._first = 0

    @property
    def selected(self) -> Line:
        return self._lines[self.picker.index]

    def __len__(self) -> int:
        return len(self._lines)

    def refresh(self) -> None:
        self._lines = self._fresh_lines()

    def step_down(self) -> None:
        self.refresh()
        self.picker.index += 1

    def draw_heading(self, canvas: Canvas, row: Rect, heading: Line) -> None:
        canvas.text(row.x + 2, row.y, heading.label, styles.MUTED)
        canvas.text(row.x + self.columns.offset(heading.value), row.y, heading.value, styles.MUTED)
        canvas.text(row.x + self.columns.after, row.y, heading.after, styles.MUTED)

    def draw(self, canvas: Canvas, area: Rect, spots: Hotspots, focused: bool) -> None:
        index, columns = self.picker.index, self.columns
        self._first = max(
            min(self._first, index, len(self) - area.height), index - area.height + 1, 0
        )
        self.picker.draw(canvas, area, focused)
        for y, at in enumerate(range(self._first, len(self))[: area.height], area.y):
            line, chosen = self._lines[at], focused and at == index
            looks = (styles.SELECTED,) * 3 if chosen else (styles.VALUE, styles.TEXT, styles.BORDER)
            value = clip(line.value, area.width - columns.start - 2)
            canvas.text(area.x + columns.offset(value), y, value, looks[0])
            after = clip(line.after, area.width - columns.after)
            canvas.text(area.x + columns.after, y, after, looks[1])
            if line.adjust:
                for x, arrow, step in ((columns.start - 2, "◂", -1), (columns.after - 2, "▸", 1)):
                    canvas.text(area.x + x, y, arrow, looks[2])
                    spots.add(Rect(area.x + x - 1, y, 3, 1), partial(self._nudge, at, step))
            elif line.choose and not line.value:  # A command needs only the one click.
                spots.add(Rect(area.x, y, area.width, 1), partial(self._press, at))

    def handle(self, event: Input) -> bool:
        """Whether it opened a field that should get this key."""
        line, action = self.selected, menu_action(event)
        typed = event.text if isinstance(event, Key) and key_name(event) else ""
        if typed and typed in NUMERALS and line.numeric:
            self.picker.choose()
            return True
        if action in ("left", "right") and line.adjust:
            line.adjust(1 if action == "right" else -1)
        else:
            self.picker.handle(event)
        return False

    def _nudge(self, at: int, step: int) -> None:
        self.picker.index = at
        if adjust := self.selected.adjust:
            adjust(step)

    def _press(self, at: int) -> None:
        self.picker.index = at
        self.picker.choose()
