"""The shapes of attack that weapons and creatures share, which the tables name."""

from collections.abc import Callable
from functools import lru_cache

from textquest.core.geometry import Point
from textquest.core.grid import disc
from textquest.games.dungeon.rules.directions import bearing, turned
from textquest.games.dungeon.rules.line_of_sight import unobstructed, up_to_wall
from textquest.games.dungeon.rules.terrain import Terrain

# A shape takes a direction and a reach, and returns offsets from the attacker.
Shape = Callable[[Point, int], list[Point]]


def line(direction: Point, reach: int) -> list[Point]:
    return [(direction[0] * step, direction[1] * step) for step in range(1, reach + 1)]


def sweep(direction: Point, reach: int) -> list[Point]:
    """Return the offset of the tile ahead, and of `reach` more on each side round the attacker."""
    return [turned(direction, eighths) for eighths in range(-reach, reach + 1)]


def cone(direction: Point, reach: int) -> list[Point]:
    return [offset for offset in disc(reach) if bearing(*offset) == direction]


def ring(_: Point, reach: int) -> list[Point]:
    return list(disc(reach)[1:])


SHAPES: dict[str, Shape] = {"line": line, "sweep": sweep, "cone": cone, "ring": ring}
WIDE = ("sweep", "cone", "ring")  # These shapes are half as easy to dodge.


def covered_cells(shape: str, x: int, y: int, direction: Point, reach: int) -> list[Point]:
    return [(x + dx, y + dy) for dx, dy in SHAPES[shape](direction, reach)]


@lru_cache(maxsize=512)
def reached_cells(
    terrain: Terrain, shape: str, x: int, y: int, direction: Point, reach: int
) -> tuple[Point, ...]:
    """Return the tiles that an attack covers, but for those behind walls."""
    cells = covered_cells(shape, x, y, direction, reach)
    return up_to_wall(terrain, cells) if shape == "line" else unobstructed(terrain, (x, y), cells)
