"""Making a map larger or smaller."""

from collections.abc import Callable

from textquest.core.geometry import Point
from textquest.editor.levels.plan import Sheet


def resized(
    sheet: Sheet, size: Point, at_left: bool, at_top: bool, beyond: Callable[[str], str]
) -> Sheet:
    """`beyond` gives the terrain that carries on from whatever was at the edge."""
    (width, height), (old_width, old_height) = size, sheet.size
    dx, dy = (width - old_width) * at_left, (height - old_height) * at_top

    def widened(row: str) -> str:
        row = beyond(row[0]) * dx + row[max(-dx, 0) :]
        return row[:width].ljust(width, beyond(row[-1]))

    rows = [widened(row) for row in sheet.rows]
    top, foot = ("".join(map(beyond, rows[at])) for at in (0, -1))
    rows = ([top] * dy + rows[max(-dy, 0) :] + [foot] * height)[:height]
    moved = {(x + dx, y + dy): label for (x, y), label in sheet.labels.items()}
    labels = {
        (x, y): label for (x, y), label in moved.items() if 0 <= x < width and 0 <= y < height
    }
    return Sheet(sheet.keys, tuple(rows), labels)
