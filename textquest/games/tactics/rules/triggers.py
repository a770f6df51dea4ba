"""Making a quest's events happen in a battle."""

from textquest.core.geometry import Point
from textquest.games.tactics.rules.battlefield import (
    NOBODY,
    BattleEvent,
    Battlefield,
    EnemyUnit,
    HeroUnit,
)
from textquest.games.tactics.rules.quest_event import QuestEvent, When, cells_in, is_called
from textquest.games.tactics.rules.terrain import distance


def pending_events(field: Battlefield) -> dict[int, QuestEvent]:
    """Return the events that may still happen, by place. Turns bring none once the goal is met."""
    return {
        number: event
        for number, event in enumerate(field.quest.events)
        if number not in field.happened and (field.phase == "seeking" or not event.when.turn)
    }


def run_events(field: Battlefield) -> None:
    """Make each event happen whose time has come, in the order of the quest's list."""
    while field.quest.events:
        due = (pair for pair in pending_events(field).items() if _is_due(field, pair[1].when))
        if not (first := next(due, None)):
            return
        field.happened += (first[0],)
        _run(field, first[1])


def restore_events(field: Battlefield) -> None:
    """Give a new field the terrain, arrivals and behaviours that follow from `field.happened`."""
    for event in (field.quest.events[number] for number in field.happened):
        if event.clear:
            field.terrain = field.terrain.cleared(event.clear, event.ground)
        for unit in newcomers(field, event):
            unit.absent = False
        for foe in field.enemies_called(event.change):
            foe.behaviour = event.behaviour


def newcomers(field: Battlefield, event: QuestEvent) -> list[HeroUnit | EnemyUnit]:
    """Return the allies and enemies that an event would bring onto the field."""
    units: list[HeroUnit | EnemyUnit] = [*field.allies_called(event.join)]
    units += field.enemies_called(event.arrive)
    return [unit for unit in units if unit.absent]


def units_called(field: Battlefield, name: str) -> list[HeroUnit | EnemyUnit]:
    return [*field.allies_called(name), *field.enemies_called(name)]


def opening_speeches(field: Battlefield) -> list[BattleEvent]:
    """Return the dialogue that comes before the first order, or none if that has been given."""
    if field.turn > 1 or any(hero.moved or hero.done for hero in field.heroes):
        return []
    events = (field.quest.events[number] for number in field.happened)
    return [_speech(field, line) for event in events for line in event.speeches]


def _speech(field: Battlefield, line: str) -> BattleEvent:
    """Return the event of a line of dialogue. Its speaker may have fallen, but has arrived."""
    name = line.partition(":")[0].strip()
    units: list[HeroUnit | EnemyUnit] = [*field.heroes[len(field.members) :], *field.enemies]
    named = [unit for unit in units if is_called(name, unit.name) and not unit.absent]
    if speaker := max(named, key=lambda unit: unit.alive, default=None):
        return BattleEvent("say", speaker.cell, speaker.id, what=line)
    return BattleEvent("say", field.quest.portal, NOBODY, what=line)


def _is_due(field: Battlefield, when: When) -> bool:
    if when.kind == "turn":
        return field.turn >= when.turn
    if when.kind == "fallen":
        return not any(unit.alive or unit.absent for unit in units_called(field, when.name))
    if when.kind == "opened":
        return any(b.is_called(when.name) and b.cell not in field.boxes for b in field.quest.boxes)
    # A hero who runs through the area has entered it too.
    walks = (e.path for e in field.events if e.kind == "move" and e.actor < len(field.heroes))
    cells = [*(hero.cell for hero in field.living_heroes()), *(c for walk in walks for c in walk)]
    return any(when.area and when.area.contains(*cell) for cell in cells)


def _run(field: Battlefield, event: QuestEvent) -> None:
    """Change the field, and then have the dialogue, so that it can speak of what has happened."""
    if opened := tuple(c for c in cells_in(event.clear) if not field.terrain.walkable(c)):
        assert event.clear
        field.terrain = field.terrain.cleared(event.clear, event.ground)
        middle = opened[len(opened) // 2]
        field.events.append(BattleEvent("clear", middle, what=event.ground, path=opened))
    for unit in newcomers(field, event):
        unit.cell = _free_cell_near(field, unit.cell)
        unit.absent, unit.hp = False, unit.combat.hp
        field.events.append(
            BattleEvent("join" if isinstance(unit, HeroUnit) else "arrive", unit.cell, unit.id)
        )
    for foe in field.enemies_called(event.change):
        if foe.alive and foe.behaviour != event.behaviour:
            field.events.append(BattleEvent("change", foe.cell, foe.id, what=event.behaviour))
        foe.behaviour, foe.chasing = event.behaviour, False
    field.events += (_speech(field, line) for line in event.speeches)


def _free_cell_near(field: Battlefield, cell: Point) -> Point:
    """Return `cell` if it is free, or else the nearest free cell, on foot if there is one."""
    terrain, taken = field.terrain, {field.quest.portal, field.token, *field.boxes}
    taken |= {unit.cell for unit in (*field.living_heroes(), *field.living_enemies())}
    for near in terrain.distances([cell], max_cells=len(taken) + 1):
        if near not in taken:
            return near
    # Every unit has a cell of its own in the quest, so one is free somewhere.
    everywhere = ((x, y) for y in range(terrain.height) for x in range(terrain.width))
    free = (other for other in everywhere if terrain.walkable(other) and other not in taken)
    return min(free, key=lambda other: distance(other, cell))
