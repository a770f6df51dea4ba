"""Every useful action that a hero could take this turn, with its worth to the expert."""

import math
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from textquest.core.geometry import Point
from textquest.games.tactics.auto_outfit import strength, typical_enemy
from textquest.games.tactics.bots.effect_values import (
    aid_value,
    friendly_fire_cost,
    hindrance_value,
)
from textquest.games.tactics.bots.unit_values import MP_WORTH, POTION_WORTH, UnitValues
from textquest.games.tactics.rules import combat
from textquest.games.tactics.rules.actions import cell_text
from textquest.games.tactics.rules.battlefield import NOBODY, Battlefield, EnemyUnit, HeroUnit, Unit
from textquest.games.tactics.rules.chase import alerted_by
from textquest.games.tactics.rules.enemy_options import attack_spells
from textquest.games.tactics.rules.enemy_turn import reach_of
from textquest.games.tactics.rules.items import SLOTS, Spell
from textquest.games.tactics.rules.terrain import distance

BOX_WORTH = 25
HERE = "{here}"  # In a command, this stands for the cell that the hero has moved to.


class CandidateMove(NamedTuple):
    worth: float
    command: str
    cells: Iterable[Point] | None = None  # The action needs one of these cells, or any if None.
    victim: int = NOBODY
    kill: float = 0
    healed: int = 0  # The hero gains this many HP.


def candidate_moves(
    field: Battlefield, hero: HeroUnit, values: UnitValues, boss_first: bool
) -> Iterator[CandidateMove]:
    yield CandidateMove(0, f"stay {hero.id}")
    yield from _attacks(field, hero, values, boss_first)
    if field.living_enemies():
        for spell in hero.spells:
            if spell.heals and spell.mp <= hero.mp:
                yield from _healings(field, hero, spell)
        yield from _potions_and_gear(field, hero, values)
    if any(friend.hero.has_room for friend in field.members):
        for box in (box for box in field.boxes if not field.guard_of(box)):
            worth = BOX_WORTH * values.scale
            yield CandidateMove(worth, f"open {hero.id} {cell_text(box)}", field.terrain.exits[box])


def _attacks(
    field: Battlefield, hero: HeroUnit, values: UnitValues, boss_first: bool
) -> Iterator[CandidateMove]:
    stats, view = hero.combat, field.terrain.in_view
    spells = attack_spells(hero)
    foes, weapon_effects = field.living_enemies(), hero.weapon_effects
    guard = field.guard_of(field.token)
    priority = {foe.id: 10 if boss_first and (foe.boss or foe is guard) else 1 for foe in foes}
    furthest = reach_of(hero)
    for foe in foes:
        gap, at = distance(hero.cell, foe.cell) - stats.movement, cell_text(foe.cell)
        if gap > furthest or _rouses_shunned(field, values, foe):
            continue
        if gap <= stats.range and (mean := combat.mean_damage(stats, foe.combat) / 100):
            kill = stats.hit * combat.killing_rolls(stats, foe) / (100 * (stats.ap + 1))
            worth = values.of_damage(foe, min(mean, foe.hp * stats.hit / 100), kill)
            worth += stats.hit / 100 * hindrance_value(field, values, foe, weapon_effects, mean)
            cells = view(foe.cell, stats.range)
            worth *= priority[foe.id]
            yield CandidateMove(worth, f"attack {hero.id} {at}", cells, foe.id, kill)
        for spell in (spell for spell in spells if gap <= spell.range):
            worth = 0.0
            for other in combat.affected_units(field, hero, spell, foe.cell):
                damage = combat.spell_damage(spell, other.combat)
                if isinstance(other, EnemyUnit) and _rouses_shunned(field, values, other):
                    worth = -math.inf
                elif isinstance(other, EnemyUnit):
                    kills = damage >= other.hp + other.shield
                    worth += priority[other.id] * values.of_damage(other, damage, kills)
                    worth += hindrance_value(field, values, other, spell.effects, damage)
                elif isinstance(other, HeroUnit) and other is not hero:
                    worth -= friendly_fire_cost(other, spell)
            worth = max(worth - MP_WORTH * spell.mp, worth / 2)
            kill = combat.spell_damage(spell, foe.combat) >= foe.hp + foe.shield
            if worth > 0:
                cells = view(foe.cell, spell.range)
                if spell.friendly_fire:  # The caster keeps out of the area.
                    cells = tuple(c for c in cells if distance(c, foe.cell) > spell.radius)
                yield CandidateMove(worth, f"cast {hero.id} {spell.id} {at}", cells, foe.id, kill)


def _rouses_shunned(field: Battlefield, values: UnitValues, foe: EnemyUnit) -> bool:
    if not values.shunned:
        return False
    return any(
        other.id == shunned.id for other in alerted_by(field, foe) for shunned in values.shunned
    )


def _healings(field: Battlefield, hero: HeroUnit, spell: Spell) -> Iterator[CandidateMove]:
    for friend in field.living_heroes():
        # The healer may move first, so counts as a patient only when also the target.
        patients: list[Unit] = [friend]
        if friend is not hero:
            patients = [
                p for p in combat.affected_units(field, hero, spell, friend.cell) if p is not hero
            ]
        worth = sum(aid_value(field, p, spell.power, spell.effects) for p in patients)
        worth -= MP_WORTH * spell.mp
        if worth <= spell.power / 4:
            continue
        if friend is hero:
            yield CandidateMove(worth, f"cast {hero.id} {spell.id} {HERE}", healed=spell.power)
        else:
            cells = field.terrain.in_view(friend.cell, spell.range)
            yield CandidateMove(worth, f"cast {hero.id} {spell.id} {cell_text(friend.cell)}", cells)


def _potions_and_gear(
    field: Battlefield, hero: HeroUnit, values: UnitValues
) -> Iterator[CandidateMove]:
    spent = any(hero.mp < spell.mp <= hero.combat.mp for spell in hero.spells)
    for item in hero.hero.pack:
        if item.kind == "potion":
            worth = aid_value(field, hero, item.restores_hp, item.effects)
            worth -= POTION_WORTH * item.restores_hp
            worth += item.restores_mp / 2 if spent else 0
            if worth > 0 and (spent or 2 * hero.hp < hero.combat.hp):
                yield CandidateMove(worth, f"use {hero.id} {item.id}", healed=item.restores_hp)
        elif item.kind in SLOTS and not hero.is_ally and not hero.hero.why_unusable(item):
            enemy = typical_enemy(sum(worn.price for worn in hero.hero.worn))
            if strength(hero.hero.as_if_wearing(item), enemy) > 1.05 * strength(hero.hero, enemy):
                yield CandidateMove(10 * values.scale, f"equip {hero.id} {item.id}")
