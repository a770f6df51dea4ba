"""The map editor's tools, and the cells that a line, a rectangle or a fill covers."""

from collections.abc import Callable
from typing import NamedTuple

from textquest.core.geometry import Point, spanned
from textquest.core.grid import ray


class Tool(NamedTuple):
    key: str
    label: str
    verb: str  # This ends the hint, as in "Enter or a click draws".
    second_verb: str = ""  # Only a tool that takes two points has a second verb.


PAINT = Tool("D", "Draw", "draws")
LINE = Tool("L", "Line", "starts a line", "ends the line")
RECTANGLE = Tool("R", "Rect", "starts a rectangle", "ends the rectangle")
FILL = Tool("F", "Fill", "fills this patch")
PICK = Tool("C", "Copy", "copies this to the brush")
MOVE = Tool("M", "Move", "picks this up", "puts it down")
EDIT = Tool("E", "Edit", "edits this")
ERASE = Tool("X", "Erase", "erases")
SELECT = Tool("V", "Select", "starts a rectangle to copy, move or mirror", "ends it")
TOOLS = (PAINT, LINE, RECTANGLE, FILL, PICK, MOVE, EDIT, ERASE, SELECT)
PLACE_SELECTION = Tool("", "", "", "puts it down")  # This is in use while a preview is shown.
FOR_TERRAIN = (LINE, RECTANGLE, FILL)


def line(start: Point, end: Point) -> list[Point]:
    return [start, *ray(start, end, max(abs(end[0] - start[0]), abs(end[1] - start[1])))]


def rectangle(start: Point, end: Point) -> list[Point]:
    area = spanned(start, end)
    return [(x, y) for y in range(area.y, area.bottom) for x in range(area.x, area.right)]


def flood_fill(start: Point, size: Point, fill_key: Callable[[Point], object]) -> list[Point]:
    """Return the cells that have the same `fill_key` as `start` and are joined to it by sides."""
    (width, height), wanted = size, fill_key(start)
    cells, seen = [start], {start}
    for x, y in cells:
        for cell in ((x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)):
            if cell not in seen and 0 <= cell[0] < width and 0 <= cell[1] < height:
                seen.add(cell)
                if fill_key(cell) == wanted:
                    cells.append(cell)
    return cells
