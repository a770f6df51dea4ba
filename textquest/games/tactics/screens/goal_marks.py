"""The marks on the ground for the place that a goal names, and for where enemies are due."""

from textquest.core.geometry import Point
from textquest.games.tactics.rules import goals
from textquest.games.tactics.rules.battlefield import Battlefield
from textquest.games.tactics.rules.quest_event import cells_in
from textquest.games.tactics.screens import palette
from textquest.games.tactics.screens.palette import Highlight, Marks


def destination_cells(field: Battlefield) -> list[Point]:
    return [cell for cell in cells_in(field.destination) if field.terrain.walkable(cell)]


def arrival_cells(field: Battlefield) -> list[Point]:
    """Return the cells of the next enemies that a turn will bring."""
    turn, turns = goals.next_arrival(field), field.quest.arrival_turns
    due = (field.enemies[number] for number in turns if turns[number] == turn)
    return [foe.cell for foe in due if foe.absent]


def with_goal_marks(field: Battlefield, marks: Marks) -> Marks:
    """Return `marks` with the goal's added. A cell in reach keeps its dot."""
    added = dict.fromkeys(arrival_cells(field), palette.ARRIVAL)
    added |= dict.fromkeys(destination_cells(field), palette.DESTINATION)
    return {**marks, **{cell: _merged(marks.get(cell), new) for cell, new in added.items()}}


def _merged(old: Highlight | None, new: Highlight) -> Highlight:
    if not old or not old.tints:
        return new._replace(warning=bool(old and old.warning))
    if old.glyphs != palette.REACH.glyphs:
        return old
    return new._replace(glyphs=f"{new.glyphs[0]}·", stark=f"{new.stark[0]}░", warning=old.warning)
