"""Moving platforms, whose places follow from the clock alone."""

from typing import NamedTuple

from textquest.core.geometry import Point

COLUMN_TICKS, ROW_TICKS = 3, 5  # A platform takes at least this long to cross a cell.
PAUSE_TICKS = 36  # It waits this long at each end, which allows for slow reactions and plain keys.
PERIOD_STEP = 96  # Periods are multiples of this, so that tracks of like length keep in step.
NEAR_COLUMNS = 3  # One move of the hero's can't touch a platform from further off.
WHEEL_PLATFORMS = 4
WHEEL_TICKS_PER_ROW = 40  # A turn takes at least this long for each row of a wheel's radius.


class Platform(NamedTuple):
    width: int
    path: tuple[Point, ...]  # This has its left cell for each tick of its period.
    columns: range  # It matters to the hero only while he is in one of these.
    hub: Point | None  # A wheel's platforms go round this cell.
    balloon: bool

    @classmethod
    def on(
        cls, path: tuple[Point, ...], width: int, hub: Point | None, balloon: bool
    ) -> "Platform":
        (left, _), (right, _) = min(path), max(path)
        columns = range(left - NEAR_COLUMNS, right + width + NEAR_COLUMNS)
        return cls(width, path, columns, hub, balloon)

    def at(self, clock: int) -> Point:
        return self.path[clock % len(self.path)]

    def holds(self, x: int, y: int, clock: int) -> bool:
        """Return whether something in this cell is standing on the platform."""
        left, row = self.at(clock)
        return y + 1 == row and left <= x < left + self.width


def shuttle_path(start: Point, end: Point) -> tuple[Point, ...]:
    """Return the path of a platform that goes to and fro, and pauses at each end."""
    (x, y), dx, dy = start, end[0] - start[0], end[1] - start[1]
    half = _period(2 * (PAUSE_TICKS + COLUMN_TICKS * abs(dx) + ROW_TICKS * abs(dy))) // 2
    ticks = half - PAUSE_TICKS
    way = [(x + _rounded(dx * n, ticks), y + _rounded(dy * n, ticks)) for n in range(ticks)]
    return (*[start] * PAUSE_TICKS, *way, *[end] * PAUSE_TICKS, *reversed(way))


def wheel_paths(centre: Point, radius: int) -> list[tuple[Point, ...]]:
    """Return the paths of a wheel's platforms, which turn clockwise. `radius` is in rows."""
    period = _period(WHEEL_TICKS_PER_ROW * radius)
    quarter = period // 4
    path = tuple(
        (centre[0] - _sine(2 * radius, n, period), centre[1] + _sine(radius, n + quarter, period))
        for n in range(period)
    )
    return [path[n:] + path[:n] for n in range(0, period, period // WHEEL_PLATFORMS)]


def _period(least: int) -> int:
    return -(-least // PERIOD_STEP) * PERIOD_STEP


def _rounded(top: int, bottom: int) -> int:
    return (2 * top + bottom) // (2 * bottom)


def _sine(size: int, tick: int, period: int) -> int:
    """Return `size` times the sine of part of a turn, by Bhaskara's formula in whole numbers."""
    half = period // 2
    arch = tick % half * (half - tick % half)
    height = _rounded(16 * size * arch, 5 * half * half - 4 * arch)
    return height if tick % period < half else -height
