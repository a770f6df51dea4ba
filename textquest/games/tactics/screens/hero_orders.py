"""The orders open to one hero: which cells are highlighted, and what picking a cell would do."""

from collections.abc import Iterable
from functools import cached_property
from itertools import pairwise
from typing import Literal, NamedTuple

from textquest.core.geometry import Point
from textquest.games.tactics.rules import combat, movement
from textquest.games.tactics.rules.actions import actions_of, cell_text
from textquest.games.tactics.rules.battlefield import Battlefield, EnemyUnit, HeroUnit, Unit
from textquest.games.tactics.rules.danger import Danger, Strike
from textquest.games.tactics.rules.items import Spell
from textquest.games.tactics.rules.step_map import NO_WAY, StepMap
from textquest.games.tactics.rules.terrain import distance
from textquest.games.tactics.screens import palette
from textquest.games.tactics.screens.palette import Highlight
from textquest.games.tactics.screens.spell_forecast import SpellForecast, forecast_spell
from textquest.games.tactics.screens.view import BattleOverlay

ARROWS = {(1, 0): "→ ", (-1, 0): "← ", (0, 1): "↓ ", (0, -1): "↑ "}

Aim = Literal["move", "attack"] | Spell


class PlannedOrder(NamedTuple):
    verb: str = ""  # The verbs are move, attack, cast, open, stay, orders and choose.
    commands: tuple[str, ...] = ()
    stand: Point | None = None  # The hero would walk to this cell first.


class HeroOrders:
    """One hero's possible orders, which are valid until the battlefield changes."""

    def __init__(self, field: Battlefield, hero: HeroUnit, aim: Aim = "move") -> None:
        self.field, self.hero, self.aim = field, hero, aim
        self.spell = aim if isinstance(aim, Spell) else None
        self._dangers = [Danger(field, ally) for ally in field.heroes]
        self.danger = self._dangers[hero.id]
        # A hero walks into range first, unless the Attack button was used.
        self.reach = {hero.cell: 0} if aim == "attack" else movement.reachable(field, hero)
        self._range = self.spell.range if self.spell else hero.combat.range

    @cached_property
    def verbs(self) -> set[str]:
        """The kinds of action that the hero could take without moving."""
        return {action.split()[0] for action in actions_of(self.field, self.hero)}

    @cached_property
    def targets(self) -> list[Point]:
        """The cells of the units that the hero could act on, nearest first."""
        field, hero, heals = self.field, self.hero, self.spell and self.spell.heals
        side = field.friends(hero) if heals else field.opponents(hero)
        cells = [unit.cell for unit in side if self._cells_to_act_from(unit.cell)]
        if heals:
            cells = [cell for cell in cells if self._is_of_use(cell)]
        return sorted(cells, key=lambda cell: distance(cell, hero.cell))

    @cached_property
    def boxes(self) -> list[Point]:
        unlocked = (cell for cell in self.field.boxes if not self.field.guard_of(cell))
        near = (cell for cell in unlocked if self._cells_to_act_from(cell))
        return sorted(near, key=lambda cell: distance(cell, self.hero.cell))

    @property
    def can_advance(self) -> bool:
        """Whether the hero is still to move, and has an enemy to go towards."""
        return self.aim == "move" and not self.hero.moved and bool(self.field.living_enemies())

    def cell_towards(self, cursor: Point) -> Point:
        """Return the reachable cell nearest to the enemy at `cursor`, or else to any enemy."""
        field = self.field
        foes = [foe.cell for foe in field.living_enemies()]
        foes = [cursor] if cursor in foes else foes
        steps = StepMap(field.terrain, foes, field.boxes)

        def rank(cell: Point) -> tuple[int, int, int]:
            if (away := steps.to(cell)) == NO_WAY:  # Then the straight distance decides.
                away = min(distance(cell, foe) for foe in foes)
            return away, len(self.danger.strikes.get(cell, ())), self.reach[cell]

        ends_walk = {field.quest.portal, field.token} - {self.hero.cell}
        return min((cell for cell in self.reach if cell not in ends_walk), key=rank)

    def caught(self, target: Point) -> list[Unit]:
        """Return the units that the spell would affect, once the hero is in range of `target`."""
        if not self.spell:
            return []
        field = self.field.copy()
        caster = field.heroes[self.hero.id]
        caster.cell = self._best_cell_to_act_from(target) or caster.cell
        return combat.affected_units(field, caster, self.spell, target)

    def forecast(self, target: Point) -> SpellForecast | None:
        """Return what the spell would do if it were cast at `target`, or None if it can't be."""
        unit = self.field.unit_at(target)
        if not self.spell or not unit or target not in self.targets:
            return None
        stand = self._best_cell_to_act_from(target) or self.hero.cell
        return forecast_spell(self.field, self.hero, self.spell, stand, unit)

    def plan(self, cell: Point) -> PlannedOrder:
        hero, unit = self.hero, self.field.unit_at(cell)
        if cell in self.targets:
            return self._plan_action("cast" if self.spell else "attack", cell)
        if self.aim != "move":
            return PlannedOrder()
        if unit is hero:
            idle = hero.moved and not self.verbs & {"attack", "cast", "open"}
            return PlannedOrder("stay", (f"stay {hero.id}",)) if idle else PlannedOrder("orders")
        if isinstance(unit, HeroUnit) and unit.ready:
            return PlannedOrder("choose")
        if cell in self.boxes:
            return self._plan_action("open", cell)
        if cell in self.reach:
            return PlannedOrder("move", (f"move {hero.id} {cell_text(cell)}",), cell)
        return PlannedOrder()

    def overlay(self, cursor: Point, show_danger: bool) -> BattleOverlay:
        field, hero, unit = self.field, self.hero, self.field.unit_at(cursor)
        marks = self._ground_marks()
        targets = self.targets
        forecast = self.forecast(cursor)
        if forecast:
            spell = forecast.spell
            blast = palette.HEALING_AREA if spell.heals else palette.BLAST
            marks |= dict.fromkeys(combat.area(field, spell, cursor), blast)
            if spell.radius:
                targets = [outcome.unit.cell for outcome in forecast.outcomes]
        plan = self.plan(cursor)
        if plan.stand:
            marks |= self._path_marks(plan.stand)
        for cell in self._warned_cells(cursor, show_danger):
            marks[cell] = marks.get(cell, palette.NO_HIGHLIGHT)._replace(warning=True)
        acts = plan.verb in ("attack", "cast", "open")
        stand = (plan.stand or hero.cell) if acts else cursor
        strikes = self.strikes_on(stand) if show_danger or plan.verb == "move" else []
        overlay = BattleOverlay(hero.id, (unit or hero).id, cursor, marks, frozenset(targets))
        return overlay._replace(strikes=strikes, forecast=forecast)

    def strikes_on(self, cell: Point) -> list[Strike]:
        """Return the strikes on the hero who stands at `cell`, or else on this hero there."""
        unit = self.field.unit_at(cell)
        if isinstance(unit, EnemyUnit) or cell in self.field.boxes:
            return []
        return self._dangers[unit.id].strikes_here if unit else self.danger.strikes.get(cell, [])

    def _is_of_use(self, target: Point) -> bool:
        spell = self.spell
        return any(spell and combat.would_benefit(unit, spell) for unit in self.caught(target))

    def _warned_cells(self, cursor: Point, show_danger: bool) -> Iterable[Point]:
        """Return the cells that the enemy under the cursor threatens, or that any enemy does."""
        unit = self.field.unit_at(cursor)
        if isinstance(unit, EnemyUnit) and cursor not in self.targets and self.aim == "move":
            return self.danger.strikes_by(unit)
        return self.danger.strikes if show_danger else ()

    def _ground_marks(self) -> dict[Point, Highlight]:
        hero = self.hero
        if self.aim == "move" and not hero.moved:
            return dict.fromkeys(self.reach, palette.REACH)
        if self.aim == "move" and not self.targets:
            return {}
        return dict.fromkeys(self.field.terrain.in_view(hero.cell, self._range), palette.RANGE)

    def _path_marks(self, stand: Point) -> dict[Point, Highlight]:
        marks = {stand: palette.PATH}
        for here, onward in pairwise(movement.path_to(self.field, self.hero, stand)):
            arrow = ARROWS[onward[0] - here[0], onward[1] - here[1]]
            marks[here] = palette.PATH._replace(glyphs=arrow, stark=arrow)
        return marks

    def _cells_to_act_from(self, target: Point) -> list[Point]:
        """Return the reachable cells in range of `target`, except those that end a walk."""
        field, hero = self.field, self.hero
        reach = 1 if target in field.boxes else self._range
        if distance(hero.cell, target) > hero.combat.movement + reach:
            return []
        cells = field.terrain.in_view(target, reach)
        return [c for c in cells if c in self.reach and c not in (field.quest.portal, field.token)]

    def _best_cell_to_act_from(self, target: Point) -> Point | None:
        """Return the safest cell to act on `target` from, or None if the hero needn't move."""
        stands = self._cells_to_act_from(target)
        if self.spell and self.spell.friendly_fire:
            stands = [c for c in stands if distance(c, target) > self.spell.radius] or stands
        if self.hero.cell in stands or not stands:
            return None
        strikes = self.danger.strikes
        return min(
            stands, key=lambda c: (len(strikes.get(c, ())), -distance(c, target), self.reach[c])
        )

    def _plan_action(self, verb: str, target: Point) -> PlannedOrder:
        who, means = self.hero.id, f" {self.spell.id}" if self.spell else ""
        event = f"{verb} {who}{means} {cell_text(target)}"
        if stand := self._best_cell_to_act_from(target):
            return PlannedOrder(verb, (f"move {who} {cell_text(stand)}", event), stand)
        return PlannedOrder(verb, (event,))
