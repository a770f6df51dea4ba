"""Attacks and spells: their targets, their forecasts and their effects."""

from fractions import Fraction
from typing import NamedTuple

from textquest.core.geometry import Point, clamp
from textquest.games.tactics.rules.battlefield import Deed, Field, Foe, Unit
from textquest.games.tactics.rules.items import Spell
from textquest.games.tactics.rules.stats import Sheet
from textquest.games.tactics.rules.terrain import distance


class Forecast(NamedTuple):
    chance: int  # The chance to hit is a percentage.
    least: int  # `least` and `most` bound a hit's damage, or the HP that a healing restores.
    most: int
    kill: Fraction  # The chance to defeat the target is from 0 to 1, and counts misses.


def in_reach(field: Field, cell: Point, target: Point, reach: int) -> bool:
    return distance(cell, target) <= reach and field.terrain.sees(cell, target)


def targets(
    field: Field, unit: Unit, spell: Spell | None = None, cell: Point | None = None
) -> list[Unit]:
    """Return the units that a weapon or spell can be aimed at from `cell`, or the unit's own."""
    cell = cell or unit.cell
    reach = spell.range if spell else unit.sheet.range
    side = field.friends(unit) if spell and spell.heals else field.opponents(unit)
    return [other for other in side if other is unit or in_reach(field, cell, other.cell, reach)]


def area(field: Field, spell: Spell, centre: Point) -> tuple[Point, ...]:
    """Return the cells that a spell covers. Spells don't go round corners or through walls."""
    return field.terrain.in_view(centre, spell.radius)


def caught(field: Field, caster: Unit, spell: Spell, centre: Point) -> list[Unit]:
    """Return the units that a spell at `centre` affects: friends if it heals, else opponents."""
    side = field.friends(caster) if spell.heals else field.opponents(caster)
    return [unit for unit in side if in_reach(field, centre, unit.cell, spell.radius)]


def spell_damage(spell: Spell, target: Sheet) -> int:
    return spell.power * (100 - target.resist) // 100


def mean_damage(attacker: Sheet, target: Sheet) -> int:
    """Return an attack's mean damage, counting misses, in hundredths of a point."""
    least, most = max(attacker.ap - target.defense, 0), max(2 * attacker.ap - target.defense, 0)
    return attacker.hit * (least + most) * (most - least + 1) // (2 * (attacker.ap + 1))


def killing_rolls(attacker: Sheet, target: Unit) -> int:
    """Return how many of an attack's AP + 1 equally likely rolls would defeat `target`."""
    return clamp(2 * attacker.ap - target.sheet.defense - target.hp + 1, 0, attacker.ap + 1)


def forecast(attacker: Unit, target: Unit, spell: Spell | None = None) -> Forecast:
    if spell and spell.heals:
        healed = min(spell.power, target.sheet.hp - target.hp)
        return Forecast(100, healed, healed, Fraction(0))
    if spell:
        damage = spell_damage(spell, target.sheet)
        return Forecast(100, damage, damage, Fraction(damage >= target.hp))
    sheet, defense = attacker.sheet, target.sheet.defense
    kill = Fraction(sheet.hit * killing_rolls(sheet, target), 100 * (sheet.ap + 1))
    return Forecast(sheet.hit, max(sheet.ap - defense, 0), max(2 * sheet.ap - defense, 0), kill)


def strike(field: Field, attacker: Unit, target: Unit) -> None:
    field.deeds.append(Deed("attack", target.cell, attacker.id, target.id))
    sheet = attacker.sheet
    if field.rng.below(100) < sheet.hit:
        roll = field.rng.between(sheet.ap, 2 * sheet.ap)
        _hurt(field, attacker, target, max(roll - target.sheet.defense, 0))
    else:
        field.deeds.append(Deed("miss", target.cell, attacker.id, target.id))


def cast(field: Field, caster: Unit, spell: Spell, target: Unit) -> None:
    caster.mp -= spell.mp
    field.deeds.append(Deed("cast", target.cell, caster.id, target.id, spell.mp, spell.id))
    for unit in caught(field, caster, spell, target.cell):
        if spell.heals:
            heal(field, caster, unit, spell.power, spell.id)
        else:
            _hurt(field, caster, unit, spell_damage(spell, unit.sheet), spell.id)


def heal(field: Field, healer: Unit, unit: Unit, power: int, means: str) -> None:
    if healed := min(power, unit.sheet.hp - unit.hp):
        unit.hp += healed
        field.deeds.append(Deed("heal", unit.cell, healer.id, unit.id, healed, means))


def _hurt(field: Field, attacker: Unit, target: Unit, damage: int, means: str = "") -> None:
    target.hp = max(target.hp - damage, 0)
    field.deeds.append(Deed("hurt", target.cell, attacker.id, target.id, damage, means))
    if not target.hp:
        field.deeds.append(Deed("down", target.cell, attacker.id, target.id))
        if isinstance(target, Foe):
            field.earn(target.enemy.gold, target.cell, attacker.id)
