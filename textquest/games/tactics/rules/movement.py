"""Where a hero or an enemy can go. Friends can be passed; opponents and boxes can't."""

from textquest.core.geometry import Point
from textquest.games.tactics.rules.battlefield import Ally, Deed, Field, Foe, Unit


def strides(field: Field, unit: Unit) -> dict[Point, int]:
    """Return each cell that `unit` could pass through this turn, with the steps to it."""
    barred = {*field.boxes, *(opponent.cell for opponent in field.opponents(unit))}
    steps = 0 if isinstance(unit, Ally) and unit.moved else unit.sheet.movement
    return field.terrain.walk([unit.cell], steps, barred)


def reachable(field: Field, unit: Unit) -> dict[Point, int]:
    """Return each cell where `unit` could stop, its own included, with the steps to it."""
    return stops(field, unit, strides(field, unit))


def stops(field: Field, unit: Unit, walked: dict[Point, int]) -> dict[Point, int]:
    """Return the cells of `walked` where `unit` is allowed to stop."""
    cells = dict(walked)
    taken = [friend.cell for friend in field.friends(unit) if friend is not unit]
    if isinstance(unit, Foe):
        taken += filter(None, (field.quest.portal, field.token))
    for cell in taken:
        cells.pop(cell, None)
    return cells


def path_to(field: Field, unit: Unit, cell: Point) -> tuple[Point, ...]:
    """Return the path of `unit` to a reachable cell, including both ends."""
    return field.terrain.path(strides(field, unit), cell)


def walk_to(field: Field, unit: Unit, cell: Point, walked: dict[Point, int]) -> None:
    """Move `unit` to `cell`, by a shortest path through the step counts in `walked`."""
    if cell != unit.cell:
        field.deeds.append(Deed("move", cell, unit.id, path=field.terrain.path(walked, cell)))
        unit.cell = cell
