"""Drawing on a canvas in world coordinates, through a camera's view."""

from collections.abc import Iterator

from textquest.canvas.appearance import Appearance
from textquest.canvas.canvas import Canvas
from textquest.canvas.cell import Cell, Style, unpack_style
from textquest.canvas.colour import Colour
from textquest.core.geometry import Point, Rect, clamp


def view_start(middle: int, view: int, world: int) -> int:
    """Return where a camera's view starts along one axis. A smaller world is centred in it."""
    return (world - view) // 2 if world < view else clamp(middle - view // 2, 0, world - view)


class WorldCanvas:
    """The part of a canvas that shows the world. Nothing is drawn outside that part."""

    def __init__(self, canvas: Canvas, seen: Rect, top: int, appearance: Appearance) -> None:
        self.canvas = canvas
        self.seen = seen  # The world cells in view.
        self.appearance = appearance
        self._dy = top - seen.y
        self._columns = range(seen.x, seen.right)
        self._rows = range(seen.y, seen.bottom)

    def background(self, x: int, y: int) -> Colour:
        """Return the background colour of a cell that is in view."""
        return unpack_style(self.canvas.rows[y + self._dy][x - self.seen.x]).bg

    def stamp(self, x: int, y: int, glyph: str, fg: Colour, bold: bool = True) -> None:
        if x in self._columns and y in self._rows:
            self.canvas.stamp(x - self.seen.x, y + self._dy, glyph, fg, bold)

    def text(self, x: int, y: int, text: str, style: Style) -> None:
        if y in self._rows:
            self.canvas.text(x - self.seen.x, y + self._dy, text, style)

    def put(self, x: int, y: int, cell: Cell) -> None:
        """Draw one narrow cell that is in view."""
        if (row := y + self._dy) in self.canvas.wide_rows:
            self.canvas.paste(x - self.seen.x, row, [cell])
        else:
            self.canvas.rows[row][x - self.seen.x] = cell

    def paste(self, x: int, y: int, cells: list[Cell]) -> None:
        if y in self._rows:
            self.canvas.paste(x - self.seen.x, y + self._dy, cells)

    def cells(self, area: Rect) -> Iterator[Point]:
        """Yield the cells of `area` that are in view."""
        seen = self.seen
        for y in range(max(area.y, seen.y), min(area.bottom, seen.bottom)):
            for x in range(max(area.x, seen.x), min(area.right, seen.right)):
                yield x, y
