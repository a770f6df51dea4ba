"""Where a quest's goal and its events lead the bots."""

from textquest.core.geometry import Point, Rect
from textquest.games.tactics.rules.battlefield import Battlefield, EnemyUnit
from textquest.games.tactics.rules.quest_event import QuestEvent, cells_in
from textquest.games.tactics.rules.triggers import newcomers, pending_events


def standing_room(field: Battlefield, area: Rect | None) -> list[Point]:
    """Return the cells of an area where a hero could stop without ending the quest."""
    cells = filter(field.terrain.walkable, cells_in(area))
    return [cell for cell in cells if cell != field.quest.portal and cell not in field.boxes]


def needed_events(field: Battlefield) -> list[QuestEvent]:
    """Return the events to come that bring the boss, the token's guard or the ally to escort."""
    boss = field.quest.goal.kind == "boss"
    needed = [field.escorted, field.guard_of(field.token)]
    needed += [foe for foe in field.enemies if foe.boss and boss]
    events = pending_events(field).values()
    return [event for event in events if any(unit in needed for unit in newcomers(field, event))]


def needed_victims(field: Battlefield) -> list[EnemyUnit]:
    """Return the enemies whose fall brings an event that the goal needs."""
    names = (event.when.name for event in needed_events(field) if event.when.kind == "fallen")
    return [foe for name in names for foe in field.enemies_called(name) if foe.alive]


def trigger_cells(field: Battlefield, events: list[QuestEvent]) -> list[Point]:
    """Return the cells on which a hero would set off one of some events."""
    return [cell for event in events for cell in standing_room(field, event.when.area)]


def is_waiting(field: Battlefield) -> bool:
    """Return whether the turns alone will meet the goal, or bring an event."""
    timed = any(event.when.turn for event in pending_events(field).values())
    return timed or (field.phase == "seeking" and field.quest.goal.kind == "survive")
