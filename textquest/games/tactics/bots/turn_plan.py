"""Turning the expert's plan for a turn into commands, one hero at a time."""

from collections.abc import Iterable
from typing import NamedTuple

from textquest.core.geometry import Point
from textquest.games.tactics.bots.candidate_moves import HERE, CandidateMove, candidate_moves
from textquest.games.tactics.bots.objectives import standing_room
from textquest.games.tactics.bots.routes import Course
from textquest.games.tactics.bots.threats import Threats, WalkCache
from textquest.games.tactics.bots.unit_values import UnitValues
from textquest.games.tactics.rules.actions import cell_text
from textquest.games.tactics.rules.battlefield import NOBODY, Battlefield, HeroUnit
from textquest.games.tactics.rules.enemy_turn import reach_of
from textquest.games.tactics.rules.party import MAX_HEROES

MAX_LEAD = 1  # A hero may get this many steps ahead of the slowest.
MOVES_PER_CELL = 2
VITAL_CAUTION = 3  # An ally who must not fall is at least this cautious.


class Stance(NamedTuple):
    """One way to play a turn, such as cautiously or in a rush."""

    caution: float  # Harm taken counts this much against harm done.
    haste: float = 1  # A step along the course is worth this much.
    front_first: bool = True  # If true, the heroes with the shortest range act first.
    bait: int = NOBODY  # This hero must step into reach, to draw the enemy out.
    raid: bool = False  # If true, only the goal matters.
    line: tuple[Point, ...] = ()  # Heroes must stand on these cells, whatever it costs.


class TurnPlan(NamedTuple):
    stance: Stance
    course: Course
    values: UnitValues


def next_hero_commands(field: Battlefield, plan: TurnPlan, walks: WalkCache) -> list[str]:
    """Choose the next hero to act, and return that hero's commands for this turn."""
    # Gymnasium numbers the actions of six at a time, and the expert's runs must play there too.
    ready = [hero for hero in field.heroes if hero.ready][:MAX_HEROES]
    blocked = {*field.boxes, *(foe.cell for foe in field.living_enemies())}

    def within_walk(hero: HeroUnit) -> dict[Point, int]:
        return walks.around(hero.cell, 0 if hero.moved else hero.combat.movement, blocked)

    locked = field.token if field.guard_of(field.token) else None
    finish = field.quest.portal if plan.course.leaving else field.token
    if finish and finish != locked:
        for hero in ready:
            if finish in within_walk(hero) and not (hero.is_ally and plan.course.leaving):
                return [f"move {hero.id} {cell_text(finish)}"]
    taken = {field.quest.portal, locked, *(friend.cell for friend in field.living_heroes())}

    def free(hero: HeroUnit, cells: Iterable[Point]) -> dict[Point, int]:
        steps = within_walk(hero)
        return {c: steps[c] for c in cells if c in steps and (c == hero.cell or c not in taken)}

    if (escorted := field.escorted) and escorted.alive:
        places = standing_room(field, field.destination)
        if escorted in ready and (ends := free(escorted, places)):
            return [f"move {escorted.id} {cell_text(next(iter(ends)))}"]
        taken.update(places)  # The others leave room there.

    # A hero too hurt to hold the line leaves it first, and the sturdiest heroes fill it.
    line = plan.stance.line
    relieved = [hero for hero in ready if hero.cell in line and _is_too_frail(hero)]
    guards = [hero for hero in ready if free(hero, line) and not _is_too_frail(hero)]
    if guards and not relieved:
        hero = max(guards, key=lambda hero: (hero.cell in line, sturdiness(hero)))
        cells = free(hero, line)
    else:
        hero = min(relieved or ready, key=lambda hero: _acting_order(hero, plan))
        cells = free(hero, within_walk(hero))
    cell, move = _best_move(field, hero, cells, plan, Threats(field, hero, walks))
    command = move.command.replace(HERE, cell_text(cell))
    return [command] if cell == hero.cell else [f"move {hero.id} {cell_text(cell)}", command]


def sturdiness(hero: HeroUnit) -> int:
    return 0 if hero.vital else hero.hp * (40 + hero.combat.defense)


def _is_too_frail(hero: HeroUnit) -> bool:
    return hero.vital or 5 * hero.hp < 2 * hero.combat.hp


def _acting_order(hero: HeroUnit, plan: TurnPlan) -> tuple[bool, bool, int, float]:
    reach = reach_of(hero) + sum(spell.radius for spell in hero.spells)
    ahead = plan.course.distance_maps[hero.id].get(hero.cell, 0)
    return (
        hero.vital,
        hero.id != plan.stance.bait,
        reach if plan.stance.front_first else -reach,
        ahead,
    )


def _best_move(
    field: Battlefield, hero: HeroUnit, cells: dict[Point, int], plan: TurnPlan, threats: Threats
) -> tuple[Point, CandidateMove]:
    stance = plan.stance
    caution = max(stance.caution, VITAL_CAUTION) if hero.vital else stance.caution
    if stance.bait == hero.id:
        shunned = {foe.id for foe in plan.values.shunned}
        baited = (c for c in cells if (ids := threats.attackers(c)) and ids.isdisjoint(shunned))
        cells = {cell: cells[cell] for cell in baited} or cells
    progress = _progress_values(field, hero, cells, plan)
    options: list[tuple[float, Point, CandidateMove]] = []
    offered = dict.fromkeys(cells, 0)
    moves = candidate_moves(field, hero, plan.values, stance.raid)
    for move in sorted(moves, key=lambda move: -move.worth):
        for cell in cells if move.cells is None else move.cells:
            if offered.get(cell, MOVES_PER_CELL) < MOVES_PER_CELL:
                offered[cell] += 1
                options.append((move.worth + progress[cell], cell, move))
    options.sort(key=lambda option: -option[0])
    best, best_worth = options[0], float("-inf")
    for option in options:
        safe_worth, cell, move = option
        if safe_worth <= best_worth:
            break  # Danger only lowers a move's worth, so no later move can do better.
        hp = min(hero.hp + move.healed, hero.combat.hp)
        worth = safe_worth - caution * threats.cost(cell, hp, move.victim, move.kill)
        if worth > best_worth:
            best, best_worth = option, worth
    return best[1], best[2]


def _progress_values(
    field: Battlefield, hero: HeroUnit, cells: dict[Point, int], plan: TurnPlan
) -> dict[Point, float]:
    """Return what each cell is worth for being further along the course."""
    course, distances = plan.course, plan.course.distance_maps[hero.id]
    front = 0.0
    if course.together and not plan.stance.raid:
        for friend in field.living_heroes():
            if friend.combat.movement and friend is not hero:
                to_go = 0 if friend.done else friend.combat.movement
                behind = course.distance_maps[friend.id].get(friend.cell, 0)
                front = max(front, behind - to_go - MAX_LEAD)
    step = plan.stance.haste * plan.values.scale
    progress = {}
    for cell, steps in cells.items():
        left = distances.get(cell, 0)
        progress[cell] = -step * max(left, front + (front - left) / 4) - steps / 100
    return progress
