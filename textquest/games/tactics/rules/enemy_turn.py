"""The enemies' turn, and the cells that enemies threaten."""

from collections.abc import Iterator
from typing import NamedTuple

from textquest.core.geometry import Point
from textquest.core.lazy_dict import LazyDict
from textquest.games.tactics.rules import combat
from textquest.games.tactics.rules.battlefield import Battlefield, EnemyUnit, HeroUnit
from textquest.games.tactics.rules.items import Spell
from textquest.games.tactics.rules.movement import stopping_cells, walk_to, walking_distances
from textquest.games.tactics.rules.terrain import distance

# An aggressive enemy finds paths within this many cells round the party, which covers any
# ordinary map. From further off it heads straight for them, so a vast map costs no more time.
MAX_SEARCH_CELLS = 20_000

DistanceMaps = LazyDict[tuple[Point, ...], dict[Point, int]]
# An option is a mean damage in hundredths, a target, and a spell or None.
Option = tuple[int, HeroUnit, Spell | None]


class PlannedAttack(NamedTuple):
    cell: Point
    target: HeroUnit
    spell: Spell | None


def play_enemy_turn(field: Battlefield) -> None:
    # The distances to the nearest hero are found when first needed, and again if a hero falls.
    distance_maps: DistanceMaps = LazyDict(
        lambda hero_cells: field.terrain.distances(
            hero_cells, blocked=field.boxes, max_cells=MAX_SEARCH_CELLS
        )
    )
    for foe in field.living_enemies():
        if field.living_heroes():
            _act(field, foe, distance_maps)


def _act(field: Battlefield, foe: EnemyUnit, distance_maps: DistanceMaps) -> None:
    options = sorted(_options(field, foe), key=lambda option: -option[0])
    strayed = foe.behaviour == "defensive" and foe.cell != foe.post
    if not options and not strayed and foe.behaviour != "aggressive":
        return
    walked = walking_distances(field, foe)
    stands = stopping_cells(field, foe, walked)
    home = guard_area(field, foe) if foe.behaviour == "defensive" else {}
    if home:
        stands = {cell: steps for cell, steps in stands.items() if cell in home}
    if attack := _best_attack(field, foe, options, stands):
        walk_to(field, foe, attack.cell, walked)
        if attack.spell:
            combat.cast(field, foe, attack.spell, attack.target)
        else:
            combat.strike(field, foe, attack.target)
    elif strayed:
        walk_to(field, foe, min(stands, key=home.__getitem__, default=foe.cell), walked)
    elif foe.behaviour == "aggressive":
        hero_cells = tuple(hero.cell for hero in field.living_heroes())
        walk_to(field, foe, _closest(foe, stands, hero_cells, distance_maps[hero_cells]), walked)


def _best_attack(
    field: Battlefield, foe: EnemyUnit, options: list[Option], stands: dict[Point, int]
) -> PlannedAttack | None:
    """Return the most damaging attack that `foe` can make this turn, from the longest range."""
    heroes = field.living_heroes()
    best, best_rank = None, (-1, 0, 0, 0, 0, 0)
    for damage, target, spell in options:
        if damage < best_rank[0]:
            break
        for cell in field.terrain.in_view(target.cell, spell.range if spell else foe.combat.range):
            if cell in stands and (damage, gap := distance(cell, target.cell)) >= best_rank[:2]:
                clearance = min(distance(cell, hero.cell) for hero in heroes)
                rank = (damage, gap, -target.hp, spell is None, clearance, -stands[cell])
                if rank > best_rank:
                    best, best_rank = PlannedAttack(cell, target, spell), rank
    return best


def notices(field: Battlefield, foe: EnemyUnit, cell: Point) -> bool:
    return foe.behaviour == "aggressive" or field.terrain.sees(foe.cell, cell)


def guard_area(field: Battlefield, foe: EnemyUnit) -> dict[Point, int]:
    """Return the cells that a defensive enemy may stand on, with the steps from its post."""
    return field.terrain.distances([foe.post], foe.combat.movement // 2, field.boxes)


def reach_of(foe: EnemyUnit) -> int:
    """Return how far an enemy can attack without moving, by weapon or by spell."""
    return max([foe.combat.range, *(spell.range for spell in foe.spells if spell.mp <= foe.mp)])


def attack_stands(field: Battlefield, foe: EnemyUnit, moving: HeroUnit | None = None) -> set[Point]:
    """Return the cells that `foe` could attack from next turn. A `moving` hero doesn't block it."""
    blocked = {*field.boxes, *(hero.cell for hero in field.living_heroes() if hero is not moving)}
    stands = set(field.terrain.distances([foe.cell], foe.combat.movement, blocked))
    stands -= {field.quest.portal, field.token}
    if foe.behaviour == "defensive":
        stands &= guard_area(field, foe).keys()
    return stands


def threatened_by(field: Battlefield, foe: EnemyUnit) -> set[Point]:
    """Return the cells that `foe` could aim at next turn."""
    cells = field.terrain.in_view_of_any(attack_stands(field, foe), reach_of(foe))
    return {cell for cell in cells if notices(field, foe, cell)}


def _options(field: Battlefield, foe: EnemyUnit) -> Iterator[Option]:
    """Yield each attack by `foe` that may be in reach this turn."""
    furthest = foe.combat.movement + reach_of(foe)
    for hero in field.living_heroes():
        if distance(foe.cell, hero.cell) > furthest or not notices(field, foe, hero.cell):
            continue
        yield combat.mean_damage(foe.combat, hero.combat), hero, None
        for spell in foe.spells:
            victims = (
                combat.affected_units(field, foe, spell, hero.cell) if spell.mp <= foe.mp else []
            )
            if damage := sum(combat.spell_damage(spell, victim.combat) for victim in victims):
                yield 100 * damage, hero, spell


def _closest(
    foe: EnemyUnit,
    stands: dict[Point, int],
    hero_cells: tuple[Point, ...],
    distances: dict[Point, int],
) -> Point:
    """Return the free cell nearest to a hero: on foot if there is a way, else directly."""
    if foe.cell in distances:
        return min((cell for cell in stands if cell in distances), key=distances.__getitem__)
    nearest = min(hero_cells, key=lambda cell: distance(cell, foe.cell))
    return min(stands, key=lambda cell: distance(cell, nearest))
