"""Brushes, which are what can be put on a map, and the popup for choosing one."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import groupby
from typing import Any, NamedTuple

from textquest.canvas.canvas import Canvas
from textquest.canvas.cell import Cell
from textquest.canvas.text_width import clip, pad, width
from textquest.core.geometry import Rect, clamp
from textquest.input.events import Input, Mouse
from textquest.ui import styles
from textquest.ui.buttons import Button
from textquest.ui.menu import cycled
from textquest.ui.menu_input import is_click, key_name, menu_action, wheel_step
from textquest.ui.popup import PopupBox, draw_note
from textquest.ui.shell import Shell

COLUMNS, COLUMN_WIDTH = 3, 25


class Brush(NamedTuple):
    group: str
    name: str
    value: Any  # This is whatever the editor needs to paint or place with the brush.
    note: str = ""
    terrain: bool = False  # Terrain is painted by any tool. Objects are placed one at a time.


class Palette(NamedTuple):
    brushes: Sequence[Brush]
    current: Brush
    swatch: Callable[[Brush], list[Cell]]  # Returns a small picture of a brush.
    select: Callable[[Brush], None]


class PaletteBox(PopupBox):
    follows_pointer = True
    takes_all_keys = True

    def __init__(self, shell: Shell, palette: Palette) -> None:
        super().__init__(shell, "Palette")
        brushes, current, self._swatch, self._select = palette
        self._brushes = brushes
        self._index = brushes.index(current) if current in brushes else 0
        self._lines: list[str | list[int]] = []  # Each is a heading, or a row of brush numbers.
        for group, members in groupby(range(len(brushes)), lambda at: brushes[at].group):
            numbers = list(members)
            self._lines.append(group)
            self._lines += (numbers[at : at + COLUMNS] for at in range(0, len(numbers), COLUMNS))
        self._first = 0
        self._page = 1
        self._places: dict[int, Rect] = {}
        self._typed = ""  # The player has typed this much of a brush's name.

    def size(self) -> tuple[int, int]:
        return COLUMNS * COLUMN_WIDTH + 1, len(self._lines) + 3

    def buttons(self) -> Sequence[Button]:
        return [
            Button(self.arrows("←↑↓→"), "select"),
            Button("Tab", "next group", partial(self._skip_group, 1)),
            Button("A-Z", "find"),
            Button("Enter", "choose", self._choose),
            Button("Esc", "back", self.back),
        ]

    def draw_inside(self, canvas: Canvas, inside: Rect) -> None:
        self._page = page = inside.height - 3
        line = self._selected_line()
        first = clamp(self._first, line - page + 1, line - 1)
        self._first = clamp(first, 0, len(self._lines) - page)
        self._places.clear()
        for y, row in enumerate(self._lines[self._first :][:page], inside.y):
            if isinstance(row, str):
                x = canvas.text(inside.x, y, f"{row} ", styles.TITLE)
                canvas.text(x, y, "─" * (inside.right - x), styles.BORDER)
                continue
            for column, at in enumerate(row):
                place = Rect(inside.x + column * COLUMN_WIDTH, y, COLUMN_WIDTH, 1)
                self._draw_brush(canvas, place, at)
        for more, y, arrow, rows in (
            (self._first > 0, inside.y - 1, "▴", -page),
            (self._first + page < len(self._lines), inside.y + page, "▾", page),
        ):
            if more:
                canvas.text(inside.right - 8, y, f" {arrow} more ", styles.TITLE)
                self.hotspots.add(Rect(inside.right - 8, y, 8, 1), partial(self._move_rows, rows))
        brush = self._brushes[self._index]
        clipped = width(brush.name) >= self._name_width(brush)
        note = f"{brush.name}. {brush.note}" if clipped else brush.note
        draw_note(canvas, inside._replace(y=inside.bottom - 2, height=2), note)

    def handle_other(self, event: Input) -> None:
        name, action, count = key_name(event), menu_action(event), len(self._brushes)
        rows = {"up": -1, "down": 1, "page-up": -self._page, "page-down": self._page}
        letter = " " if name == "space" else name
        if len(letter) == 1 and self._find_by_letter(letter):
            return
        if name or action:
            self._typed = ""
        if name in ("tab", "shift+tab"):
            self._skip_group(1 if name == "tab" else -1)
        elif isinstance(event, Mouse) and not wheel_step(event):
            self._handle_mouse(event)
        elif action == "confirm":
            self._choose()
        elif action in rows:
            self._move_rows(rows[action])
        elif action:
            step = {"left": -1, "right": 1, "first": -count, "last": count}.get(action, 0)
            self._index = clamp(self._index + step, 0, count - 1)

    def _find_by_letter(self, letter: str) -> bool:
        """Add a letter to the typed name, or else start a name. Return whether a brush matches."""
        names, count = [brush.name.casefold() for brush in self._brushes], len(self._brushes)
        for typed in (self._typed + letter, letter):
            start = self._index + (typed == letter)
            onward = (at % count for at in range(start, start + count))
            if found := [at for at in onward if names[at].startswith(typed)]:
                self._index = names.index(typed) if typed in names else found[0]
                self._typed = typed
                return True
        return False

    def _draw_brush(self, canvas: Canvas, place: Rect, at: int) -> None:
        brush, chosen = self._brushes[at], at == self._index
        cells = self._swatch(brush)
        canvas.text(place.x, place.y, "▸" if chosen else " ", styles.TITLE)
        canvas.paste(place.x + 1, place.y, cells)
        room = self._name_width(brush)
        name = pad(clip(f" {brush.name}", room), room)
        style = styles.SELECTED if chosen else styles.TEXT
        canvas.text(place.x + 1 + len(cells), place.y, name, style)
        self._places[at] = place

    def _name_width(self, brush: Brush) -> int:
        """Return the columns left for a brush's name and the space before it."""
        return COLUMN_WIDTH - len(self._swatch(brush)) - 2

    def _selected_line(self) -> int:
        lines = enumerate(self._lines)
        return next(at for at, row in lines if isinstance(row, list) and self._index in row)

    def _move_rows(self, rows: int) -> None:
        lines = [row for row in self._lines if isinstance(row, list)]
        at = next(at for at, row in enumerate(lines) if self._index in row)
        row = lines[clamp(at + rows, 0, len(lines) - 1)]
        self._index = row[min(lines[at].index(self._index), len(row) - 1)]

    def _skip_group(self, step: int) -> None:
        groups = [brush.group for brush in self._brushes]
        self._index = groups.index(cycled(dict.fromkeys(groups), groups[self._index], step))
        self._first = self._selected_line() - 1

    def _handle_mouse(self, mouse: Mouse) -> None:
        for at, place in self._places.items():
            if place.contains(mouse.x, mouse.y) and (mouse.kind == "move" or is_click(mouse)):
                self._index = at
                if is_click(mouse):
                    self._choose()

    def _choose(self) -> None:
        self.shell.pop()
        self._select(self._brushes[self._index])
