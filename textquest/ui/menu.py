"""The menu widget: a list of items to choose from by key, wheel or click."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import NamedTuple, TypeVar

from textquest.canvas.canvas import Canvas
from textquest.canvas.text_width import clip, width
from textquest.core.geometry import Rect, clamp
from textquest.input.events import Input, Key, Mouse, Phase
from textquest.ui import styles
from textquest.ui.menu_input import is_click, menu_action
from textquest.ui.outline import Choice, Outline
from textquest.ui.scrolling_list import scroll_to_show

T = TypeVar("T")


class Item(NamedTuple):
    label: str
    choose: Callable[[], object] | None = None
    value: str = ""  # This is shown to the right of the label.
    note: str = ""  # This is shown under the menu while the item is selected.
    adjust: Callable[[int], object] | None = None  # Left calls this with -1, and Right with 1.
    remove: Callable[[], object] | None = None
    alarm: bool = False
    key: str = ""  # This letter chooses the item, whichever is selected.


def cycled(choices: Iterable[T], current: T, step: int = 1) -> T:
    """Return the choice that is `step` places after `current`, going round at either end."""
    values = list(choices)
    return values[(values.index(current) + step) % len(values)]


def retry_item(retry: Callable[[], object], note: str = "") -> Item:
    """Return the item with which every game's results offer another try."""
    return Item("Retry", retry, note=note, key="r")


class Menu:
    def __init__(self, items: Callable[[], Sequence[Item]]) -> None:
        """Make a menu that calls `items` at every use, so that it is never out of date."""
        self.items = items
        self.index = 0
        self._first = 0
        self._area = Rect(0, 0, 0, 0)

    @property
    def selected(self) -> Item:
        items = self.items()
        return items[min(self.index, len(items) - 1)]

    def describe_in(self, outline: Outline) -> None:
        for at, item in enumerate(self.items()):
            label, choose, value, note, adjust, remove, *_ = item
            select = partial(setattr, self, "index", at)
            outline.choices.append(Choice(label, choose, value, note, adjust, remove, select))

    def draw(self, canvas: Canvas, area: Rect, shows_selection: bool = True) -> None:
        if isinstance(canvas, Outline):
            self.describe_in(canvas)
            return
        items = self.items()
        self._area = area
        self.index = min(self.index, len(items) - 1)
        self._first = scroll_to_show(self.index, self._first, len(items), area.height)
        column = _value_column(items)
        for y, index in enumerate(range(self._first, len(items))[: area.height], area.y):
            chosen = shows_selection and index == self.index
            _draw_item(canvas, area._replace(y=y), items[index], column, chosen)
        if self._first:
            canvas.text(area.right, area.y, "▴", styles.MUTED)
        if self._first + area.height < len(items):
            canvas.text(area.right, area.bottom - 1, "▾", styles.MUTED)

    def handle(self, event: Input) -> None:
        count = len(self.items())
        action = menu_action(event)
        if isinstance(event, Mouse) and is_click(event):
            if (clicked := self.row_at(event.x, event.y)) is not None:
                action = "left" if self._is_on_left_arrow(clicked, event.x) else "confirm"
                self.index = clicked
        elif isinstance(event, Key) and event.phase is Phase.PRESS and not action:
            keys = [item.key for item in self.items()]
            if event.name and event.name in keys:
                self.index, action = keys.index(event.name), "confirm"
        item, page = self.selected, self._area.height
        match action:
            case "up" | "down":
                self.index = (self.index + (1 if action == "down" else -1)) % count
            case "page-up" | "page-down" | "first" | "last":
                step = {"page-up": -page, "page-down": page, "first": -count, "last": count}
                self.index = clamp(self.index + step[action], 0, count - 1)
            case "confirm" if item.choose:
                item.choose()
            case "confirm" | "left" | "right" if item.adjust:
                item.adjust(-1 if action == "left" else 1)
            case "remove" if item.remove:
                item.remove()

    def row_at(self, x: int, y: int) -> int | None:
        """Return the index of the item that was drawn at a cell, if any."""
        index = self._first + y - self._area.y
        return index if self._area.contains(x, y) and index < len(self.items()) else None

    def _is_on_left_arrow(self, index: int, x: int) -> bool:
        arrow = self._area.x + _value_column(self.items()) - 2
        return index == self.index and bool(self.selected.adjust) and abs(x - arrow) <= 1


def _value_column(items: Sequence[Item]) -> int:
    return max((width(item.label) for item in items if item.value), default=0) + 5


def _draw_item(canvas: Canvas, row: Rect, item: Item, column: int, chosen: bool) -> None:
    label = clip(item.label, row.width - 3)
    value = clip(item.value, row.width - column - (3 if item.adjust else 1))
    if chosen:
        canvas.text(row.x, row.y, "▸".ljust(row.width), styles.SELECTED)
    canvas.text(row.x + 2, row.y, label, styles.SELECTED if chosen else styles.TEXT)
    if chosen and item.adjust:
        canvas.text(row.x + column - 2, row.y, f"◂ {value} ▸", styles.SELECTED)
    else:
        plain = styles.ALARM if item.alarm else styles.VALUE
        canvas.text(row.x + column, row.y, value, styles.SELECTED if chosen else plain)
