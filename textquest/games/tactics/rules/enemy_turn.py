"""The enemies' turn, and the cells that enemies threaten."""

from collections.abc import Iterator
from typing import NamedTuple

from textquest.core.geometry import Point
from textquest.core.grid import spread
from textquest.games.tactics.rules import combat
from textquest.games.tactics.rules.battlefield import Battlefield, EnemyUnit, HeroUnit, Unit
from textquest.games.tactics.rules.enemy_options import (
    Option,
    aid_for,
    attack_spells,
    attacks_on,
    worth_from,
)
from textquest.games.tactics.rules.items import Spell
from textquest.games.tactics.rules.movement import stopping_cells, walk_to, walking_distances
from textquest.games.tactics.rules.terrain import distance

# An aggressive enemy finds paths within this many cells round the party, which covers any
# ordinary map. From further off it heads straight for them, so a vast map costs no more time.
MAX_SEARCH_CELLS = 20_000


class PlannedAttack(NamedTuple):
    cell: Point
    target: Unit
    spell: Spell | None


class RoutesToParty:
    """The steps from each cell to the nearest hero, searched only as far as an enemy needs."""

    def __init__(self, field: Battlefield) -> None:
        self._field = field
        self._hero_cells: list[Point] = []
        self._search: Iterator[dict[Point, int]] = iter(())
        self._steps: dict[Point, int] = {}

    def closest(self, foe: EnemyUnit, stands: dict[Point, int]) -> Point:
        """Return the free cell nearest to a hero: on foot if there is a way, else directly."""
        field = self._field
        hero_cells = [hero.cell for hero in field.heroes if hero.hp]
        if hero_cells != self._hero_cells:  # This is the first call, or a hero fell or was pushed.
            self._hero_cells = hero_cells
            self._search = spread(field.terrain.exits, hero_cells, field.boxes)
            self._steps = next(self._search)
        steps = self._steps
        # No cell beyond the enemy's own can be the closest, unless it can't stay where it is.
        while not (foe.cell in steps and foe.cell in stands):
            if len(steps) >= MAX_SEARCH_CELLS or not next(self._search, None):
                break
        if foe.cell in steps:
            return min(filter(steps.__contains__, stands), key=steps.__getitem__)
        nearest = min(hero_cells, key=lambda cell: distance(cell, foe.cell))
        return min(stands, key=lambda cell: distance(cell, nearest))


def play_enemy_turn(field: Battlefield) -> None:
    routes = RoutesToParty(field)
    for foe in field.living_enemies():
        if field.living_heroes() and not foe.has("stun"):
            _act(field, foe, routes)


def _act(field: Battlefield, foe: EnemyUnit, routes: RoutesToParty) -> None:
    options = sorted(_options(field, foe), key=lambda option: -option.worth)
    strayed = foe.behaviour == "defensive" and foe.cell != foe.post
    if not options and not strayed and foe.behaviour != "aggressive":
        return
    walked = walking_distances(field, foe)
    stands = stopping_cells(field, foe, walked)
    home = guard_area(field, foe) if foe.behaviour == "defensive" else {}
    # An enemy that has been pushed out of its area may still strike from where it stands.
    allowed = {c: n for c, n in stands.items() if c in home or c == foe.cell} if home else stands
    if attack := _best_attack(field, foe, options, allowed):
        walk_to(field, foe, attack.cell, walked)
        if attack.spell:
            combat.cast(field, foe, attack.spell, attack.target)
        else:
            combat.strike(field, foe, attack.target)
    elif strayed:
        if foe.cell not in home:
            home = field.terrain.distances([foe.post], None, field.boxes, MAX_SEARCH_CELLS)
        way_back = (cell for cell in stands if cell in home)
        walk_to(field, foe, min(way_back, key=home.__getitem__, default=foe.cell), walked)
    elif foe.behaviour == "aggressive":
        walk_to(field, foe, routes.closest(foe, stands), walked)


def _best_attack(
    field: Battlefield, foe: EnemyUnit, options: list[Option], stands: dict[Point, int]
) -> PlannedAttack | None:
    """Return the best option that `foe` can take this turn, from the longest range."""
    heroes = field.living_heroes()
    best, best_rank = None, (-1, 0, 0, 0, 0, 0)
    for option in options:
        most, target, spell = option
        if most < best_rank[0]:
            break
        reach = spell.range if spell else foe.combat.range
        for cell in stands if target is foe else field.terrain.in_view(target.cell, reach):
            if cell not in stands or (worth := worth_from(foe, option, cell)) is None:
                continue
            gap = distance(cell, target.cell) if isinstance(target, HeroUnit) else 0
            if (worth, gap) >= best_rank[:2]:
                clearance = min(distance(cell, hero.cell) for hero in heroes)
                rank = (worth, gap, -target.hp, spell is None, clearance, -stands[cell])
                if rank > best_rank:
                    best, best_rank = PlannedAttack(cell, target, spell), rank
    return best


def notices(field: Battlefield, foe: EnemyUnit, cell: Point) -> bool:
    return foe.behaviour == "aggressive" or field.terrain.sees(foe.cell, cell)


def guard_area(field: Battlefield, foe: EnemyUnit) -> dict[Point, int]:
    """Return the cells that a defensive enemy may stand on, with the steps from its post."""
    return field.terrain.distances([foe.post], foe.usual_combat.movement // 2, field.boxes)


def reach_of(unit: Unit) -> int:
    """Return how far a unit can attack without moving, by weapon or by spell."""
    if not unit.spells:
        return unit.combat.range
    return max([unit.combat.range, *(spell.range for spell in attack_spells(unit))])


def attack_stands(field: Battlefield, foe: EnemyUnit, moving: HeroUnit | None = None) -> set[Point]:
    """Return the cells that `foe` could attack from next turn. A `moving` hero doesn't block it."""
    if foe.has("stun"):
        return set()
    blocked = {*field.boxes, *(hero.cell for hero in field.living_heroes() if hero is not moving)}
    stands = set(field.terrain.distances([foe.cell], foe.combat.movement, blocked))
    stands -= {field.quest.portal, field.token}
    if foe.behaviour == "defensive":
        stands &= {foe.cell, *guard_area(field, foe)}
    return stands


def threatened_by(field: Battlefield, foe: EnemyUnit) -> set[Point]:
    """Return the cells that `foe` could aim at next turn."""
    cells = field.terrain.in_view_of_any(attack_stands(field, foe), reach_of(foe))
    return {cell for cell in cells if notices(field, foe, cell)}


def _options(field: Battlefield, foe: EnemyUnit) -> Iterator[Option]:
    """Yield each attack or healing by `foe` that may be in reach this turn."""
    furthest = foe.combat.movement + reach_of(foe)
    for hero in field.heroes:
        if hero.hp and distance(foe.cell, hero.cell) <= furthest and notices(field, foe, hero.cell):
            yield from attacks_on(field, foe, hero)
    for spell in foe.spells:
        for friend in field.living_enemies() if spell.heals and spell.mp <= foe.mp else ():
            near = distance(foe.cell, friend.cell) <= foe.combat.movement + spell.range
            if near and notices(field, foe, friend.cell):
                yield from aid_for(field, foe, friend, spell)
