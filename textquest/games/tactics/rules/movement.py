"""Where a hero or an enemy can go. Friends can be passed; opponents and boxes can't."""

from textquest.core.geometry import Point
from textquest.games.tactics.rules.field import Ally, Deed, Field, Foe, Unit


def strides(field: Field, unit: Unit) -> dict[Point, int]:
    """The steps to each cell that `unit` could pass through this turn."""
    barred = {*field.boxes, *(opponent.cell for opponent in field.opponents(unit))}
    steps = 0 if isinstance(unit, Ally) and unit.moved else unit.sheet.movement
    return field.terrain.walk([unit.cell], steps, barred)


def reachable(field: Field, unit: Unit) -> dict[Point, int]:
    """The steps to each cell where `unit` could stop, its own included."""
    cells = strides(field, unit)
    taken: list[Point | None] = [f.cell for f in field.friends(unit) if f is not unit]
    if isinstance(unit, Foe):
        taken += (field.quest.portal, field.token)
    for cell in taken:
        if cell in cells:
            del cells[cell]
    return cells


def path_to(field: Field, unit: Unit, cell: Point) -> tuple[Point, ...]:
    """The way to a reachable cell, with both its ends."""
    return field.terrain.path(strides(field, unit), cell)


def walk_to(field: Field, unit: Unit, cell: Point) -> None:
    if cell != unit.cell:
        field.deeds.append(Deed("move", cell, unit.id, path=path_to(field, unit, cell)))
        unit.cell = cell
