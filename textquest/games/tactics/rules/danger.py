"""What the enemies could do next turn: who is hunting, and who could strike a cell for how much."""

from collections.abc import Sequence
from functools import cache, cached_property
from typing import NamedTuple

from textquest.core.geometry import Point
from textquest.games.tactics.rules import combat
from textquest.games.tactics.rules.battlefield import Battlefield, EnemyUnit, HeroUnit
from textquest.games.tactics.rules.enemy_options import attack_spells, worth_inside_area
from textquest.games.tactics.rules.enemy_turn import attack_stands, notices, reach_of
from textquest.games.tactics.rules.items import Effect, Spell
from textquest.games.tactics.rules.terrain import diamond, distance


class Strike(NamedTuple):
    """An enemy that could strike a hero, with the least and most damage of a hit."""

    foe: EnemyUnit
    least: int
    most: int
    effects: tuple[Effect, ...] = ()  # These may come with the hit.


def is_hunting(field: Battlefield, foe: EnemyUnit) -> bool:
    """Return whether an enemy would come for the party if the turn ended now."""
    if foe.behaviour == "aggressive":
        return True
    reach = reach_of(foe)
    seen = [
        hero.cell
        for hero in field.living_heroes()
        if distance(foe.cell, hero.cell) <= foe.combat.movement + reach
        and notices(field, foe, hero.cell)
    ]
    stands = attack_stands(field, foe) if seen else set()
    return any(not stands.isdisjoint(field.terrain.in_view(cell, reach)) for cell in seen)


@cache
def _offsets_between(radius: int, reach: int) -> tuple[Point, ...]:
    """Return the offsets that are beyond `radius` and within `reach`, the furthest first."""
    offsets = (cell for cell in diamond((0, 0), reach) if distance(cell, (0, 0)) > radius)
    return tuple(sorted(offsets, key=lambda cell: -distance(cell, (0, 0))))


class Danger:
    """The strikes that a hero risks on each cell, if the other heroes stay where they stand.

    Each enemy is judged alone, so enemies that would be in each other's way are all counted.
    The damage is given as it would be with no shield, and nobody is supposed to be pushed.
    """

    def __init__(self, field: Battlefield, hero: HeroUnit) -> None:
        self._field, self._hero = field, hero
        self._others = [other for other in field.living_heroes() if other is not hero]
        self._cells_around = cache(self._find_cells_around)  # Each caster asks about each friend.

    @cached_property
    def strikes(self) -> dict[Point, list[Strike]]:
        """The strikes on each cell that has any."""
        strikes: dict[Point, list[Strike]] = {}
        for foe in self._field.living_enemies():
            for cell, strike in self.strikes_by(foe).items():
                strikes.setdefault(cell, []).append(strike)
        return strikes

    @cached_property
    def strikes_here(self) -> list[Strike]:
        """The strikes on the hero's own cell, which take far less finding than all of `strikes`."""
        field, here = self._field, self._hero.cell
        party = [hero.cell for hero in field.living_heroes()]
        each = (self.strikes_by(foe, party) for foe in field.living_enemies())
        return [strikes[here] for strikes in each if here in strikes]

    def strikes_by(self, foe: EnemyUnit, targets: Sequence[Point] = ()) -> dict[Point, Strike]:
        """Return what one enemy could do to the hero on each cell that it threatens.

        If there are `targets`, it aims only at those cells.
        """
        field, hero, terrain = self._field, self._hero, self._field.terrain
        stands = attack_stands(field, foe, hero)

        @cache
        def aimed_at(reach: int) -> set[Point]:
            if targets:
                cells = {at for at in targets if not stands.isdisjoint(terrain.in_view(at, reach))}
            else:
                cells = terrain.in_view_of_any(stands, reach)
            if foe.behaviour == "aggressive":
                return cells
            return {cell for cell in cells if notices(field, foe, cell)}

        blow = Strike(foe, *combat.blow_damage(foe.combat, hero.combat.defense))
        strikes = dict.fromkeys(aimed_at(foe.combat.range), blow)
        blow_worth = combat.mean_damage(foe.combat, hero.combat)
        for spell in attack_spells(foe):
            if not (damage := combat.spell_damage(spell, hero.combat)):
                continue
            cast = Strike(foe, damage, damage, spell.effects)
            either = Strike(foe, min(blow.least, damage), max(blow.most, damage), spell.effects)
            aims = aimed_at(spell.range)
            to_others = self._damage_to_others(spell)
            clear = self._clear_of_friends(foe, spell, aims)
            for cell in aims:  # An enemy picks the attack that does the most harm on average.
                worth: int | None = 100 * (damage + to_others.get(cell, 0))
                if worth and not self._can_keep_clear(stands, spell, cell):
                    worth = worth_inside_area(foe, spell, worth)
                if worth is None or (cell in strikes and worth < blow_worth):
                    continue
                is_sure = cell not in strikes or (worth > blow_worth and cell in clear)
                strikes[cell] = cast if is_sure else either
            centres = (other.cell for other in self._others if other.cell in aims)
            for cell in {cell for at in centres for cell in combat.area(field, spell, at)}:
                strikes[cell] = cast if strikes.get(cell, cast) is cast else either
        return strikes

    def _can_keep_clear(self, stands: set[Point], spell: Spell, centre: Point) -> bool:
        """Return whether a caster can aim at `centre` from somewhere that the spell spares."""
        if not spell.friendly_fire:
            return True
        x, y = centre
        for dx, dy in _offsets_between(spell.radius, spell.range):
            if (cell := (x + dx, y + dy)) in stands and self._field.terrain.sees(cell, centre):
                return True
        return False

    def _clear_of_friends(self, foe: EnemyUnit, spell: Spell, aims: set[Point]) -> set[Point]:
        """Return the `aims` at which a spell can't catch another enemy and so be passed over."""
        cells = set(aims)
        for friend in self._field.living_enemies() if spell.friendly_fire else ():
            if cells and friend is not foe:
                steps = friend.combat.movement if friend.id < foe.id else 0
                cells -= self._cells_around(friend.cell, steps, spell.radius)
        return cells

    def _find_cells_around(self, start: Point, steps: int, radius: int) -> set[Point]:
        terrain = self._field.terrain
        return terrain.in_view_of_any(terrain.distances([start], steps).keys(), radius)

    def _damage_to_others(self, spell: Spell) -> dict[Point, int]:
        """Return the damage that a spell does to the other heroes, by the cell it is aimed at."""
        damage: dict[Point, int] = {}
        for other in self._others:
            amount = combat.spell_damage(spell, other.combat)
            for centre in self._field.terrain.in_view(other.cell, spell.radius):
                damage[centre] = damage.get(centre, 0) + amount
        return damage
