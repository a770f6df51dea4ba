"""Where a hero or an enemy can go. Friends can be passed; opponents and boxes can't."""

from textquest.core.geometry import Point
from textquest.games.tactics.rules.battlefield import (
    BattleEvent,
    Battlefield,
    EnemyUnit,
    HeroUnit,
    Unit,
)


def walking_distances(field: Battlefield, unit: Unit) -> dict[Point, int]:
    """Return each cell that `unit` could pass through this turn, with the steps to it."""
    blocked = {*field.boxes, *(opponent.cell for opponent in field.opponents(unit))}
    steps = 0 if isinstance(unit, HeroUnit) and unit.moved else unit.combat.movement
    return field.terrain.distances([unit.cell], steps, blocked)


def reachable(field: Battlefield, unit: Unit) -> dict[Point, int]:
    """Return each cell where `unit` could stop, its own included, with the steps to it."""
    return stopping_cells(field, unit, walking_distances(field, unit))


def stopping_cells(field: Battlefield, unit: Unit, walked: dict[Point, int]) -> dict[Point, int]:
    """Return the cells of `walked` where `unit` is allowed to stop."""
    cells = dict(walked)
    taken = [friend.cell for friend in field.friends(unit) if friend is not unit]
    if isinstance(unit, EnemyUnit):
        taken += filter(None, (field.quest.portal, field.token))
    elif field.token and field.token != unit.cell and field.guard_of(field.token):
        taken.append(field.token)
    if isinstance(unit, HeroUnit) and unit.is_ally:
        taken.append(field.quest.portal)
    for cell in taken:
        cells.pop(cell, None)
    return cells


def path_to(field: Battlefield, unit: Unit, cell: Point) -> tuple[Point, ...]:
    """Return the path of `unit` to a reachable cell, including both ends."""
    return field.terrain.path(walking_distances(field, unit), cell)


def walk_to(field: Battlefield, unit: Unit, cell: Point, walked: dict[Point, int]) -> None:
    """Move `unit` to `cell`, by a shortest path through the step counts in `walked`."""
    if cell != unit.cell:
        field.events.append(
            BattleEvent("move", cell, unit.id, path=field.terrain.path(walked, cell))
        )
        unit.cell = cell
