"""Finding what is self-contradictory in a quest's events and goal.

The game refuses a quest with any of these problems. The editor opens it, and lists them.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from textquest.core.errors import unknown
from textquest.core.geometry import Rect
from textquest.games.tactics.rules.quest import Ally, Box, Placement, Quest
from textquest.games.tactics.rules.quest_event import QuestEvent, cells_in, is_called


class Problem(NamedTuple):
    event: int | None  # This is a place in the quest's events, or None for its goal.
    key: str
    words: str


def problems(quest: Quest) -> Iterator[Problem]:
    for number, event in enumerate(quest.events):
        yield from (Problem(number, *found) for found in _event_problems(quest, event))
    for number in _never_due(quest):
        name = quest.events[number].when.name
        words = f"{name!r} can never fall, because it comes only after this event"
        yield Problem(number, "when_fallen", words)
    yield from (Problem(None, *found) for found in _goal_problems(quest))


def names_of(things: Sequence[Placement | Ally | Box]) -> list[str]:
    """Return the names and tags by which an event can name some things, with the tags first."""
    tags = [thing.tag for thing in things if not isinstance(thing, Ally)]
    names = [thing.hero.name for thing in things if isinstance(thing, Ally)]
    names += [thing.enemy.name for thing in things if isinstance(thing, Placement)]
    return list(dict.fromkeys(filter(None, (*tags, *names))))


def _event_problems(quest: Quest, event: QuestEvent) -> Iterator[tuple[str, str]]:
    when = event.when
    if when.kind == "fallen":
        yield from _missing("when_fallen", "enemy or ally", when.name, quest.enemies + quest.allies)
    if when.kind == "opened":
        yield from _missing("when_opened", "box tag", when.name, quest.boxes)
    yield from _missing("arrive", "enemy", event.arrive, quest.enemies)
    yield from _missing("join", "ally", event.join, quest.allies)
    yield from _missing("change", "enemy", event.change, quest.enemies)
    if when.area and not _has_ground(quest, when.area):
        yield "when_entered", "nobody can enter this area, because it has no ground to walk on"
    if quest.goal.turns and when.turn > quest.goal.turns + bool(not event.arrive):
        yield "when_turn", f"the goal is met after turn {quest.goal.turns}, so this is too late"
    if event.clear and all(map(quest.terrain.walkable, cells_in(event.clear))):
        yield "clear", "there is nothing to open in this area, which is all ground already"
    if event.does_nothing:
        yield f"when_{when.kind}", "nothing happens; expected say, arrive, join, change or clear"


def _goal_problems(quest: Quest) -> Iterator[tuple[str, str]]:
    goal = quest.goal
    if not goal.area:
        return
    yield from _missing("who", "ally", goal.who, quest.allies)
    if not _has_ground(quest, goal.area):
        yield "to", f"nobody can get to {goal.name}, because it has no ground to walk on"
    if any(ally.is_called(goal.who) and goal.area.contains(*ally.cell) for ally in quest.allies):
        yield "to", f"{goal.who} starts in {goal.name}, so there is nothing to do"


def _missing(
    key: str, what: str, name: str, things: Sequence[Placement | Ally | Box]
) -> Iterator[tuple[str, str]]:
    if name and not is_called(name, *(names := names_of(things))):
        yield key, unknown(what, name, names) if names else f"the quest has no {what} {name!r}"


def _has_ground(quest: Quest, area: Rect) -> bool:
    opened = [event.clear for event in quest.events if event.clear]
    return any(
        quest.terrain.walkable(cell) or any(other.contains(*cell) for other in opened)
        for cell in cells_in(area)
    )


def _never_due(quest: Quest) -> list[int]:
    """Return the places of the events that wait, in a circle, for units that they bring."""
    units: list[Placement | Ally] = [*quest.enemies, *quest.allies]
    absent, waiting = [*filter(quest.comes_later, units)], dict(enumerate(quest.events))

    def can_happen(event: QuestEvent) -> bool:
        return event.when.kind != "fallen" or not any(u.is_called(event.when.name) for u in absent)

    while ready := [number for number, event in waiting.items() if can_happen(event)]:
        for event in map(waiting.pop, ready):
            absent = [unit for unit in absent if not unit.is_brought_by(event)]
    return list(waiting)
