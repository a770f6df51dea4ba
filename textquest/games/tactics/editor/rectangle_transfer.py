"""Copying, moving or mirroring a rectangle of a quest, with the objects and areas in it."""

from typing import TypeVar

from attrs import evolve

from textquest.core.geometry import Point, Rect, spanned
from textquest.editor.rectangle_transfer import Outcome, Transfer, loss_notes, would_bury
from textquest.games.tactics.editor.event_edits import areas_of
from textquest.games.tactics.editor.quest_edits import (
    NO_ROOM,
    TOO_MANY_BOXES,
    TOO_MANY_ENEMIES,
    MapObject,
    name_of,
    objects_by_cell,
)
from textquest.games.tactics.rules.party import MAX_HEROES
from textquest.games.tactics.rules.quest import MAX_BOXES, MAX_ENEMIES, Box, Placement, Quest
from textquest.games.tactics.rules.quest_event import QuestEvent, cells_in
from textquest.games.tactics.rules.terrain import GROUND, Terrain

P = TypeVar("P", Placement, Box)


def transferred_quest(quest: Quest, transfer: Transfer) -> Outcome[Quest]:
    objects, rows = objects_by_cell(quest), quest.terrain.rows
    inside = {cell: obj for cell, obj in objects.items() if transfer.source.contains(*cell)}
    left_out = [
        c for c, obj in inside.items() if transfer.copies and not isinstance(obj, Placement | Box)
    ]
    arriving = {transfer.destination(c): obj for c, obj in inside.items() if c not in left_out}
    under = rows if transfer.copies else transfer.vacated(rows, GROUND)
    terrain = Terrain(transfer.pasted(rows, under))
    replaced, problems, gone = [], [], set()
    for cell, obj in objects.items():
        if not transfer.target.contains(*cell) or (cell in inside and not transfer.copies):
            continue
        if _is_unique(obj):
            if cell in arriving or not terrain.walkable(cell):
                problems.append(would_bury(name_of(obj), cell))
            continue
        gone.add(cell)
        if cell not in arriving or arriving[cell]._replace(cell=cell) != obj:
            replaced.append(name_of(obj))
    goal = quest.goal._replace(cell=quest.goal.cell and transfer.after_move(quest.goal.cell))
    goal = goal._replace(area=_area_after(goal.area, transfer))
    result = evolve(
        quest,
        terrain=terrain,
        portal=transfer.after_move(quest.portal),
        goal=goal,
        enemies=_carried(quest.enemies, transfer, gone),
        boxes=_carried(quest.boxes, transfer, gone),
        allies=tuple(ally._replace(cell=transfer.after_move(ally.cell)) for ally in quest.allies),
        events=tuple(_event_after(event, transfer) for event in quest.events),
    )
    notes = loss_notes(replaced, [name_of(inside[cell]) for cell in left_out])
    if transfer.copies and any(map(_is_unique, arriving.values())):
        notes.append("The boss's copy is an ordinary enemy.")
    notes += _area_notes(quest, transfer)
    return Outcome(result, notes, problems or _limits_passed(result))


def _carried(listed: tuple[P, ...], transfer: Transfer, gone: set[Point]) -> tuple[P, ...]:
    """Return the enemies or boxes after a transfer, in their old order and with any copies last."""
    result: list[P] = [
        each._replace(cell=transfer.after_move(each.cell))
        for each in listed
        if each.cell not in gone
    ]
    for each in listed:
        if transfer.copies and transfer.source.contains(*each.cell):
            result.append(_copy_on(each, transfer.destination(each.cell)))
    return tuple(result)


def _event_after(event: QuestEvent, transfer: Transfer) -> QuestEvent:
    when = event.when._replace(area=_area_after(event.when.area, transfer))
    return event._replace(when=when, clear=_area_after(event.clear, transfer))


def _area_after(area: Rect | None, transfer: Transfer) -> Rect | None:
    """Return where an area ends up. It goes along only if all of it is in the rectangle."""
    corners = [(area.x, area.y), (area.right - 1, area.bottom - 1)] if area else []
    if corners and all(transfer.source.contains(*corner) for corner in corners):
        return spanned(*map(transfer.after_move, corners))
    return area


def _area_notes(quest: Quest, transfer: Transfer) -> list[str]:
    """Return a note of the areas in the rectangle that don't go along."""
    staying = []
    for words, area in areas_of(quest):
        inside = [transfer.source.contains(*cell) for cell in cells_in(area)]
        if any(inside) and (transfer.copies or not all(inside)):
            staying.append(words)
    why = "Not copied" if transfer.copies else "Not moved, being partly outside"
    return [f"{why}: {', '.join(staying)}."] if staying else []


def _is_unique(obj: MapObject) -> bool:
    return obj.boss if isinstance(obj, Placement) else not isinstance(obj, Box)


def _copy_on(placed: P, cell: Point) -> P:
    if isinstance(placed, Placement):
        return placed._replace(cell=cell, boss=False)
    return placed._replace(cell=cell)


def _limits_passed(quest: Quest) -> list[str]:
    limits = {
        TOO_MANY_ENEMIES: len(quest.enemies) > MAX_ENEMIES,
        TOO_MANY_BOXES: len(quest.boxes) > MAX_BOXES,
        NO_ROOM: len(quest.starting_cells()) < MAX_HEROES,
    }
    return [problem for problem, is_passed in limits.items() if is_passed]
