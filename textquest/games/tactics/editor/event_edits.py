"""The quest editor's changes to events, and keeping them true to the objects that they name."""

from attrs import evolve

from textquest.core.geometry import Rect
from textquest.games.tactics.files.event_problems import names_of
from textquest.games.tactics.files.quest_document import Placed
from textquest.games.tactics.rules.quest import Ally, Box, Goal, Placement, Quest
from textquest.games.tactics.rules.quest_event import QuestEvent, is_called


def with_event(quest: Quest, number: int, event: QuestEvent | None) -> Quest:
    """Return the quest with one event replaced, added at the end, or removed if it is None."""
    events = quest.events
    return evolve(
        quest, events=(*events[:number], *([event] if event else ()), *events[number + 1 :])
    )


def areas_of(quest: Quest) -> list[tuple[str, Rect]]:
    """Return each area that the goal or an event uses, with a phrase for it."""
    areas = [(quest.goal.name, quest.goal.area)]
    for number, event in enumerate(quest.events, 1):
        areas.append((f"the area that sets off event {number}", event.when.area))
        areas.append((f"the terrain that event {number} opens", event.clear))
    return [(words, area) for words, area in areas if area]


def following_rename(quest: Quest, old: Placed, new: Placed) -> Quest:
    """Return the quest with its events and goal naming `new`, wherever they named only `old`."""
    if isinstance(old, Placement) and isinstance(new, Placement):
        renames = {old.tag: new.tag or new.enemy.name, old.enemy.name: new.enemy.name}
    else:
        renames = dict(zip(names_of([old]), names_of([new]), strict=False))
    is_enemy, is_ally = isinstance(old, Placement), isinstance(old, Ally)
    left = names_of(quest.enemies if is_enemy else quest.allies if is_ally else quest.boxes)
    renames = {
        was.casefold(): now for was, now in renames.items() if was and not is_called(was, *left)
    }

    def renamed(name: str, applies: bool) -> str:
        return renames.get(name.casefold(), name) if applies else name

    kind = "opened" if isinstance(old, Box) else "fallen"
    events = tuple(
        event._replace(
            when=event.when._replace(name=renamed(event.when.name, event.when.kind == kind)),
            arrive=renamed(event.arrive, is_enemy),
            join=renamed(event.join, is_ally),
            change=renamed(event.change, is_enemy),
        )
        for event in quest.events
    )
    goal = quest.goal._replace(who=renamed(quest.goal.who, is_ally))
    return evolve(quest, events=events, goal=goal)


def without_deleted(before: Quest, quest: Quest) -> Quest:
    """Return `quest` without the parts of its events and goal whose units an edit has deleted.

    An event that waits for a deleted object stays, with a warning, so that its words aren't lost.
    """
    if not quest.events and not quest.goal.who:
        return quest
    enemies, allies = (
        [name for name in names_of(old) if not is_called(name, *names_of(new))]
        for old, new in ((before.enemies, quest.enemies), (before.allies, quest.allies))
    )
    events = []
    for event in quest.events:
        left = event._replace(
            arrive="" if is_called(event.arrive, *enemies) else event.arrive,
            join="" if is_called(event.join, *allies) else event.join,
        )
        if is_called(event.change, *enemies):
            left = left._replace(change="", behaviour=QuestEvent(event.when).behaviour)
        if left == event or not left.does_nothing:
            events.append(left)
    usual = Goal("boss" if any(placed.boss for placed in quest.enemies) else "all")
    goal = usual if is_called(quest.goal.who, *allies) else quest.goal
    return evolve(quest, events=tuple(events), goal=goal)
