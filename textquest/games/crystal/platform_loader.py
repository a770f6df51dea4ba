"""Reading a map's moving platforms from the marks that draw them."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from textquest.core.geometry import Point
from textquest.core.text import counted
from textquest.games.crystal.rules.platforms import Platform, shuttle_path, wheel_paths
from textquest.games.crystal.rules.terrain import BALLOON, HUB, PLATFORM, STOP

MAX_PLATFORMS = 40
RADII = range(3, 21)  # A wheel's radius is this many rows.
RUN = re.compile(f"{PLATFORM}+|{BALLOON}+")


class FoundPlatforms(NamedTuple):
    platforms: tuple[Platform, ...]
    problems: tuple[tuple[Point, str], ...]


@lru_cache(maxsize=64)
def find_platforms(rows: tuple[str, ...]) -> FoundPlatforms:
    """Return the platforms that a map's rows draw, and what is wrong with any others."""
    platforms: list[Platform] = []
    problems, used = [], set()
    for columns, y, end in drawn_platforms(rows):
        if len(platforms) >= MAX_PLATFORMS:
            problem = f"the map is past the limit of {MAX_PLATFORMS} moving platforms"
            return FoundPlatforms(tuple(platforms), (((columns[0], y), problem),))
        used.add(end)
        try:
            platforms += _platforms(rows, columns, y, end)
        except ValueError as error:
            problems.append(((columns[0], y), str(error)))
    spare = "no platform has this as its nearest stop or hub, in its own row or columns"
    problems += ((end, spare) for end in _ends(rows) if end not in used)
    return FoundPlatforms(tuple(platforms), tuple(problems))


def drawn_platforms(rows: tuple[str, ...]) -> Iterator[tuple[range, int, Point | None]]:
    """Yield the columns and row of each platform as it is drawn, and its nearest stop or hub."""
    ends = _ends(rows)
    for y, row in enumerate(rows):
        for found in RUN.finditer(row) if PLATFORM in row or BALLOON in row else ():
            columns = range(*found.span())
            yield columns, y, min(_in_line(ends, columns, y), default=(0, None))[1]


def _ends(rows: tuple[str, ...]) -> list[Point]:
    marked = ((y, row) for y, row in enumerate(rows) if STOP in row or HUB in row)
    return [(at.start(), y) for y, row in marked for at in re.finditer(f"[{STOP}{HUB}]", row)]


def _in_line(ends: list[Point], columns: range, row: int) -> Iterator[tuple[int, Point]]:
    """Yield the distance and cell of each stop or hub in a platform's row or columns."""
    for x, y in ends:
        if y == row:
            yield min(abs(x - columns[0]), abs(x - columns[-1])), (x, y)
        elif x in columns:
            yield 2 * abs(y - row), (x, y)


def _platforms(rows: tuple[str, ...], columns: range, y: int, end: Point | None) -> list[Platform]:
    if end is None:
        raise ValueError(f"this platform has no stop {STOP!r} or hub {HUB!r} in its row or columns")
    left, width, (end_x, end_y) = columns[0], len(columns), end
    balloon = rows[y][left] == BALLOON
    if rows[end_y][end_x] == STOP:
        # A platform goes just far enough to cover its stop.
        to_left = min(max(left, end_x - width + 1), end_x)
        return [Platform.on(shuttle_path((left, y), (to_left, end_y)), width, None, balloon)]
    radius = abs(end_y - y) or abs(end_x - left - width // 2) // 2
    if radius not in RADII:
        expected = f"{RADII[0]} to {RADII[-1]}, counting two columns as a row"
        found = counted(radius, "row")
        raise ValueError(f"this platform is {found} from its hub; expected {expected}")
    paths = wheel_paths((end_x - width // 2, end_y), radius)
    if not all(0 <= x <= len(rows[0]) - width and 0 <= row < len(rows) for x, row in paths[0]):
        raise ValueError("this platform's wheel doesn't fit on the map")
    return [Platform.on(path, width, end, balloon) for path in paths]
