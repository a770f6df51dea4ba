"""Lists of properties. Each change takes effect at once, so there is nothing to confirm."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from textquest.canvas.canvas import Canvas
from textquest.canvas.cell import Style
from textquest.canvas.text_width import clip, width, wrap
from textquest.core.geometry import Rect, clamp
from textquest.input.events import Input, Key, Paste
from textquest.ui import styles
from textquest.ui.buttons import Button, Hotspots
from textquest.ui.menu_input import key_name, menu_action, wheel_step
from textquest.ui.popup import PopupBox, draw_note
from textquest.ui.shell import Shell

DrawSidePane = Callable[[Canvas, Rect], None]


class Gauge(NamedTuple):
    """A bar beside a number. A click on it sets the number, where stepping would take all day."""

    value: int
    top: int
    step: int  # For each block.
    put: Callable[[int], object]


class FormRow(NamedTuple):
    label: str
    choose: Callable[[], object] | None = None
    value: str = ""
    note: str = ""  # Shown while it is selected.
    adjust: Callable[[int], object] | None = None  # Left and Right step through its values.
    typed: Callable[[Input], object] | None = None  # Takes a character or a paste.
    alarm: bool = False
    gauge: Gauge | None = None


class FormRows:
    """A form's rows, for any part of a screen."""

    def __init__(self, entries: Callable[[], Sequence[FormRow]]) -> None:
        self.entries = entries
        self.index = 0
        self._first = self._widest = 0
        self._spots = Hotspots()

    @property
    def selected(self) -> FormRow:
        entries = self.entries()
        return entries[min(self.index, len(entries) - 1)] if entries else FormRow("")

    def draw(self, canvas: Canvas, area: Rect, focused: bool = True) -> None:
        entries = self.entries()
        self.index = clamp(self.index, 0, len(entries) - 1)
        self._first = clamp(self._first, self.index - area.height + 1, self.index)
        self._first = clamp(self._first, 0, len(entries) - area.height)
        self._spots.clear()
        column = max((width(entry.label) for entry in entries if entry.value), default=0) + 6
        column = min(column, area.width * 2 // 3)
        # The arrows line up, and stay put for one click after another.
        widths = (width(entry.value) + 1 for entry in entries if entry.adjust)
        self._widest = max([self._widest, *(-(-columns // 5) * 5 for columns in widths)])
        for y, at in enumerate(range(self._first, len(entries))[: area.height], area.y):
            row = Rect(area.x, y, area.width, 1)
            self._draw_entry(canvas, row, entries[at], at, column, focused and at == self.index)
        if self._first:
            self._draw_more(canvas, area.right - 8, area.y - 1, "▴", -area.height)
        if self._first + area.height < len(entries):
            self._draw_more(canvas, area.right - 8, area.bottom, "▾", area.height)

    def handle(self, event: Input) -> bool:
        """Whether the event was of use to it."""
        entry, count = self.selected, max(len(self.entries()), 1)
        action = menu_action(event)
        typing = isinstance(event, Key) and key_name(event) and event.text.strip()
        if entry.typed and (typing or isinstance(event, Paste)) and entry.typed(event):
            return True
        if wheel_step(event):
            self._move(wheel_step(event))
        elif action in ("up", "down"):
            self.index = (self.index + (1 if action == "down" else -1)) % count
        elif action in ("page-up", "page-down") and entry.adjust:
            entry.adjust(10 if action == "page-up" else -10)
        elif action in ("first", "last", "page-up", "page-down"):
            self._move({"first": -count, "last": count, "page-up": -10, "page-down": 10}[action])
        elif action in ("left", "right") and entry.adjust:
            entry.adjust(1 if action == "right" else -1)
        elif action == "confirm":
            self.choose()
        else:
            return self._spots.handle(event)
        return True

    def choose(self) -> None:
        entry = self.selected
        if entry.choose:
            entry.choose()
        elif entry.adjust:
            entry.adjust(1)

    def _move(self, rows: int) -> None:
        self.index = clamp(self.index + rows, 0, len(self.entries()) - 1)

    def _click(self, at: int, step: int = 0) -> None:
        self.index = at
        if step and (adjust := self.selected.adjust):
            adjust(step)
        else:
            self.choose()

    def _draw_more(self, canvas: Canvas, x: int, y: int, arrow: str, rows: int) -> None:
        canvas.text(x, y, f" {arrow} more ", styles.TITLE)
        self._spots.add(Rect(x, y, 8, 1), partial(self._move, rows))

    def _draw_entry(
        self, canvas: Canvas, row: Rect, entry: FormRow, at: int, column: int, chosen: bool
    ) -> None:
        plain = styles.ALARM if entry.alarm else styles.VALUE
        label_look, value_look, arrow_look = (
            (styles.SELECTED,) * 3 if chosen else (styles.TEXT, plain, styles.BORDER)
        )
        if chosen:
            canvas.text(row.x, row.y, "▸".ljust(row.width), styles.SELECTED)
        label = clip(entry.label, column - 5 if entry.value else row.width - 3)
        canvas.text(row.x + 2, row.y, label, label_look)
        value = clip(entry.value, row.width - column - (3 if entry.adjust else 1))
        canvas.text(row.x + column, row.y, value, value_look)
        if entry.adjust:
            right = min(column + (3 if entry.gauge else self._widest) + 1, row.width - 2)
            for x, arrow, step in ((column - 2, "◂", -1), (right, "▸", 1)):
                canvas.text(row.x + x, row.y, arrow, arrow_look)
                self._spots.add(Rect(row.x + x - 1, row.y, 3, 1), partial(self._click, at, step))
        if entry.gauge:
            self._draw_gauge(canvas, row.x + column + 7, row.y, entry.gauge, at, value_look)
        self._spots.add(row, partial(self._click, at))

    def _draw_gauge(
        self, canvas: Canvas, left: int, y: int, gauge: Gauge, at: int, style: Style
    ) -> None:
        def put(value: int) -> None:
            self.index = at
            gauge.put(value)

        for x, value in enumerate(range(gauge.step, gauge.top + 1, gauge.step), left):
            canvas.text(x, y, "■" if value - gauge.step // 2 <= gauge.value else "·", style)
            self._spots.add(Rect(x, y, 1, 1), partial(put, value))


class Form(PopupBox):
    def __init__(
        self,
        shell: Shell,
        title: str,
        entries: Callable[[], Sequence[FormRow]],
        width: int = 56,
        aside: DrawSidePane | None = None,
        aside_size: tuple[int, int] = (0, 0),
    ) -> None:
        """`aside` draws a picture or some figures, in a pane to the right of the rows."""
        super().__init__(shell, title)
        self.rows = FormRows(entries)
        self.back_label = "done"
        self._width = width
        self._aside = aside
        self._aside_size = aside_size

    def size(self) -> tuple[int, int]:
        rows, notes = max(len(self.rows.entries()), self._aside_size[1]), self._note_rows()
        return self._width + self._aside_size[0], rows + notes + bool(notes)

    def buttons(self) -> Sequence[Button]:
        entry = self.rows.selected
        verb = "type" if entry.typed else "choose"
        return [
            Button(self.arrows("↑↓"), "select"),
            *([Button(self.arrows("←→"), "change")] if entry.adjust else []),
            *([Button("Enter", verb, self.rows.choose)] if entry.choose else []),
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
        notes = {entry.note for entry in self.rows.entries() if entry.note}
        return min(max((len(wrap(note, room)) for note in notes), default=0), 3)


def ask_choice(shell: Shell, title: str, answers: Sequence[FormRow], first: int = 0) -> Form:
    """A list that closes when one of its rows is chosen, and then acts."""

    def answer(entry: FormRow) -> None:
        shell.pop()
        if entry.choose:
            entry.choose()

    entries = [entry._replace(choose=partial(answer, entry)) for entry in answers]
    form = Form(shell, title, lambda: entries)
    form.rows.index, form.back_label = first, "back"
    shell.push(form)
    return form
