"""Word mode's orders for the chosen hero. Each points at a cell and picks it, as a click would."""

import re

from textquest.core.errors import BadRequest
from textquest.core.geometry import Point
from textquest.core.plain_text import bearing, listed
from textquest.games.tactics.rules.actions import why_not_cast
from textquest.games.tactics.rules.step_map import NO_WAY
from textquest.games.tactics.rules.terrain import distance
from textquest.games.tactics.screens.battle import BattleScene
from textquest.games.tactics.screens.goal_marks import destination_cells
from textquest.games.tactics.screens.hint_line import describe_cell
from textquest.games.tactics.words.description import (
    BOX,
    ENEMY,
    GOAL,
    forecast,
    steps_from,
    things_on_field,
)
from textquest.play.words.things import Numbering, Thing, read_offset
from textquest.ui.typed_names import matches, words_of


class TypedOrders:
    def __init__(self, scene: BattleScene, numbering: Numbering) -> None:
        self._scene, self._controller, self._numbering = scene, scene.controller, numbering
        self.stayed_at: set[int] = set()  # Each counts the commands up to a stay that `go` added.

    def find(self, typed: str, usual_kind: str = "") -> Thing:
        things = things_on_field(self._controller.orders)
        if not typed and all(thing.kind != usual_kind for thing in things):
            raise BadRequest(f"there is no {usual_kind} on the field")
        return self._numbering.find(typed or usual_kind, things)

    def read_cell(self, typed: str) -> Point | None:
        """Return the cell that is given by a direction from the hero, or by column and row."""
        hero = self._controller.orders.hero
        if found := re.fullmatch(r"([0-9]{1,4})[ ,]+([0-9]{1,4})", typed):
            return int(found[1]), int(found[2])
        if offset := read_offset(typed, usual=hero.combat.movement):
            return hero.cell[0] + offset[0], hero.cell[1] + offset[1]
        return None

    def go(self, typed: str) -> str:
        orders = self._controller.orders
        field, hero = orders.field, orders.hero
        if not typed:
            raise BadRequest("say where, as in: go 7, go goal, or go 3 left 2 up")
        if hero.moved:
            raise BadRequest(f"{hero.name} has already moved. Attack, stay, or undo the move")
        if cell := self.read_cell(typed):
            goals = [cell]
        else:
            thing = self.find(typed)
            goals = [*destination_cells(field)] * (thing.kind == GOAL) or [thing.cell]
        steps = steps_from(field.terrain, tuple(filter(field.terrain.walkable, goals)))
        # Stepping on the portal or the token ends the quest, so neither is a mere stop on the way.
        ends = {field.quest.portal, field.token} - {*goals}
        return self._move_to(
            min(
                (cell for cell in orders.reach if cell not in ends or cell == hero.cell),
                key=lambda cell: (
                    steps.to(cell),
                    distance(cell, goals[0]) if steps.to(cell) == NO_WAY else 0,
                    self._risk(cell),
                    orders.reach[cell],
                ),
            ),
            "can get no nearer",
        )

    def dodge(self, typed: str) -> str:
        orders = self._controller.orders
        if orders.hero.moved:
            raise BadRequest(f"{orders.hero.name} has already moved")
        ends = orders.field.quest.portal, orders.field.token
        cells = (cell for cell in orders.reach if cell not in ends or cell == orders.hero.cell)
        safest = min(cells, key=lambda cell: (self._risk(cell), orders.reach[cell]))
        return self._move_to(safest, "can reach nowhere safer")

    def attack(self, typed: str) -> None:
        orders = self._controller.orders
        named = self.find(typed, ENEMY)
        alike = (t for t in things_on_field(orders) if not typed or t.name == named.name)
        if not re.search("[0-9]", typed):
            named = next((thing for thing in alike if thing.cell in orders.targets), named)
        if named.kind != ENEMY:
            raise BadRequest(f"{named.name} is not an enemy")
        self._act_on(named, orders.targets)

    def open(self, typed: str) -> None:
        if (box := self.find(typed, BOX)).kind != BOX:
            raise BadRequest(f"{box.name} is not a box")
        if self._controller.field.guard_of(box.cell):
            raise BadRequest(describe_cell(self._controller.orders, box.cell))
        self._act_on(box, self._controller.orders.boxes)

    def cast(self, typed: str) -> str | None:
        """Cast a spell at a unit. With no unit, give the forecast for each one in reach."""
        controller, hero = self._controller, self._controller.orders.hero
        if reason := controller.why_unusable("magic"):
            raise BadRequest(reason)
        scrolls = [item for item in dict.fromkeys(hero.hero.pack) if item.spell]
        names, words = [scroll.name for scroll in scrolls], typed.split()
        longest = min(len(words), max(len(words_of(name)) for name in names))
        count = next((n for n in range(longest, 0, -1) if matches(" ".join(words[:n]), names)), 0)
        found = matches(" ".join(words[:count]), names) if count else range(len(names))
        if len(found) > 1:
            raise BadRequest(f"say which: {hero.name} can cast {listed(names, 'or')}")
        scroll = scrolls[found[0]]
        if (reason := why_not_cast(hero, scroll)) or not scroll.spell:
            raise BadRequest(f"{hero.name} {reason}")
        target = self.find(" ".join(words[count:])) if words[count:] else None
        controller.aim(scroll.spell)
        orders = controller.orders
        if target:
            self._act_on(target, orders.targets)
            return None
        units = filter(None, map(orders.field.unit_at, orders.targets))
        lines = [f"At {unit.name} (number {unit.id}), {forecast(orders, unit)}" for unit in units]
        if not lines:
            raise BadRequest(f"{scroll.name} has no target that {hero.name} can reach this turn")
        return "\n".join((*lines, f"To cast it, add a number, as in: cast {scroll.name} NUMBER."))

    def use(self, typed: str) -> None:
        hero = self._controller.orders.hero
        if not typed:
            self._scene.do("items")
        elif found := matches(typed, [item.name for item in hero.hero.pack]):
            self._controller.play(f"use {hero.id} {hero.hero.pack[found[0]].id}")
        else:
            carried = listed(dict.fromkeys(item.name for item in hero.hero.pack)) or "nothing"
            raise BadRequest(f"{hero.name} has no such thing, and carries {carried}")

    def _risk(self, cell: Point) -> int:
        return sum(strike.most for strike in self._controller.orders.strikes_on(cell))

    def _act_on(self, thing: Thing, in_reach: list[Point]) -> None:
        if thing.cell not in in_reach:
            hero, number = self._controller.orders.hero, self._numbering.of(thing)
            advice = "Type stay, or undo" if hero.moved else f"Type go {number} to get nearer"
            raise BadRequest(f"{thing.name} is not a target that {hero.name} can reach. {advice}")
        self._pick(thing.cell)

    def _move_to(self, cell: Point, otherwise: str) -> str:
        """Move the hero, who then stays if there is nothing to do there."""
        controller, hero = self._controller, self._controller.orders.hero
        if cell == hero.cell:
            raise BadRequest(f"{hero.name} {otherwise} this turn. Give another order, or type stay")
        told = f"{hero.name} moves {bearing(hero.cell, cell)}."
        self._pick(cell)
        if hero.cell != cell:  # The portal asks first.
            return ""
        self._scene.shell.announce(told)
        self._scene.narrator.catch_up()
        orders = controller.orders
        is_spent = hero.hp < hero.combat.hp or hero.mp < hero.combat.mp
        is_idle = orders.plan(cell).verb == "stay" and not (is_spent and "use" in orders.verbs)
        if orders.hero is hero and is_idle and not controller.is_halted:
            self._pick(cell)
            self.stayed_at.add(len(controller.undoable.commands))
        return ""

    def _pick(self, cell: Point) -> None:
        self._controller.move_cursor_to(cell)
        self._scene.do("confirm")
