"""Selection and scrolling, for every widget that shows a list of rows."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Sequence
from typing import Generic, TypeVar

from textquest.canvas.canvas import Canvas
from textquest.core.geometry import Rect, clamp
from textquest.input.events import Input, Mouse
from textquest.ui import styles
from textquest.ui.menu_input import is_click, menu_action

R = TypeVar("R")
MORE_WIDTH = 8  # A "more" mark takes this many columns.


def scroll_to_show(index: int, first: int, count: int, height: int) -> int:
    """Return the first visible row of a list, moved from `first` just enough to show `index`."""
    return clamp(clamp(first, index - height + 1, index), 0, count - height)


class ScrollingList(ABC, Generic[R]):
    """A list of rows, perhaps empty, that scrolls to keep the selected one in view."""

    def __init__(self, rows: Callable[[], Sequence[R]]) -> None:
        self.rows = rows
        self.index = 0
        self._first = 0
        self._area = Rect(0, 0, 0, 0)

    @abstractmethod
    def choose(self) -> None:
        """Do what the selected row offers."""

    def move(self, steps: int) -> None:
        self.index = clamp(self.index + steps, 0, len(self.rows()) - 1)

    def navigate(self, event: Input) -> None:
        """Select or choose a row. A click selects a row, and a second click chooses it."""
        action, count, page = menu_action(event), len(self.rows()), self._area.height
        steps = {"up": -1, "down": 1, "page-up": -page, "page-down": page}
        with_marks = self._area.inset(0, -1)
        if isinstance(event, Mouse) and not action and with_marks.contains(event.x, event.y):
            self._handle_mouse(event)
        elif action == "confirm":
            self.choose()
        elif action in ("up", "down") and count and not isinstance(event, Mouse):
            self.index = (self.index + steps[action]) % count
        elif action:
            self.move({**steps, "first": -count, "last": count}.get(action, 0))

    def _visible_rows(self, canvas: Canvas, area: Rect, count: int) -> Iterator[tuple[int, Rect]]:
        """Yield each visible row's index and place, and draw "more" above and below `area`."""
        self._area = area
        self._first = scroll_to_show(self.index, self._first, count, area.height)
        for y, at in enumerate(range(self._first, count)[: area.height], area.y):
            yield at, Rect(area.x, y, area.width, 1)
        if self._first:
            canvas.text(area.right - MORE_WIDTH, area.y - 1, " ▴ more ", styles.TITLE)
        if self._first + area.height < count:
            canvas.text(area.right - MORE_WIDTH, area.bottom, " ▾ more ", styles.TITLE)

    def _handle_mouse(self, mouse: Mouse) -> None:
        row, page = mouse.y - self._area.y, self._area.height
        at = self._first + row
        if not 0 <= at < len(self.rows()):
            return
        if is_click(mouse) and row in (-1, page):
            self.index = at
            self.move((page - 1) * (1 if row > 0 else -1))
        elif is_click(mouse) and at == self.index:
            self.choose()
        elif (is_click(mouse) or mouse.kind == "move") and 0 <= row < page:
            self.index = at
