"""The orders being given to one hero: what is marked, and what acting at a cell would do."""

from functools import cached_property
from itertools import pairwise
from typing import Literal, NamedTuple

from textquest.core.geometry import Point
from textquest.games.tactics.rules import combat, enemies, movement
from textquest.games.tactics.rules.actions import actions_of, spelt
from textquest.games.tactics.rules.field import Ally, Field, Foe
from textquest.games.tactics.rules.terrain import distance
from textquest.games.tactics.rules.things import Spell
from textquest.games.tactics.screens import palette
from textquest.games.tactics.screens.palette import Mark
from textquest.games.tactics.screens.view import Overlay

ARROWS = {(1, 0): "→ ", (-1, 0): "← ", (0, 1): "↓ ", (0, -1): "↑ "}

Aim = Literal["move", "attack"] | Spell


class Plan(NamedTuple):
    verb: str = ""  # "move", "attack", "cast", "open", "stay", "orders", "choose", or none.
    commands: tuple[str, ...] = ()
    stand: Point | None = None  # Where the hero would walk to.


class Orders:
    """Good until the field changes. While moving, a hero will also walk up to a target."""

    def __init__(self, field: Field, hero: Ally, aim: Aim = "move") -> None:
        self.field, self.hero, self.aim = field, hero, aim
        self.spell = aim if isinstance(aim, Spell) else None
        self.reach = movement.reachable(field, hero) if aim == "move" else {hero.cell: 0}

    @cached_property
    def danger(self) -> dict[Point, int]:
        return enemies.danger(self.field, self.hero)

    @cached_property
    def verbs(self) -> set[str]:
        """What the hero could do from where they stand."""
        return {action.split()[0] for action in actions_of(self.field, self.hero)}

    @cached_property
    def targets(self) -> list[Point]:
        """Nearest first."""
        field, hero = self.field, self.hero
        if self.aim == "move":
            cells = [foe.cell for foe in field.enemies_up() if self._stands(foe.cell)]
        else:
            cells = [unit.cell for unit in combat.targets(field, hero, self.spell)]
        if (spell := self.spell) and spell.heals:
            patients = {cell: combat.caught(field, hero, spell, cell) for cell in cells}
            cells = [cell for cell in cells if any(p.hp < p.sheet.hp for p in patients[cell])]
        return sorted(cells, key=lambda cell: distance(cell, hero.cell))

    @cached_property
    def boxes(self) -> list[Point]:
        near = (cell for cell in self.field.boxes if self._stands(cell))
        return sorted(near, key=lambda cell: distance(cell, self.hero.cell))

    def plan(self, cell: Point) -> Plan:
        hero, unit = self.hero, self.field.unit_at(cell)
        if cell in self.targets and self.spell:
            return Plan("cast", (f"cast {hero.id} {self.spell.id} {spelt(cell)}",))
        if cell in self.targets:
            return self._approach("attack", cell)
        if self.aim != "move":
            return Plan()
        if unit is hero:
            idle = hero.moved and not self.verbs & {"attack", "cast", "open"}
            return Plan("stay", (f"stay {hero.id}",)) if idle else Plan("orders")
        if isinstance(unit, Ally) and unit.ready:
            return Plan("choose")
        if cell in self.boxes:
            return self._approach("open", cell)
        if cell in self.reach:
            return Plan("move", (f"move {hero.id} {spelt(cell)}",), cell)
        return Plan()

    def overlay(self, cursor: Point, show_danger: bool) -> Overlay:
        field, hero, unit = self.field, self.hero, self.field.unit_at(cursor)
        marks = self._ground_marks()
        threats: set[Point] = set(self.danger) if show_danger else set()
        if isinstance(unit, Foe) and cursor not in self.targets and self.aim == "move":
            threats = enemies.threatened_by(field, unit, hero)
        for cell in threats:
            within = marks.get(cell) is palette.REACH
            marks[cell] = palette.RISKY_REACH if within else marks.get(cell, palette.DANGER)
        targets = self.targets
        if (spell := self.spell) and cursor in targets:
            blast = palette.BLESSING if spell.heals else palette.BLAST
            marks |= dict.fromkeys(combat.area(field, spell, cursor), blast)
            if spell.radius:
                targets = [other.cell for other in combat.caught(field, hero, spell, cursor)]
        if stand := self.plan(cursor).stand:
            marks |= self._path_marks(stand)
        return Overlay(hero.id, (unit or hero).id, cursor, marks, frozenset(targets))

    def _ground_marks(self) -> dict[Point, Mark]:
        hero = self.hero
        if self.aim == "move" and not hero.moved:
            return dict.fromkeys(self.reach, palette.REACH)
        if self.aim == "move" and not self.targets:
            return {}
        reach = self.spell.range if self.spell else hero.sheet.range
        return dict.fromkeys(self.field.terrain.in_view(hero.cell, reach), palette.RANGE)

    def _path_marks(self, stand: Point) -> dict[Point, Mark]:
        marks = {stand: palette.PATH}
        for here, onward in pairwise(movement.path_to(self.field, self.hero, stand)):
            arrow = ARROWS[onward[0] - here[0], onward[1] - here[1]]
            marks[here] = palette.PATH._replace(glyphs=arrow, stark=arrow)
        return marks

    def _stands(self, target: Point) -> list[Point]:
        """Where the hero could go and then act on `target`. The portal and the token end a walk."""
        field, hero = self.field, self.hero
        reach = 1 if target in field.boxes else hero.sheet.range
        if distance(hero.cell, target) > hero.sheet.movement + reach:
            return []
        cells = field.terrain.in_view(target, reach)
        return [c for c in cells if c in self.reach and c not in (field.quest.portal, field.token)]

    def _approach(self, verb: str, target: Point) -> Plan:
        """From where the hero stands if that will do, or else from the safest place."""
        hero, stands = self.hero, self._stands(target)
        deed = f"{verb} {hero.id} {spelt(target)}"
        if hero.cell in stands or not stands:
            return Plan(verb, (deed,))
        stand = min(
            stands, key=lambda c: (self.danger.get(c, 0), -distance(c, target), self.reach[c])
        )
        return Plan(verb, (f"move {hero.id} {spelt(stand)}", deed), stand)
