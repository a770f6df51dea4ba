"""Every useful action that a hero could take this turn, with its worth to the expert."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from textquest.core.geometry import Point
from textquest.games.tactics.auto_outfit import strength, typical_enemy
from textquest.games.tactics.bots.unit_values import MP_WORTH, POTION_WORTH, UnitValues
from textquest.games.tactics.rules import combat
from textquest.games.tactics.rules.actions import spelt
from textquest.games.tactics.rules.battlefield import NOBODY, Ally, Field, Unit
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
    field: Field, hero: Ally, values: UnitValues, boss_first: bool
) -> Iterator[CandidateMove]:
    yield CandidateMove(0, f"stay {hero.id}")
    yield from _attacks(field, hero, values, boss_first)
    if field.enemies_up():
        for spell in hero.spells:
            if spell.heals and spell.mp <= hero.mp:
                yield from _healings(field, hero, spell)
        yield from _potions_and_gear(hero, values)
    if any(friend.hero.has_room for friend in field.heroes):
        for box in field.boxes:
            worth = BOX_WORTH * values.scale
            yield CandidateMove(worth, f"open {hero.id} {spelt(box)}", field.terrain.exits[box])


def _attacks(
    field: Field, hero: Ally, values: UnitValues, boss_first: bool
) -> Iterator[CandidateMove]:
    sheet, view = hero.sheet, field.terrain.in_view
    spells = [spell for spell in hero.spells if not spell.heals and spell.mp <= hero.mp]
    foes = field.enemies_up()
    priority = {foe.id: 10 if foe.boss and boss_first else 1 for foe in foes}
    for foe in foes:
        gap, at = distance(hero.cell, foe.cell) - sheet.movement, spelt(foe.cell)
        if gap <= sheet.range and (mean := combat.mean_damage(sheet, foe.sheet) / 100):
            kill = sheet.hit * combat.killing_rolls(sheet, foe) / (100 * (sheet.ap + 1))
            worth = values.of_damage(foe, min(mean, foe.hp * sheet.hit / 100), kill)
            cells = view(foe.cell, sheet.range)
            worth *= priority[foe.id]
            yield CandidateMove(worth, f"attack {hero.id} {at}", cells, foe.id, kill)
        for spell in (spell for spell in spells if gap <= spell.range):
            worth = 0
            for other in combat.caught(field, hero, spell, foe.cell):
                damage = combat.spell_damage(spell, other.sheet)
                worth += priority[other.id] * values.of_damage(other, damage, damage >= other.hp)
            worth -= min(MP_WORTH * spell.mp, worth / 2)
            kill = combat.spell_damage(spell, foe.sheet) >= foe.hp
            if worth:
                cells = view(foe.cell, spell.range)
                yield CandidateMove(worth, f"cast {hero.id} {spell.id} {at}", cells, foe.id, kill)


def _healings(field: Field, hero: Ally, spell: Spell) -> Iterator[CandidateMove]:
    for friend in field.heroes_up():
        # The healer may move first, so counts as a patient only when also the target.
        patients: list[Unit] = [friend]
        if friend is not hero:
            patients = [p for p in combat.caught(field, hero, spell, friend.cell) if p is not hero]
        worth = sum(_healing_value(p, spell.power) for p in patients) - MP_WORTH * spell.mp
        if worth <= spell.power / 4:
            continue
        if friend is hero:
            yield CandidateMove(worth, f"cast {hero.id} {spell.id} {HERE}", healed=spell.power)
        else:
            cells = field.terrain.in_view(friend.cell, spell.range)
            yield CandidateMove(worth, f"cast {hero.id} {spell.id} {spelt(friend.cell)}", cells)


def _potions_and_gear(hero: Ally, values: UnitValues) -> Iterator[CandidateMove]:
    spent = any(hero.mp < spell.mp <= hero.sheet.mp for spell in hero.spells)
    for thing in hero.hero.pack:
        if thing.kind == "potion":
            worth = _healing_value(hero, thing.restores_hp) - POTION_WORTH * thing.restores_hp
            worth += thing.restores_mp / 2 if spent else 0
            if worth > 0 and (spent or 2 * hero.hp < hero.sheet.hp):
                yield CandidateMove(worth, f"use {hero.id} {thing.id}", healed=thing.restores_hp)
        elif thing.kind in SLOTS and not hero.hero.why_not(thing):
            enemy = typical_enemy(sum(worn.price for worn in hero.hero.worn))
            if strength(hero.hero.trying_on(thing), enemy) > 1.05 * strength(hero.hero, enemy):
                yield CandidateMove(10 * values.scale, f"equip {hero.id} {thing.id}")


def _healing_value(patient: Unit, power: int) -> float:
    missing = patient.sheet.hp - patient.hp
    return min(power, missing) * (0.4 + missing / patient.sheet.hp)
