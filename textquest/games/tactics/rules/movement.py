"""Where a hero or an enemy can go. Friends can be passed; opponents and boxes can't."""

from textquest.core.geometry import Point
from textquest.games.tactics.rules.battlefield import Ally, Deed, Field, Foe, Unit


def strides(field: Field, unit: Unit) -> dict[Point, int]:
    """The steps to each cell that `unit` could pass through this turn."""
    barred = {*field.boxes, *(opponent.cell for opponent in field.opponents(unit))}
    steps = 0 if isinstance(unit, Ally) and unit.moved else unit.sheet.movement
    return field.terrain.walk([unit.cell], steps, barred)


def reachable(field: Field, unit: Unit) -> dict[Point, int]:
    """The steps to each cell where `unit` could stop, its own included."""
    return stops(field, unit, strides(field, unit))


def stops(field: Field, unit: Unit, walked: dict[Point, int]) -> dict[Point, int]:
    """Those of its `strides` that are not taken."""
    cells = dict(walked)
    taken = [friend.cell for friend in field.friends(unit) if friend is not unit]
    if isinstance(unit, Foe):
        taken += filter(None, (field.quest.portal, field.token))
    for cell in taken:
        cells.pop(cell, None)
    return cells


def path_to(field: Field, unit: Unit, cell: Point) -> tuple[Point, ...]:
    """The way to a reachable cell, with both its ends."""
    return field.terrain.path(strides(field, unit), cell)


def walk_to(field: Field, unit: Unit, cell: Point, walked: dict[Point, int]) -> None:
    """`walked` is its `strides`."""
    if cell != unit.cell:
        field.deeds.append(Deed("move", cell, unit.id, path=field.terrain.path(walked, cell)))
        unit.cell = cell
