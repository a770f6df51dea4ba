"""How the quest editor's map shows areas, and the units that come later."""

from textquest.canvas.colour import from_256, parse
from textquest.core.geometry import Point, Rect
from textquest.games.tactics.editor.event_edits import areas_of
from textquest.games.tactics.rules.quest import Ally, Placement, Quest
from textquest.games.tactics.rules.quest_event import cells_in
from textquest.games.tactics.screens import palette
from textquest.games.tactics.screens.palette import Highlight, Marks

TRIGGER = Highlight((parse("#702898/55"),), from_256(225), "", "")
OPENING = Highlight((parse("#00548c/24"),), from_256(159), "", "")
LATE_BADGE = "?"  # This replaces the second letter of a unit that an event brings.


def area_marks(quest: Quest, seen: Rect) -> Marks:
    """Return the marks in view. An event's have its number, and a slash where terrain opens."""
    layers = [(quest.goal.area, palette.DESTINATION, True)]
    for number, event in enumerate(quest.events, 1):
        for area, mark, sign in ((event.when.area, TRIGGER, " "), (event.clear, OPENING, "/")):
            label = f"{number}{sign}"[:2]
            layers.append((area, mark._replace(glyphs=label, stark=label), mark is TRIGGER))
    return {
        cell: mark
        for area, mark, on_ground in layers
        if area
        for cell in cells_in(seen)
        if area.contains(*cell) and quest.terrain.walkable(cell) == on_ground
    }


def describe_areas(quest: Quest, cell: Point) -> list[str]:
    return [words for words, area in areas_of(quest) if area.contains(*cell)]


def describe_arrival(quest: Quest, unit: Placement | Ally) -> list[str]:
    events = enumerate(quest.events, 1)
    return [f"comes with event {number}" for number, e in events if unit.is_brought_by(e)][:1]
