"""The enemy's turn, and the ground that it threatens."""

from collections.abc import Iterator
from typing import NamedTuple

from textquest.core.geometry import Point
from textquest.games.tactics.rules import combat
from textquest.games.tactics.rules.field import Ally, Field, Foe
from textquest.games.tactics.rules.movement import reachable, walk_to
from textquest.games.tactics.rules.terrain import distance
from textquest.games.tactics.rules.things import Spell

# A hunter finds its way through this many cells round the party, which is all of any ordinary
# map. From further off it heads straight for them, so that a vast map costs no more time.
TRAIL_CELLS = 20_000


class Assault(NamedTuple):
    cell: Point
    target: Ally
    spell: Spell | None


def play_enemy_turn(field: Field) -> None:
    trail: dict[Point, int] = {}
    standing = 0
    for foe in field.enemies_up():
        heroes = field.heroes_up()
        if not heroes:
            return
        if assault := best_assault(field, foe):
            walk_to(field, foe, assault.cell)
            if assault.spell:
                combat.cast(field, foe, assault.spell, assault.target)
            else:
                combat.strike(field, foe, assault.target)
        elif foe.behaviour == "aggressive":
            if standing != len(heroes):
                standing, quarry = len(heroes), [hero.cell for hero in heroes]
                trail = field.terrain.walk(quarry, barred=field.boxes, most_cells=TRAIL_CELLS)
            walk_to(field, foe, _closest(field, foe, trail))
        elif foe.behaviour == "defensive" and foe.cell != foe.post:
            home, cells = leash(field, foe), _stands(field, foe)
            walk_to(field, foe, min(cells, key=home.__getitem__, default=foe.cell))


def best_assault(field: Field, foe: Foe) -> Assault | None:
    """The most damage that `foe` can do this turn, from as far off as it can be done."""
    options = sorted(_options(field, foe), key=lambda option: -option[0])
    if not options:
        return None
    stands, heroes = _stands(field, foe), field.heroes_up()
    best, best_rank = None, (-1, 0, 0, 0, 0, 0)
    for damage, target, spell in options:
        if damage < best_rank[0]:
            break
        for cell in field.terrain.in_view(target.cell, spell.range if spell else foe.sheet.range):
            if cell in stands:
                gap = distance(cell, target.cell)
                room = min(distance(cell, hero.cell) for hero in heroes)
                rank = (damage, gap, -target.hp, spell is None, room, -stands[cell])
                if rank > best_rank:
                    best, best_rank = Assault(cell, target, spell), rank
    return best


def notices(field: Field, foe: Foe, cell: Point) -> bool:
    return foe.behaviour == "aggressive" or field.terrain.sees(foe.cell, cell)


def leash(field: Field, foe: Foe) -> dict[Point, int]:
    """The steps from its post to each cell that a defensive enemy may stand on."""
    return field.terrain.walk([foe.post], foe.sheet.movement // 2, field.boxes)


def reach_of(foe: Foe) -> int:
    """How far it can strike without moving."""
    return max([foe.sheet.range, *(spell.range for spell in foe.spells if spell.mp <= foe.mp)])


def threatened_by(field: Field, foe: Foe, moving: Ally | None = None) -> set[Point]:
    """The cells that `foe` could aim at next turn. A hero who is `moving` isn't in its way."""
    barred = {*field.boxes, *(hero.cell for hero in field.heroes_up() if hero is not moving)}
    stands = set(field.terrain.walk([foe.cell], foe.sheet.movement, barred))
    stands -= {field.quest.portal, field.token}
    if foe.behaviour == "defensive":
        stands &= leash(field, foe).keys()
    reach = reach_of(foe)
    cells = set[Point]().union(*(field.terrain.in_view(stand, reach) for stand in stands))
    return {cell for cell in cells if notices(field, foe, cell)}


def danger(field: Field, moving: Ally | None = None) -> dict[Point, int]:
    """How many enemies could aim at each cell next turn, if any could."""
    counts: dict[Point, int] = {}
    for foe in field.enemies_up():
        for cell in threatened_by(field, foe, moving):
            counts[cell] = counts.get(cell, 0) + 1
    return counts


def _options(field: Field, foe: Foe) -> Iterator[tuple[int, Ally, Spell | None]]:
    """Each attack that may be in reach, with its mean damage in hundredths."""
    furthest = foe.sheet.movement + reach_of(foe)
    for hero in field.heroes_up():
        if distance(foe.cell, hero.cell) > furthest or not notices(field, foe, hero.cell):
            continue
        yield combat.mean_damage(foe.sheet, hero.sheet), hero, None
        for spell in foe.spells:
            victims = combat.caught(field, foe, spell, hero.cell) if spell.mp <= foe.mp else []
            if damage := sum(combat.spell_damage(spell, victim.sheet) for victim in victims):
                yield 100 * damage, hero, spell


def _stands(field: Field, foe: Foe) -> dict[Point, int]:
    cells = reachable(field, foe)
    if foe.behaviour != "defensive":
        return cells
    home = leash(field, foe)
    return {cell: steps for cell, steps in cells.items() if cell in home}


def _closest(field: Field, foe: Foe, trail: dict[Point, int]) -> Point:
    """The reachable cell nearest to a hero: on foot if there is a way, or else as a crow flies."""
    cells = reachable(field, foe)
    if foe.cell in trail:
        return min((cell for cell in cells if cell in trail), key=trail.__getitem__)
    quarry = min((hero.cell for hero in field.heroes_up()), key=lambda c: distance(c, foe.cell))
    return min(cells, key=lambda cell: distance(cell, quarry))
