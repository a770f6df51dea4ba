"""Pairing portals, and switches with gates, and warning of objects that lack a partner."""

from collections.abc import Iterator
from functools import lru_cache

from textquest.core.text import capitalised
from textquest.editor.levels.level_document import LevelDocument, value_or
from textquest.editor.levels.placement_editor import next_of_pairs
from textquest.editor.undo_history import MapSpot
from textquest.editor.warning_list import EditorWarning
from textquest.games.crystal import level_loader
from textquest.games.crystal.acts import act_count
from textquest.games.crystal.editor.brushes import SWITCH
from textquest.games.crystal.editor.map_drawing import portal_letter
from textquest.games.crystal.platform_loader import find_platforms
from textquest.games.crystal.rules.barriers import find_barriers
from textquest.games.crystal.rules.level import Barrier
from textquest.games.crystal.rules.powers import Power, powers_after
from textquest.games.crystal.rules.terrain import GATE, RUBBLE, Terrain


def act_of(document: LevelDocument) -> int:
    act = value_or(document.keys, "act", 1)
    return act if 1 <= act <= act_count() else 1


def next_portal(document: LevelDocument) -> str:
    ends = {digit: len(document.find(digit)) for digit in level_loader.PORTALS}
    return next_of_pairs(ends, "portals")


def other_end(document: LevelDocument, portal: MapSpot) -> MapSpot | None:
    return next((end for end in document.find(document.at(portal)) if end != portal), None)


@lru_cache(maxsize=level_loader.MAX_MAPS)
def gates_of(rows: tuple[str, ...]) -> list[Barrier]:
    lines = [(y, row) for y, row in enumerate(rows) if SWITCH in row]
    switches = [(x, y) for y, row in lines for x, mark in enumerate(row) if mark == SWITCH]
    barriers = find_barriers(Terrain(rows, 0, 0, ()), switches[: level_loader.MAX_BARRIERS + 1])
    return [barrier for barrier in barriers if barrier.tile == GATE]


def link_warnings(document: LevelDocument) -> Iterator[EditorWarning]:
    for digit in level_loader.PORTALS:
        if len(ends := document.find(digit)) not in (0, 2):
            problem = "has only one end. Place the other" if len(ends) == 1 else "has too many ends"
            yield EditorWarning(f"Portal {portal_letter(digit)} {problem}.", ends[-1], True)
    for number, level_map in enumerate(document.maps):
        for cell, problem in find_platforms(level_map.rows).problems[:1]:
            yield EditorWarning(f"{capitalised(problem)}.", MapSpot(number, *cell), True)
        gates = gates_of(level_map.rows)[: level_loader.MAX_BARRIERS]
        if not gates and (switches := level_map.find(SWITCH)):
            text = "This switch has no gate to lift. Draw one."
            yield EditorWarning(text, MapSpot(number, *switches[0]), True)
        for gate in (gate for gate in gates if not gate.switches):
            text = "This gate has no switch. Place one nearer to it than to any other gate."
            yield EditorWarning(text, MapSpot(number, *min(gate.cells)), True)
    if Power.BOMB not in powers_after(act_of(document) - 1):
        for spot in document.find(RUBBLE)[:1]:
            text = "Only a bomb clears rubble, and the hero has none in this act."
            yield EditorWarning(text, spot)
    yield from _unreachable_map_warnings(document)


def _unreachable_map_warnings(document: LevelDocument) -> Iterator[EditorWarning]:
    joins = [{end.map_index for end in document.find(digit)} for digit in level_loader.PORTALS]
    reached = {start.map_index for start in document.find(level_loader.START)}
    for _ in joins:
        reached = reached.union(*(join for join in joins if join & reached))
    for number, level_map in enumerate(document.maps):
        if reached and number not in reached:
            middle = MapSpot(number, level_map.size[0] // 2, level_map.size[1] // 2)
            yield EditorWarning(f"No portal leads to {level_map.name} from the start.", middle)
