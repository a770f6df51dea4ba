"""Making a map larger or smaller."""

from collections.abc import Callable, Sequence

from textquest.core.geometry import Point


def resized_rows(
    rows: Sequence[str], size: Point, shift: Point = (0, 0), beyond: Callable[[str], str] = str
) -> tuple[str, ...]:
    """Return a map's rows, shifted and resized. `beyond` gives the terrain past an edge's mark."""
    (width, height), (dx, dy) = size, shift

    def widened(row: str) -> str:
        row = beyond(row[0]) * dx + row[max(-dx, 0) :]
        return row[:width].ljust(width, beyond(row[-1]))

    wide = [widened(row) for row in rows]
    top, bottom = ("".join(map(beyond, wide[at])) for at in (0, -1))
    return tuple(([top] * dy + wide[max(-dy, 0) :] + [bottom] * height)[:height])
