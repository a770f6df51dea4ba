"""Forms: lists of editable values. A change takes effect at once, with nothing to confirm."""

import re
from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from textquest.canvas.canvas import Canvas
from textquest.canvas.cell import Style
from textquest.canvas.text_width import clip, width, wrap
from textquest.core.geometry import Rect, clamp
from textquest.core.plain_text import join_columns, plain, split_cells
from textquest.input.events import Input, Key, Paste
from textquest.ui import styles
from textquest.ui.buttons import Button, Hotspots
from textquest.ui.list_picker import ListRow, draw_list_row
from textquest.ui.menu_input import key_name, menu_action
from textquest.ui.outline import Choice, Outline
from textquest.ui.popup import PopupBox, draw_note
from textquest.ui.scrolling_list import MORE_WIDTH, ScrollingList
from textquest.ui.shell import Shell

DrawSidePane = Callable[[Canvas, Rect], None]


class Gauge(NamedTuple):
    """A bar beside a number in a form. A click on the bar sets the number."""

    value: int
    top: int
    step: int  # Each block of the bar stands for this much.
    put: Callable[[int], object]


class FormRow(NamedTuple):
    label: str
    choose: Callable[[], object] | None = None
    value: str = ""
    note: str = ""  # This is shown while the row is selected.
    adjust: Callable[[int], object] | None = None  # Left calls this with -1, and Right with 1.
    typed: Callable[[Input], object] | None = None  # This gets a typed key or a paste.
    alarm: bool = False
    gauge: Gauge | None = None
    result: str = ""  # A `FormTable` shows this after the value.


class FormRows(ScrollingList[FormRow]):
    """A form's rows, which can be drawn in any part of a screen. One click chooses a row."""

    def __init__(self, rows: Callable[[], Sequence[FormRow]]) -> None:
        super().__init__(rows)
        self._value_width = 0
        self._hotspots = Hotspots()

    @property
    def selected(self) -> FormRow:
        rows = self.rows()
        return rows[min(self.index, len(rows) - 1)] if rows else FormRow("")

    def describe_in(self, outline: Outline) -> None:
        for at, row in enumerate(self._start_frame()):
            label, value = _spoken_cells(row, outline.heading)
            select = partial(setattr, self, "index", at)
            choice = Choice(label, row.choose, value, adjust=row.adjust, select=select)
            outline.choices.append(choice._replace(details=row.note))

    def draw(self, canvas: Canvas, area: Rect, focused: bool = True) -> None:
        if isinstance(canvas, Outline):
            self.describe_in(canvas)
            return
        rows = self._start_frame()
        column = max((width(row.label) for row in rows if row.value), default=0) + 6
        column = min(column, area.width * 2 // 3)
        # The width never shrinks, so that the arrows stay put for one click after another.
        widths = (width(row.value) + 1 for row in rows if row.adjust)
        self._value_width = max([self._value_width, *(-(-columns // 5) * 5 for columns in widths)])
        for at, line in self._visible_rows(canvas, area, len(rows)):
            self._draw_row(canvas, line, rows[at], at, column, focused and at == self.index)
        more = Rect(area.right - MORE_WIDTH, area.y - 1, MORE_WIDTH, 1)
        if self._first:
            self._hotspots.add(more, partial(self.move, -area.height))
        if self._first + area.height < len(rows):
            self._hotspots.add(more._replace(y=area.bottom), partial(self.move, area.height))

    def handle(self, event: Input) -> None:
        action = menu_action(event)
        if self._edit_value(event):
            return
        if action in ("page-up", "page-down"):
            steps, adjust = 10 if action == "page-up" else -10, self.selected.adjust
            if adjust:
                adjust(steps)
            else:
                self.move(-steps)
        elif action:
            self.navigate(event)

    def choose(self) -> None:
        row = self.selected
        if row.choose:
            row.choose()
        elif row.adjust:
            row.adjust(1)

    def _edit_value(self, event: Input) -> bool:
        """Pass typing, Left, Right or a click to a row, and return whether the row took it."""
        row, action = self.selected, menu_action(event)
        typing = isinstance(event, Key) and key_name(event) and event.text.strip()
        if row.typed and (typing or isinstance(event, Paste)) and row.typed(event):
            return True
        if action in ("left", "right") and row.adjust:
            row.adjust(1 if action == "right" else -1)
            return True
        return self._hotspots.handle(event)

    def _click(self, at: int, step: int = 0) -> None:
        self.index = at
        if step and (adjust := self.selected.adjust):
            adjust(step)
        else:
            self.choose()

    def _start_frame(self) -> Sequence[FormRow]:
        """Clamp the selection, clear the last frame's hotspots, and return the rows to draw."""
        rows = self.rows()
        self.index = clamp(self.index, 0, len(rows) - 1)
        self._hotspots.clear()
        return rows

    def _draw_row(
        self, canvas: Canvas, line: Rect, row: FormRow, at: int, column: int, selected: bool
    ) -> None:
        plain = styles.ALARM if row.alarm else styles.VALUE
        label_style, value_style = (styles.SELECTED,) * 2 if selected else (styles.TEXT, plain)
        if selected:
            canvas.text(line.x, line.y, "▸".ljust(line.width), styles.SELECTED)
        label = clip(row.label, column - 5 if row.value else line.width - 3)
        canvas.text(line.x + 2, line.y, label, label_style)
        value = clip(row.value, line.width - column - (3 if row.adjust else 1))
        canvas.text(line.x + column, line.y, value, value_style)
        if row.adjust:
            right = min(column + (3 if row.gauge else self._value_width) + 1, line.width - 2)
            self._draw_arrows(canvas, line, at, (column - 2, right), selected)
        if row.gauge:
            self._draw_gauge(canvas, line.x + column + 7, line.y, row.gauge, at, value_style)
        self._hotspots.add(line, partial(self._click, at))

    def _draw_arrows(
        self, canvas: Canvas, line: Rect, at: int, columns: tuple[int, int], selected: bool
    ) -> None:
        for x, arrow, step in zip(columns, "◂▸", (-1, 1), strict=True):
            canvas.text(line.x + x, line.y, arrow, styles.SELECTED if selected else styles.BORDER)
            self._hotspots.add(Rect(line.x + x - 1, line.y, 3, 1), partial(self._click, at, step))

    def _draw_gauge(
        self, canvas: Canvas, left: int, y: int, gauge: Gauge, at: int, style: Style
    ) -> None:
        def put(value: int) -> None:
            self.index = at
            gauge.put(value)

        for x, value in enumerate(range(gauge.step, gauge.top + 1, gauge.step), left):
            canvas.text(x, y, "■" if value - gauge.step // 2 <= gauge.value else "·", style)
            self._hotspots.add(Rect(x, y, 1, 1), partial(put, value))


def _spoken_cells(row: FormRow, heading: Sequence[str]) -> tuple[str, str]:
    """Return a row's label, and its other cells, each named by its column if it has just one."""
    if len(split_cells("  ".join(heading))) < 2:
        return row.label, join_columns(map(plain, (row.value, row.result)))
    label, figure = re.findall(r"(.*?) *([0-9]*)$", row.label)[0] if heading[0] else (row.label, "")
    parts: list[str] = []
    for names, cells in zip(
        map(split_cells, heading), (figure, row.value, row.result), strict=True
    ):
        # The last columns are the ones that every row fills.
        unnamed = [""] * (len(found := split_cells(cells)) - len(names))
        pairs = zip([*unnamed, *names][-len(found) :], found, strict=False)
        parts += (f"{name.lower()} {cell}".strip() for name, cell in pairs)
    return label, ", ".join(parts)


class Columns(NamedTuple):
    """The position and width of a `FormTable`'s column of values."""

    start: int
    width: int


class FormTable(FormRows):
    """A form's rows in fixed columns of label, value and result.

    The first click on a row with a value only selects it, so that its note can be read.
    """

    def __init__(self, rows: Callable[[], Sequence[FormRow]], columns: Columns) -> None:
        super().__init__(rows)
        self._columns = columns
        self._result_x = columns.start + columns.width + 3

    def draw_heading(self, canvas: Canvas, line: Rect, heading: FormRow) -> None:
        if isinstance(canvas, Outline):
            canvas.heading = [heading.label, heading.value, heading.result]
            return
        canvas.text(line.x + 2, line.y, heading.label, styles.MUTED)
        self._draw_cells(canvas, line, heading, styles.MUTED, styles.MUTED)

    def draw(self, canvas: Canvas, area: Rect, focused: bool = True) -> None:
        if isinstance(canvas, Outline):
            self.describe_in(canvas)
            return
        rows = self._start_frame()
        for at, line in self._visible_rows(canvas, area, len(rows)):
            row, selected = rows[at], focused and at == self.index
            draw_list_row(canvas, line, ListRow(row.label), at == self.index, focused)
            cell_styles = (styles.SELECTED,) * 2 if selected else (styles.VALUE, styles.TEXT)
            self._draw_cells(canvas, line, row, *cell_styles)
            if row.adjust:
                arrows = self._columns.start - 2, self._result_x - 2
                self._draw_arrows(canvas, line, at, arrows, selected)
            elif row.choose and not row.value:
                self._hotspots.add(line, partial(self._click, at))

    def handle(self, event: Input) -> None:
        if not self._edit_value(event):
            self.navigate(event)

    def _draw_cells(
        self, canvas: Canvas, line: Rect, row: FormRow, value_style: Style, result_style: Style
    ) -> None:
        start, room = self._columns
        value = clip(row.value, line.width - start - 2)
        indent = room - width(value) if room <= 6 else 0  # A narrow column holds numbers.
        canvas.text(line.x + start + indent, line.y, value, value_style)
        result = clip(row.result, line.width - self._result_x)
        canvas.text(line.x + self._result_x, line.y, result, result_style)


class Form(PopupBox):
    def __init__(
        self,
        shell: Shell,
        title: str,
        rows: Callable[[], Sequence[FormRow]],
        width: int = 56,
        aside: DrawSidePane | None = None,
        aside_size: tuple[int, int] = (0, 0),
    ) -> None:
        """Make a form in a box. `aside` draws a pane to the right of the rows."""
        super().__init__(shell, title)
        self.rows = FormRows(rows)
        self.back_label = "done"
        self._width = width
        self._aside = aside
        self._aside_size = aside_size

    def size(self) -> tuple[int, int]:
        rows, notes = max(len(self.rows.rows()), self._aside_size[1]), self._note_rows()
        return self._width + self._aside_size[0], rows + notes + bool(notes)

    def buttons(self) -> Sequence[Button]:
        row = self.rows.selected
        verb = "type" if row.typed else "choose"
        return [
            Button(self.arrows("↑↓"), "select"),
            *([Button(self.arrows("←→"), "change")] if row.adjust else []),
            *([Button("Enter", verb, self.rows.choose)] if row.choose else []),
            Button("Esc", self.back_label, self.back),
        ]

    def draw_inside(self, canvas: Canvas, inside: Rect) -> None:
        notes, pane = self._note_rows(), self._aside_size[0]
        body = inside._replace(height=inside.height - notes - bool(notes))
        self.rows.draw(canvas, body._replace(width=body.width - pane))
        if self._aside:
            self._aside(canvas, body._replace(x=body.right - pane + 2, width=pane - 2))
        draw_note(canvas, inside._replace(y=body.bottom + 1, height=notes), self.rows.selected.note)

    def handle_other(self, event: Input) -> None:
        self.rows.handle(event)

    def _note_rows(self) -> int:
        room = self._width + self._aside_size[0]
        notes = {row.note for row in self.rows.rows() if row.note}
        return min(max((len(wrap(note, room)) for note in notes), default=0), 3)


def ask_choice(shell: Shell, title: str, answers: Sequence[FormRow], first: int = 0) -> Form:
    """Show a list that closes when a row is chosen, and then runs that row's action."""

    def answer(row: FormRow) -> None:
        shell.pop()
        if row.choose:
            row.choose()

    rows = [row._replace(choose=partial(answer, row)) for row in answers]
    form = Form(shell, title, lambda: rows)
    form.rows.index, form.back_label = first, "back"
    shell.push(form)
    return form
