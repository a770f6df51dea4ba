"""Attacks and spells: their targets, their forecasts and their effects."""

from fractions import Fraction
from typing import NamedTuple

from textquest.core.geometry import Point, clamp
from textquest.games.tactics.rules.battlefield import BattleEvent, Battlefield, EnemyUnit, Unit
from textquest.games.tactics.rules.items import Spell
from textquest.games.tactics.rules.stats import CombatStats
from textquest.games.tactics.rules.terrain import distance


class Forecast(NamedTuple):
    chance: int  # The chance to hit is a percentage.
    least: int  # `least` and `most` bound a hit's damage, or the HP that a healing restores.
    most: int
    kill: Fraction  # The chance to defeat the target is from 0 to 1, and counts misses.


def in_reach(field: Battlefield, cell: Point, target: Point, reach: int) -> bool:
    return distance(cell, target) <= reach and field.terrain.sees(cell, target)


def targets(
    field: Battlefield, unit: Unit, spell: Spell | None = None, cell: Point | None = None
) -> list[Unit]:
    """Return the units that a weapon or spell can be aimed at from `cell`, or the unit's own."""
    cell = cell or unit.cell
    reach = spell.range if spell else unit.combat.range
    side = field.friends(unit) if spell and spell.heals else field.opponents(unit)
    return [other for other in side if other is unit or in_reach(field, cell, other.cell, reach)]


def area(field: Battlefield, spell: Spell, centre: Point) -> tuple[Point, ...]:
    """Return the cells that a spell covers. Spells don't go round corners or through walls."""
    return field.terrain.in_view(centre, spell.radius)


def affected_units(field: Battlefield, caster: Unit, spell: Spell, centre: Point) -> list[Unit]:
    """Return the units that a spell at `centre` affects: friends if it heals, else opponents."""
    side = field.friends(caster) if spell.heals else field.opponents(caster)
    return [unit for unit in side if in_reach(field, centre, unit.cell, spell.radius)]


def spell_damage(spell: Spell, target: CombatStats) -> int:
    return spell.power * (100 - target.resist) // 100


def mean_damage(attacker: CombatStats, target: CombatStats) -> int:
    """Return an attack's mean damage, counting misses, in hundredths of a point."""
    least, most = max(attacker.ap - target.defense, 0), max(2 * attacker.ap - target.defense, 0)
    return attacker.hit * (least + most) * (most - least + 1) // (2 * (attacker.ap + 1))


def killing_rolls(attacker: CombatStats, target: Unit) -> int:
    """Return how many of an attack's AP + 1 equally likely rolls would defeat `target`."""
    return clamp(2 * attacker.ap - target.combat.defense - target.hp + 1, 0, attacker.ap + 1)


def forecast(attacker: Unit, target: Unit, spell: Spell | None = None) -> Forecast:
    if spell and spell.heals:
        healed = min(spell.power, target.combat.hp - target.hp)
        return Forecast(100, healed, healed, Fraction(0))
    if spell:
        damage = spell_damage(spell, target.combat)
        return Forecast(100, damage, damage, Fraction(damage >= target.hp))
    stats, defense = attacker.combat, target.combat.defense
    kill = Fraction(stats.hit * killing_rolls(stats, target), 100 * (stats.ap + 1))
    return Forecast(stats.hit, max(stats.ap - defense, 0), max(2 * stats.ap - defense, 0), kill)


def strike(field: Battlefield, attacker: Unit, target: Unit) -> None:
    field.events.append(BattleEvent("attack", target.cell, attacker.id, target.id))
    stats = attacker.combat
    if field.rng.below(100) < stats.hit:
        roll = field.rng.between(stats.ap, 2 * stats.ap)
        _hurt(field, attacker, target, max(roll - target.combat.defense, 0))
    else:
        field.events.append(BattleEvent("miss", target.cell, attacker.id, target.id))


def cast(field: Battlefield, caster: Unit, spell: Spell, target: Unit) -> None:
    caster.mp -= spell.mp
    field.events.append(BattleEvent("cast", target.cell, caster.id, target.id, spell.mp, spell.id))
    for unit in affected_units(field, caster, spell, target.cell):
        if spell.heals:
            heal(field, caster, unit, spell.power, spell.id)
        else:
            _hurt(field, caster, unit, spell_damage(spell, unit.combat), spell.id)


def heal(field: Battlefield, healer: Unit, unit: Unit, power: int, source_id: str) -> None:
    if healed := min(power, unit.combat.hp - unit.hp):
        unit.hp += healed
        field.events.append(BattleEvent("heal", unit.cell, healer.id, unit.id, healed, source_id))


def _hurt(
    field: Battlefield, attacker: Unit, target: Unit, damage: int, source_id: str = ""
) -> None:
    target.hp = max(target.hp - damage, 0)
    field.events.append(BattleEvent("hurt", target.cell, attacker.id, target.id, damage, source_id))
    if not target.hp:
        field.events.append(BattleEvent("down", target.cell, attacker.id, target.id))
        if isinstance(target, EnemyUnit):
            field.add_gold(target.enemy.gold, target.cell, attacker.id)
