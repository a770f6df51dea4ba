"""Doors in the dungeon's editor, which sets them into walls and pairs up their ends."""

from collections.abc import Iterator
from typing import NamedTuple

from textquest.core.geometry import Point
from textquest.core.grid import connected_groups
from textquest.editor.editor_scene import EditRefused
from textquest.editor.levels.level_document import LevelDocument, LevelMap
from textquest.editor.levels.placement_editor import next_of_pairs
from textquest.editor.undo_history import MapSpot
from textquest.editor.warning_list import EditorWarning
from textquest.games.dungeon.editor.map_drawing import door_letter
from textquest.games.dungeon.level_loader import DOORS, door_side
from textquest.games.dungeon.rules.terrain import ROCK

WALLS = ROCK + "%"
SIDE_NAMES = {-1: "left", 1: "right"}


class DoorEnd(NamedTuple):
    map_index: int
    cells: list[Point]
    side: int  # The side is -1 in a left wall, 1 in a right wall, and 0 in neither.

    @property
    def spot(self) -> MapSpot:
        return MapSpot(self.map_index, *self.cells[0])


def ends_of(document: LevelDocument, digit: str) -> list[DoorEnd]:
    return [
        DoorEnd(number, cells, door_side(cavern.rows, cells))
        for number, cavern in enumerate(document.maps)
        for cells in connected_groups(cavern.find(digit))
    ]


def both_ends(document: LevelDocument, spot: MapSpot) -> tuple[DoorEnd, DoorEnd | None]:
    """Return the end of a door that is at a spot, and the door's other end if it has one."""
    ends = ends_of(document, document.at(spot))
    here = next(end for end in ends if end.map_index == spot.map_index and spot.cell in end.cells)
    return here, next((end for end in ends if end is not here), None)


def next_door_digit(document: LevelDocument) -> str:
    return next_of_pairs({digit: len(ends_of(document, digit)) for digit in DOORS}, "doors")


def with_door(document: LevelDocument, spot: MapSpot, digit: str) -> LevelDocument:
    """Return the level with a door in the row's nearer wall, or in the wall facing its pair."""
    cavern, (x, y) = document.maps[spot.map_index], spot.cell
    facing = [-end.side for end in ends_of(document, digit) if end.side]
    columns = {side: _door_column(cavern, y, side) for side in facing[:1] or SIDE_NAMES}
    if not (free := {side: column for side, column in columns.items() if column is not None}):
        wall = " or ".join(SIDE_NAMES[side] for side in columns)
        raise EditRefused(f"A door needs a {wall} wall with floor beside it. Try another row.")
    side = min(free, key=lambda side: abs(free[side] - x))
    beside = [row for row in (y + 1, y - 1) if _door_column(cavern, row, side) == free[side]]
    cells = [(free[side], row) for row in (y, *beside[:1])]
    return document.with_map(spot.map_index, cavern.put(cells, digit))


def without_door(document: LevelDocument, spot: MapSpot) -> LevelDocument:
    here, _ = both_ends(document, spot)
    return document.with_map(spot.map_index, document.maps[spot.map_index].put(here.cells, ROCK))


def find_errors(document: LevelDocument) -> Iterator[EditorWarning]:
    for digit in DOORS:
        ends, door = ends_of(document, digit), f"Door {door_letter(digit)}"
        if len(ends) not in (0, 2):
            advice = "has only one end. Place the other" if len(ends) == 1 else "has too many ends"
            yield EditorWarning(f"{door} {advice}.", ends[-1].spot, True)
        for end in (end for end in ends[:2] if not end.side):
            text = f"{door} needs only wall between it and the cavern's side. Move it."
            yield EditorWarning(text, end.spot, True)


def _door_column(cavern: LevelMap, y: int, side: int) -> int | None:
    """Return the column of the wall at one end of a row, or None if no door can go there."""
    row = cavern.rows[y] if 0 < y < len(cavern.rows) - 1 else ""
    inner = row.rstrip(WALLS) if side > 0 else row.lstrip(WALLS)
    if not inner or inner == row or inner[-1 if side > 0 else 0] in DOORS:
        return None
    return len(inner) if side > 0 else len(row) - len(inner) - 1
