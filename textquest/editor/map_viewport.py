"""The part of a map that is on screen."""

from functools import partial

from textquest.canvas.canvas import Canvas
from textquest.core.geometry import Point, Rect, clamp
from textquest.ui import styles
from textquest.ui.buttons import Hotspots

MARGIN = 2  # Cells kept in view round the cursor.


class Window:
    def __init__(self, cell_width: int) -> None:
        self.cell_width = cell_width
        self.seen = Rect(0, 0, 0, 0)  # In cells, and never past the map's edge.
        self.area = Rect(0, 0, 0, 0)  # Where those are on the screen.
        self._size: Point = (0, 0)

    def fit(self, room: Rect, size: Point, cursor: Point) -> None:
        """Take this part of the screen. A map that is smaller is centred in it."""
        across, down = min(room.width // self.cell_width, size[0]), min(room.height, size[1])
        area = room.centred(across * self.cell_width, down)
        if (area, size) != (self.area, self._size):
            self.area, self._size = area, size
            self.seen = self.seen._replace(width=across, height=down)
            self.show(cursor)

    def show(self, cell: Point) -> None:
        """Scroll no further than is needed, unless the cell is far off."""
        (x, y), seen = cell, self.seen
        if not seen.inset(-MARGIN, -MARGIN).contains(x, y):
            self._look_from(x - seen.width // 2, y - seen.height // 2)
            return
        self._look_from(
            clamp(seen.x, x + MARGIN + 1 - seen.width, x - MARGIN),
            clamp(seen.y, y + MARGIN + 1 - seen.height, y - MARGIN),
        )

    def scroll(self, dx: int, dy: int) -> None:
        self._look_from(self.seen.x + dx, self.seen.y + dy)

    def roll(self, notches: int) -> None:
        """The wheel goes down the map, and then along it."""
        before = self.seen
        self.scroll(0, 2 * notches)
        if self.seen == before:
            self.scroll(8 // self.cell_width * notches, 0)

    def cell_at(self, x: int, y: int) -> Point:
        """The cell under a place on the screen. It may be off the map."""
        return self.seen.x + (x - self.area.x) // self.cell_width, self.seen.y + y - self.area.y

    def place_of(self, cell: Point) -> Point:
        x, y = cell[0] - self.seen.x, cell[1] - self.seen.y
        return self.area.x + x * self.cell_width, self.area.y + y

    def draw_arrows(self, canvas: Canvas, spots: Hotspots, stark: bool) -> None:
        """One at each edge with more of the map beyond it. A click on it scrolls."""
        area, seen, (width, height) = self.area, self.seen, self._size
        middle, level = area.x + area.width // 2 - 1, area.y + area.height // 2
        across, down = seen.width // 2, seen.height // 2
        for more, x, y, arrow, step in (
            (seen.x > 0, area.x, level, "◂ ", (-across, 0)),
            (seen.right < width, area.right - 2, level, " ▸", (across, 0)),
            (seen.y > 0, middle, area.y, " ▴ ", (0, -down)),
            (seen.bottom < height, middle, area.bottom - 1, " ▾ ", (0, down)),
        ):
            if more:
                canvas.text(x, y, arrow, styles.SELECTED if stark else styles.BAR_KEY)
                spots.add(Rect(x, y, len(arrow), 1), partial(self.scroll, *step))

    def _look_from(self, x: int, y: int) -> None:
        seen, (width, height) = self.seen, self._size
        self.seen = seen._replace(
            x=clamp(x, 0, width - seen.width), y=clamp(y, 0, height - seen.height)
        )
