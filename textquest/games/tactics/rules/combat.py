"""Attacks and spells: their targets, their forecasts and their effects."""

from fractions import Fraction
from typing import NamedTuple

from textquest.core.geometry import Point, clamp
from textquest.games.tactics.rules import effects
from textquest.games.tactics.rules.battlefield import BattleEvent, Battlefield, EnemyUnit, Unit
from textquest.games.tactics.rules.items import Effect, Spell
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
    x, y = cell = cell or unit.cell
    reach = spell.range if spell else unit.combat.range
    found = []
    for other in field.side_of(unit) if spell and spell.heals else field.side_against(unit):
        other_x, other_y = other.cell
        near = abs(other_x - x) + abs(other_y - y) <= reach
        if ((near and field.terrain.sees(cell, other.cell)) or other is unit) and other.hp:
            found.append(other)
    return found


def area(field: Battlefield, spell: Spell, centre: Point) -> tuple[Point, ...]:
    """Return the cells that a spell covers. Spells don't go round corners or through walls."""
    return field.terrain.in_view(centre, spell.radius)


def affected_units(field: Battlefield, caster: Unit, spell: Spell, centre: Point) -> list[Unit]:
    """Return the units that a spell at `centre` affects, with the caster's opponents first."""
    side = field.friends(caster) if spell.heals else field.opponents(caster)
    if spell.friendly_fire and spell.radius:
        side += field.friends(caster)
    return [unit for unit in side if in_reach(field, centre, unit.cell, spell.radius)]


def spell_damage(spell: Spell, target: CombatStats) -> int:
    return spell.power * (100 - target.resist) // 100


def blow_damage(attacker: CombatStats, defense: int) -> tuple[int, int]:
    """Return the least and the most damage that a hit does."""
    return max(attacker.ap - defense, 0), max(2 * attacker.ap - defense, 0)


def mean_damage(attacker: CombatStats, target: CombatStats) -> int:
    """Return an attack's mean damage, counting misses, in hundredths of a point."""
    least, most = blow_damage(attacker, target.defense)
    return attacker.hit * (least + most) * (most - least + 1) // (2 * (attacker.ap + 1))


def killing_rolls(attacker: CombatStats, target: Unit) -> int:
    """Return how many of an attack's AP + 1 equally likely rolls would defeat `target`."""
    needed = target.combat.defense + target.hp + target.shield
    return clamp(2 * attacker.ap - needed + 1, 0, attacker.ap + 1)


def healing(unit: Unit, power: int, helpful: tuple[Effect, ...] = ()) -> int:
    """Return the HP that a healing would restore. Poison halves it, unless it is cured too."""
    if unit.has("poison") and not effects.cures(unit, helpful):
        power //= 2
    return min(power, unit.combat.hp - unit.hp)


def would_benefit(unit: Unit, spell: Spell) -> bool:
    """Return whether a spell that is cast on friends would do anything for `unit`."""
    return healing(unit, spell.power) > 0 or effects.would_help(unit, spell.effects)


def forecast(attacker: Unit, target: Unit, spell: Spell | None = None) -> Forecast:
    if spell and spell.heals:
        healed = healing(target, spell.power, spell.effects)
        return Forecast(100, healed, healed, Fraction(0))
    if spell:
        damage = max(spell_damage(spell, target.combat) - target.shield, 0)
        return Forecast(100, damage, damage, Fraction(damage >= target.hp))
    stats, defense = attacker.combat, target.combat.defense + target.shield
    kill = Fraction(stats.hit * killing_rolls(stats, target), 100 * (stats.ap + 1))
    return Forecast(stats.hit, *blow_damage(stats, defense), kill)


def strike(field: Battlefield, attacker: Unit, target: Unit) -> None:
    field.events.append(BattleEvent("attack", target.cell, attacker.id, target.id))
    stats = attacker.combat
    if field.rng.below(100) < stats.hit:
        roll = field.rng.between(stats.ap, 2 * stats.ap)
        if _hurt(field, attacker, target, max(roll - target.combat.defense, 0)):
            delivery = effects.Delivery(field, attacker, target, attacker.cell)
            effects.deliver(delivery, attacker.weapon_effects)
    else:
        field.events.append(BattleEvent("miss", target.cell, attacker.id, target.id))


def cast(field: Battlefield, caster: Unit, spell: Spell, target: Unit) -> None:
    caster.mp -= spell.mp
    field.events.append(BattleEvent("cast", target.cell, caster.id, target.id, spell.mp, spell.id))
    centre, struck = target.cell, []
    for unit in affected_units(field, caster, spell, centre):
        if spell.heals:
            aid(field, caster, unit, spell.power, spell.effects, spell.id)
        elif _hurt(field, caster, unit, spell_damage(spell, unit.combat), spell.id):
            origin = caster.cell if unit is target else centre
            struck.append(effects.Delivery(field, caster, unit, origin))
    # The outermost units are pushed first, so that they make room for the others.
    for delivery in sorted(struck, key=lambda each: -distance(each.target.cell, centre)):
        effects.deliver(delivery, spell.effects)


def aid(
    field: Battlefield,
    healer: Unit,
    unit: Unit,
    power: int,
    helpful: tuple[Effect, ...],
    source_id: str,
) -> None:
    """Give a unit the healing and the helpful effects of a spell or a potion."""
    if healed := healing(unit, power, helpful):
        unit.hp += healed
        field.events.append(BattleEvent("heal", unit.cell, healer.id, unit.id, healed, source_id))
    effects.deliver(effects.Delivery(field, healer, unit, healer.cell), helpful)


def _hurt(
    field: Battlefield, attacker: Unit, target: Unit, damage: int, source_id: str = ""
) -> bool:
    """Do damage, and return whether the target lost HP and lives, so that effects take hold."""
    earlier = len(field.events)
    damage = effects.absorb(field, attacker, target, damage)
    target.hp = max(target.hp - damage, 0)
    hurt = BattleEvent("hurt", target.cell, attacker.id, target.id, damage, source_id)
    field.events.insert(earlier, hurt)  # The hit is told before what the shield did.
    if not target.hp:
        target.set_conditions(())
        field.events.append(BattleEvent("down", target.cell, attacker.id, target.id))
        if isinstance(target, EnemyUnit):
            field.add_gold(target.gold, target.cell, attacker.id)
    return damage > 0 and target.alive
