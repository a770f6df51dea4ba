"""The part of a map that an editor shows, and scrolling it."""

from functools import partial

from textquest.canvas.canvas import Canvas
from textquest.core.geometry import Point, Rect, clamp
from textquest.ui import styles
from textquest.ui.buttons import Hotspots

MARGIN = 2  # This many cells are kept in view round the cursor.


class MapViewport:
    def __init__(self, cell_width: int) -> None:
        self.cell_width = cell_width
        self.visible = Rect(0, 0, 0, 0)  # These map cells are shown. None is past the map's edge.
        self.area = Rect(0, 0, 0, 0)  # The visible cells fill this part of the screen.
        self._size: Point = (0, 0)

    def fit(self, room: Rect, size: Point, cursor: Point) -> None:
        """Fit the viewport to an area of the screen. A smaller map is centred in it."""
        across, down = min(room.width // self.cell_width, size[0]), min(room.height, size[1])
        area = room.centred(across * self.cell_width, down)
        if (area, size) != (self.area, self._size):
            self.area, self._size = area, size
            self.visible = self.visible._replace(width=across, height=down)
            self.show(cursor)

    def show(self, cell: Point) -> None:
        """Scroll just enough to show a cell, or centre on the cell if it is far off."""
        (x, y), visible = cell, self.visible
        if not visible.inset(-MARGIN, -MARGIN).contains(x, y):
            self._scroll_to(x - visible.width // 2, y - visible.height // 2)
            return
        self._scroll_to(
            clamp(visible.x, x + MARGIN + 1 - visible.width, x - MARGIN),
            clamp(visible.y, y + MARGIN + 1 - visible.height, y - MARGIN),
        )

    def show_area(self, area: Rect) -> None:
        """Scroll just enough to show an area, or its top left part if it is too large."""
        visible = self.visible
        x = min(max(visible.x, area.right - visible.width), area.x)
        self._scroll_to(x, min(max(visible.y, area.bottom - visible.height), area.y))

    def scroll(self, dx: int, dy: int) -> None:
        self._scroll_to(self.visible.x + dx, self.visible.y + dy)

    def scroll_by_wheel(self, notches: int) -> None:
        """Scroll up or down, or sideways once the map's top or bottom is reached."""
        before = self.visible
        self.scroll(0, 2 * notches)
        if self.visible == before:
            self.scroll(8 // self.cell_width * notches, 0)

    def cell_at(self, x: int, y: int) -> Point:
        """Return the map cell at a screen position. The cell may be off the map."""
        column = (x - self.area.x) // self.cell_width
        return self.visible.x + column, self.visible.y + y - self.area.y

    def screen_position(self, cell: Point) -> Point:
        x, y = cell[0] - self.visible.x, cell[1] - self.visible.y
        return self.area.x + x * self.cell_width, self.area.y + y

    def draw_arrows(self, canvas: Canvas, hotspots: Hotspots, stark: bool) -> None:
        """Draw a clickable scroll arrow at each edge that has more of the map beyond it."""
        area, visible, (width, height) = self.area, self.visible, self._size
        middle, level = area.x + area.width // 2 - 1, area.y + area.height // 2
        across, down = visible.width // 2, visible.height // 2
        for more, x, y, arrow, step in (
            (visible.x > 0, area.x, level, "◂ ", (-across, 0)),
            (visible.right < width, area.right - 2, level, " ▸", (across, 0)),
            (visible.y > 0, middle, area.y, " ▴ ", (0, -down)),
            (visible.bottom < height, middle, area.bottom - 1, " ▾ ", (0, down)),
        ):
            if more:
                canvas.text(x, y, arrow, styles.SELECTED if stark else styles.BAR_KEY)
                hotspots.add(Rect(x, y, len(arrow), 1), partial(self.scroll, *step))

    def _scroll_to(self, x: int, y: int) -> None:
        visible, (width, height) = self.visible, self._size
        x, y = clamp(x, 0, width - visible.width), clamp(y, 0, height - visible.height)
        self.visible = visible._replace(x=x, y=y)
