"""Warnings about a valid quest, such as objects out of reach and enemies that can't be hurt."""

from collections.abc import Iterator

from attrs import evolve

from textquest.core.geometry import Point, Rect
from textquest.games.tactics.rules.combat import spell_damage
from textquest.games.tactics.rules.party import Hero, Party
from textquest.games.tactics.rules.quest import Ally, Enemy, Placement, Quest
from textquest.games.tactics.rules.quest_event import When, cells_in


def warnings(quest: Quest, party: Party) -> list[str]:
    """Return a phrase for each problem that the quest would give `party`."""
    return [phrase for _, phrase in warnings_with_cells(quest, party)]


def warnings_with_cells(quest: Quest, party: Party) -> list[tuple[Point, str]]:
    """Return each warning about a quest, with the cell that the warning is about."""
    quest, ground = _with_terrain_opened(quest)
    sought = {quest.goal.cell: quest.goal.name} if quest.goal.cell else {}
    sought |= {box.cell: "the box" for box in quest.boxes}
    found = [(c, name, "can't be reached") for c, name in sought.items() if c not in ground]
    areas = [(f"the area of event {n}", e.when.area) for n, e in enumerate(quest.events, 1)]
    for name, area in (*areas, (quest.goal.name, quest.goal.area)):
        if area and not _reaches(ground, area):
            found.append(((area.x, area.y), name, "can't be reached"))
    for ally in quest.allies:
        if ally.is_called(quest.goal.who) and not _can_be_brought(quest, ally):
            found.append((ally.cell, ally.hero.name, f"can't get to {quest.goal.name}"))
    for placed in quest.enemies:
        problems = _enemy_problems(quest, placed, party, ground)
        found += ((placed.cell, placed.enemy.name, problem) for problem in problems)
    return [(cell, f"{name} {_at(cell)} {problem}") for cell, name, problem in found]


def _with_terrain_opened(quest: Quest) -> tuple[Quest, dict[Point, int]]:
    """Return the quest with all that a party could open opened, and the ground in reach."""
    waiting = [event for event in quest.events if event.clear]
    while True:
        ground = _ground_within_reach(quest)
        if not (due := [event for event in waiting if _can_trigger(quest, event.when, ground)]):
            return quest, ground
        for event in due:
            assert event.clear
            quest = evolve(quest, terrain=quest.terrain.cleared(event.clear, event.ground))
            waiting.remove(event)


def _can_trigger(quest: Quest, when: When, ground: dict[Point, int]) -> bool:
    if when.kind == "opened":
        return any(box.is_called(when.name) and box.cell in ground for box in quest.boxes)
    return not when.area or _reaches(ground, when.area)


def _reaches(ground: dict[Point, int], area: Rect | None) -> bool:
    return any(cell in ground for cell in cells_in(area))


def _can_be_brought(quest: Quest, ally: Ally) -> bool:
    ground = quest.terrain.distances([ally.cell])
    ground.pop(quest.portal, None)  # An ally can't stop on the portal.
    return bool(ally.hero.combat.movement) and _reaches(ground, quest.goal.area)


def _ground_within_reach(quest: Quest) -> dict[Point, int]:
    """Return the cells that a party can get to. A box bars the way to its own guard for good."""
    locked = {box.cell for box in quest.boxes if box.cell in quest.guards}
    walked = quest.terrain.distances([quest.portal])
    while True:
        ground = quest.terrain.distances([quest.portal], blocked=locked)
        posts = {cell: quest.enemies[quest.guards[cell]].cell for cell in locked}
        opened = {cell for cell, post in posts.items() if post in ground or post not in walked}
        if not opened:
            return ground
        locked -= opened


def _enemy_problems(
    quest: Quest, placed: Placement, party: Party, ground: dict[Point, int]
) -> Iterator[str]:
    enemy = placed.enemy
    reach = max(_harmful_reach(hero, enemy) for hero in party.heroes)
    if not reach:
        yield "can't be hurt by this party"
    elif not any(cell in ground for cell in quest.terrain.in_view(placed.cell, reach)):
        yield "is out of this party's reach"
    if not enemy.combat.movement or not quest.terrain.exits[placed.cell]:
        yield "can't move"
    if enemy.spell and (not enemy.spells or enemy.spell.mp > enemy.combat.mp):
        yield f"lacks the Intelligence or Mana for {enemy.spell.name}"


def _harmful_reach(hero: Hero, enemy: Enemy) -> int:
    """Return the longest range at which `hero` can harm `enemy`, or 0 if there is none."""
    spells = (spell for spell in hero.spells if not spell.heals and spell.mp <= hero.combat.mp)
    reaches = [spell.range for spell in spells if spell_damage(spell, enemy.combat)]
    if hero.combat.hit and 2 * hero.combat.ap > enemy.combat.defense:
        reaches.append(hero.combat.range)
    return max(reaches, default=0)


def _at(cell: Point) -> str:
    return f"at [{cell[0]}, {cell[1]}]"
