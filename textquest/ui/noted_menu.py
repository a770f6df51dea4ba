"""A menu that shows every item's note under it, so that the items can be compared."""

from collections.abc import Callable, Sequence

from textquest.canvas.canvas import Canvas
from textquest.canvas.text_width import clip, width, wrap
from textquest.core.geometry import Rect
from textquest.input.events import Input, Mouse
from textquest.ui import styles
from textquest.ui.menu import Item, Menu
from textquest.ui.menu_input import is_click
from textquest.ui.outline import Outline

INDENT = 5  # The selection's pointer and an icon come before each label and its note.


class NotedMenu(Menu):
    def __init__(self, items: Callable[[], Sequence[Item]]) -> None:
        super().__init__(items)
        self.places: dict[int, Rect] = {}  # The last drawing put each shown item here.

    def height(self, room: int, gap: int) -> int:
        """Return the rows that all the items take, with `gap` blank rows between them."""
        return sum(1 + len(_note_lines(item, room)) + gap for item in self.items()) - gap

    def draw(self, canvas: Canvas, area: Rect, shows_selection: bool = True) -> None:
        if isinstance(canvas, Outline):
            self.describe_in(canvas)
            return
        items = self.items()
        self.index = min(self.index, len(items) - 1)
        gap = int(self.height(area.width, 1) <= area.height)
        heights = [1 + len(_note_lines(item, area.width)) for item in items]
        fitting = (n for n in range(self.index) if sum(heights[n : self.index + 1]) <= area.height)
        y, self.places = area.y, {}
        for index in range(next(fitting, self.index), len(items)):
            if y + heights[index] > area.bottom:
                canvas.text(area.right, area.bottom - 1, "▾", styles.MUTED)
                break
            self.places[index] = place = area._replace(y=y, height=heights[index])
            _draw_item(canvas, place, items[index], shows_selection and index == self.index)
            y += heights[index] + gap
        if 0 not in self.places:
            canvas.text(area.right, area.y, "▴", styles.MUTED)

    def handle(self, event: Input) -> None:
        if not (isinstance(event, Mouse) and is_click(event)):
            super().handle(event)
            return
        for index, place in self.places.items():
            if place.contains(event.x, event.y):
                self.index = index
                if choose := self.selected.choose:
                    choose()


def _note_lines(item: Item, room: int) -> list[str]:
    return wrap(item.note, room - INDENT) if item.note else []


def _draw_item(canvas: Canvas, place: Rect, item: Item, chosen: bool) -> None:
    value = clip(item.value, place.width - INDENT - width(item.label) - 3)
    if chosen:
        canvas.text(place.x, place.y, "▸".ljust(place.width), styles.SELECTED)
    plain = styles.ALARM if item.alarm else styles.VALUE
    canvas.text(place.x + INDENT, place.y, item.label, styles.SELECTED if chosen else styles.TITLE)
    canvas.text(
        place.right - width(value) - 1, place.y, value, styles.SELECTED if chosen else plain
    )
    for y, line in enumerate(_note_lines(item, place.width), place.y + 1):
        canvas.text(place.x + INDENT, y, line, styles.TEXT if chosen else styles.MUTED)
