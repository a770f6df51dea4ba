"""How moving platforms, currents and belts carry the hero."""

from textquest.core.geometry import Point
from textquest.games.crystal.rules.terrain import BELT, CURRENT, FLOOR, Terrain

# Each of these divides four ticks, so that the bots' moves end alike whatever the clock says.
CURRENT_TICKS = 2  # A current carries him a cell this often, which is faster than he swims.
BELT_TICKS = 4  # A belt moves at half his running speed.
HOP_ROWS = 8  # He keeps pace with a platform up to this far above it, so that a hop lands on it.


def carried(terrain: Terrain, x: int, y: int, airborne: bool, clock: int) -> Point:
    """Return where the hero is carried from this cell as the clock reaches `clock`."""
    dx, dy = _platform_step(terrain, x, y, clock)
    if terrain.flags[y][x] & CURRENT and not clock % CURRENT_TICKS:
        dx, dy = terrain.current(x, y)
        if dy < 0 and not terrain.is_water(x, y - 1):
            dy = 0  # He rests at the top of a spout.
    elif terrain.flags[y + 1][x] & BELT and not airborne and not clock % BELT_TICKS:
        dx = belt_step(terrain, x, y)
    if dy and not terrain.is_solid(x, y + dy):
        y += dy
    return (x if terrain.is_solid(x + dx, y) else x + dx), y


def belt_step(terrain: Terrain, x: int, y: int) -> int:
    """Return the step by which a belt moves whoever stands here. It never tips him off its end."""
    dx = terrain.belt(x, y + 1)
    return dx if terrain.has_floor(x + dx, y) and not terrain.is_solid(x + dx, y) else 0


def _platform_step(terrain: Terrain, x: int, y: int, clock: int) -> Point:
    for platform in terrain.platforms:
        if x not in platform.columns:
            continue
        left, row = platform.at(clock - 1)
        if not left <= x < left + platform.width:
            continue
        if row == y and terrain.is_solid(x, y + 1):
            return 0, -1  # A lift that comes to rest at his feet picks him up.
        if 0 < row - y <= HOP_ROWS:
            to_left, to_row = platform.at(clock)
            on_top = row - y == 1
            lifted = on_top and to_row < row
            if lifted or not _has_other_support(terrain, x, y, row):
                return to_left - left, (to_row - row) * on_top
    return 0, 0


def _has_other_support(terrain: Terrain, x: int, y: int, row: int) -> bool:
    """Return whether the hero is held up, or would be caught, before he reached a platform."""
    between = (terrain.flags[below][x] for below in range(y + 1, row + 1))
    return terrain.supports(x, y) or any(flags & FLOOR for flags in between)
