"""The enemies' turn, and the cells that enemies threaten."""

from collections.abc import Iterator
from typing import NamedTuple

from textquest.core.geometry import Point
from textquest.core.lazy_dict import LazyDict
from textquest.games.tactics.rules import combat
from textquest.games.tactics.rules.battlefield import Ally, Field, Foe
from textquest.games.tactics.rules.items import Spell
from textquest.games.tactics.rules.movement import stops, strides, walk_to
from textquest.games.tactics.rules.terrain import distance

# An aggressive enemy finds paths within this many cells round the party, which covers any
# ordinary map. From further off it heads straight for them, so a vast map costs no more time.
TRAIL_CELLS = 20_000

Trails = LazyDict[tuple[Point, ...], dict[Point, int]]
# An option is a mean damage in hundredths, a target, and a spell or None.
Option = tuple[int, Ally, Spell | None]


class Assault(NamedTuple):
    cell: Point
    target: Ally
    spell: Spell | None


def play_enemy_turn(field: Field) -> None:
    # The distances to the nearest hero are found when first needed, and again if a hero falls.
    trails: Trails = LazyDict(
        lambda quarry: field.terrain.walk(quarry, barred=field.boxes, most_cells=TRAIL_CELLS)
    )
    for foe in field.enemies_up():
        if field.heroes_up():
            _act(field, foe, trails)


def _act(field: Field, foe: Foe, trails: Trails) -> None:
    options = sorted(_options(field, foe), key=lambda option: -option[0])
    strayed = foe.behaviour == "defensive" and foe.cell != foe.post
    if not options and not strayed and foe.behaviour != "aggressive":
        return
    walked = strides(field, foe)
    stands = stops(field, foe, walked)
    home = leash(field, foe) if foe.behaviour == "defensive" else {}
    if home:
        stands = {cell: steps for cell, steps in stands.items() if cell in home}
    if assault := _best_assault(field, foe, options, stands):
        walk_to(field, foe, assault.cell, walked)
        if assault.spell:
            combat.cast(field, foe, assault.spell, assault.target)
        else:
            combat.strike(field, foe, assault.target)
    elif strayed:
        walk_to(field, foe, min(stands, key=home.__getitem__, default=foe.cell), walked)
    elif foe.behaviour == "aggressive":
        quarry = tuple(hero.cell for hero in field.heroes_up())
        walk_to(field, foe, _closest(foe, stands, quarry, trails[quarry]), walked)


def _best_assault(
    field: Field, foe: Foe, options: list[Option], stands: dict[Point, int]
) -> Assault | None:
    """Return the most damaging attack that `foe` can make this turn, from the longest range."""
    heroes = field.heroes_up()
    best, best_rank = None, (-1, 0, 0, 0, 0, 0)
    for damage, target, spell in options:
        if damage < best_rank[0]:
            break
        for cell in field.terrain.in_view(target.cell, spell.range if spell else foe.sheet.range):
            if cell in stands and (damage, gap := distance(cell, target.cell)) >= best_rank[:2]:
                room = min(distance(cell, hero.cell) for hero in heroes)
                rank = (damage, gap, -target.hp, spell is None, room, -stands[cell])
                if rank > best_rank:
                    best, best_rank = Assault(cell, target, spell), rank
    return best


def notices(field: Field, foe: Foe, cell: Point) -> bool:
    return foe.behaviour == "aggressive" or field.terrain.sees(foe.cell, cell)


def leash(field: Field, foe: Foe) -> dict[Point, int]:
    """Return the cells that a defensive enemy may stand on, with the steps from its post."""
    return field.terrain.walk([foe.post], foe.sheet.movement // 2, field.boxes)


def reach_of(foe: Foe) -> int:
    """Return how far an enemy can attack without moving, by weapon or by spell."""
    return max([foe.sheet.range, *(spell.range for spell in foe.spells if spell.mp <= foe.mp)])


def threatened_by(field: Field, foe: Foe, moving: Ally | None = None) -> set[Point]:
    """Return the cells that `foe` could attack next turn. A `moving` hero doesn't block it."""
    barred = {*field.boxes, *(hero.cell for hero in field.heroes_up() if hero is not moving)}
    stands = set(field.terrain.walk([foe.cell], foe.sheet.movement, barred))
    stands -= {field.quest.portal, field.token}
    if foe.behaviour == "defensive":
        stands &= leash(field, foe).keys()
    cells = field.terrain.in_view_of_any(stands, reach_of(foe))
    return {cell for cell in cells if notices(field, foe, cell)}


def danger(field: Field, moving: Ally | None = None) -> dict[Point, int]:
    """Return how many enemies could attack each threatened cell next turn."""
    counts: dict[Point, int] = {}
    for foe in field.enemies_up():
        for cell in threatened_by(field, foe, moving):
            counts[cell] = counts.get(cell, 0) + 1
    return counts


def _options(field: Field, foe: Foe) -> Iterator[Option]:
    """Yield each attack by `foe` that may be in reach this turn."""
    furthest = foe.sheet.movement + reach_of(foe)
    for hero in field.heroes_up():
        if distance(foe.cell, hero.cell) > furthest or not notices(field, foe, hero.cell):
            continue
        yield combat.mean_damage(foe.sheet, hero.sheet), hero, None
        for spell in foe.spells:
            victims = combat.caught(field, foe, spell, hero.cell) if spell.mp <= foe.mp else []
            if damage := sum(combat.spell_damage(spell, victim.sheet) for victim in victims):
                yield 100 * damage, hero, spell


def _closest(
    foe: Foe, stands: dict[Point, int], quarry: tuple[Point, ...], trail: dict[Point, int]
) -> Point:
    """Return the free cell nearest to a hero: on foot if there is a way, else directly."""
    if foe.cell in trail:
        return min((cell for cell in stands if cell in trail), key=trail.__getitem__)
    nearest = min(quarry, key=lambda cell: distance(cell, foe.cell))
    return min(stands, key=lambda cell: distance(cell, nearest))
