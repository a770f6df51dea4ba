"""Where a hero or an enemy can go. Friends can be passed; opponents and boxes can't."""

from collections.abc import Mapping
from functools import lru_cache

from textquest.core.geometry import Point
from textquest.games.tactics.rules.battlefield import BattleEvent, Battlefield, HeroUnit, Unit
from textquest.games.tactics.rules.terrain import Terrain

WALK_CACHE_SIZE = 1024

# A walk is decided by the terrain, its start, its most steps, and the obstacles within those steps.
Walk = tuple[Terrain, Point, int, tuple[Point, ...]]


def walk_of(field: Battlefield, unit: Unit) -> Walk:
    """Return all that decides where `unit` could walk this turn."""
    x, y = unit.cell
    steps = 0 if isinstance(unit, HeroUnit) and unit.moved else unit.combat.movement
    obstacles = []
    for cell in field.boxes:
        if abs(cell[0] - x) + abs(cell[1] - y) <= steps:
            obstacles.append(cell)
    for opponent in field.side_against(unit):
        cell = opponent.cell
        if abs(cell[0] - x) + abs(cell[1] - y) <= steps and opponent.hp:
            obstacles.append(cell)
    return field.terrain, unit.cell, steps, tuple(obstacles)


@lru_cache(maxsize=WALK_CACHE_SIZE)
def distances_on(walk: Walk) -> Mapping[Point, int]:
    """Return each cell that a walk could pass through, with the steps to it, nearest first."""
    terrain, start, steps, obstacles = walk
    return terrain.distances([start], steps, set(obstacles))


def walking_distances(field: Battlefield, unit: Unit) -> Mapping[Point, int]:
    """Return each cell that `unit` could pass through this turn, with the steps to it."""
    return distances_on(walk_of(field, unit))


def taken_cells(field: Battlefield, unit: Unit) -> list[Point]:
    """Return the cells that `unit` may pass through, but not stop on."""
    token = field.token
    if isinstance(unit, HeroUnit):
        taken = [hero.cell for hero in field.heroes if hero.hp and hero is not unit]
        if token and token != unit.cell and field.guard_of(token):
            taken.append(token)
        if unit.is_ally:
            taken.append(field.quest.portal)
    else:
        taken = [foe.cell for foe in field.enemies if foe.hp and foe is not unit]
        taken.append(field.quest.portal)
        if token:
            taken.append(token)
    return taken


def reachable(field: Battlefield, unit: Unit) -> dict[Point, int]:
    """Return each cell where `unit` could stop, its own included, with the steps to it."""
    return stopping_cells(field, unit, walking_distances(field, unit))


def stopping_cells(field: Battlefield, unit: Unit, walked: Mapping[Point, int]) -> dict[Point, int]:
    """Return the cells of `walked` where `unit` is allowed to stop."""
    cells = dict(walked)
    for cell in taken_cells(field, unit):
        cells.pop(cell, None)
    return cells


def path_to(field: Battlefield, unit: Unit, cell: Point) -> tuple[Point, ...]:
    """Return the path of `unit` to a reachable cell, including both ends."""
    return field.terrain.path(walking_distances(field, unit), cell)


def walk_to(field: Battlefield, unit: Unit, cell: Point, walked: Mapping[Point, int]) -> None:
    """Move `unit` to `cell`, by a shortest path through the step counts in `walked`."""
    if cell != unit.cell:
        field.events.append(
            BattleEvent("move", cell, unit.id, path=field.terrain.path(walked, cell))
        )
        unit.cell = cell
