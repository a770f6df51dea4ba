"""A battle in word mode: its commands, and the news from its log."""

import re
from collections.abc import Callable
from functools import partial

from textquest.core.errors import BadRequest, TextquestError
from textquest.core.plain_text import bearing, listed
from textquest.core.text import sentence
from textquest.games.tactics.rules.battlefield import HeroUnit
from textquest.games.tactics.screens.battle import BattleScene
from textquest.games.tactics.screens.descriptions import describe_spell
from textquest.games.tactics.screens.hint_line import describe_cell
from textquest.games.tactics.screens.unit_details import UnitDetails
from textquest.games.tactics.words import description
from textquest.games.tactics.words.help import HELP
from textquest.games.tactics.words.orders import TypedOrders
from textquest.play.words.narrator import ALIASES, FIRST_ADVICE, Commands, GameNarrator
from textquest.play.words.things import Description, Thing
from textquest.ui.typed_names import matches

ANOTHER_CHASES = re.compile(r"([A-Z][^.!]*) falls!(.*) \1 gives chase")


class BattleNarrator(GameNarrator):
    instructions = HELP

    def __init__(self, scene: BattleScene) -> None:
        self._scene, self._controller = scene, scene.controller
        self.numbering = description.new_numbering(scene.controller.field)
        scene.shell.announce(FIRST_ADVICE)
        self._orders = TypedOrders(scene, self.numbering)
        log = scene.controller.undoable.log  # A saved battle is told from the start of its turn.
        self._told = max((at for at, entry in enumerate(log) if entry.side == "heading"), default=0)

    def description(self) -> Description:
        controller = self._controller
        told = description.describe_battle(controller.undoable.battle, controller.orders)
        if not controller.is_halted and (reason := controller.why_unusable("stay")):
            return told._replace(facts=[f"Turn {controller.field.turn}. {reason}", *told.facts[1:]])
        return told

    def known_things(self) -> list[Thing]:
        return description.things_on_field(self._controller.orders)

    def commands(self) -> Commands:
        return self._hero_orders() | {
            "all": self._all,
            "hero": self._choose,
            "end": partial(self._do, "end_turn"),
            "undo": self._undo,
            "magic": self._list_spells,
            "log": partial(self._do, "log"),
            "menu": partial(self._do, "menu"),
            "explore": lambda _: "The whole field is in view. Type map to hear it all.",
        }

    def play_raw(self, line: str) -> str | None:
        first, _, rest = line.replace(",", " ").replace(":", " ").partition(" ")
        heroes = self._controller.field.living_heroes()
        if named := [hero for hero in heroes if hero.name.lower() == first.lower()]:
            order = self._find_order(rest.strip(), self.all_commands()) if rest.strip() else None
            self._select(named[0])
            return (order and order()) or ""
        if " " in line and line in self._controller.undoable.battle.legal_actions():
            self._controller.play(line)
            return ""
        return None

    def catch_up(self) -> None:
        controller, announce = self._controller, self._scene.shell.announce
        while animation := controller.animation:
            if animation.reading:  # The log has every speech.
                animation.reading.answer = "skip"
            controller.tick()
        log = controller.undoable.log
        heroes = len(controller.field.heroes)
        moves = (event for event in controller.field.events if event.kind == "move")
        walkers = {event.actor for event in moves if event.actor >= heroes}
        for entry in log[self._told :]:
            if entry.side != "heading":
                announce(ANOTHER_CHASES.sub(r"\1 falls!\2 Another \1 gives chase", entry.text))
            elif walkers:
                announce(f"In the enemy's turn, {len(walkers)} of them moved.")
        announce(controller.refusal)
        self._told, controller.refusal = len(log), ""
        if controller.orders.aim != "move":
            controller.aim("move")

    def status(self) -> str:
        orders, lines = self._controller.orders, []
        for hero in orders.field.living_heroes():
            turn = "has acted" if not hero.ready else "has moved" if hero.moved else "is ready"
            where = f"{bearing(orders.hero.cell, hero.cell)}, at {hero.cell[0]} {hero.cell[1]}"
            lines.append(f"{hero.id}. {hero.name} {turn}, {where}, {description.hero_state(hero)}.")
        return "\n".join((*lines, f"The party has {orders.field.gold:,} gold."))

    def map_heading(self) -> str:
        terrain, hero = self._controller.field.terrain, self._controller.orders.hero
        size = f"The field is {terrain.width} across and {terrain.height} down"
        return f"{size}. {hero.name} is at column {hero.cell[0]}, row {hero.cell[1]}."

    def details(self, thing: Thing) -> str:
        if unit := self._controller.field.unit_at(thing.cell):
            self._scene.shell.push(UnitDetails(self._controller, unit))
        return super().details(thing)

    def _hero_orders(self) -> Commands:
        orders = self._orders
        commands: Commands = {
            "attack": orders.attack,
            "go": orders.go,
            "cast": orders.cast,
            "open": orders.open,
            "use": orders.use,
            "dodge": orders.dodge,
            "stay": self._stay,
            "equip": self._equip,
        }
        if reason := self._controller.why_unusable("stay"):  # Only other players' heroes are left.
            return dict.fromkeys(commands, lambda rest: reason)
        return commands

    def _look(self, rest: str) -> str:
        if cell := self._orders.read_cell(rest):
            return describe_cell(self._controller.orders, cell)
        return super()._look(rest)

    def _do(self, name: str, rest: str) -> None:
        self._scene.do(name)

    def _equip(self, typed: str) -> None:
        hero = self._controller.orders.hero
        if found := matches(typed, [item.name for item in hero.hero.pack]):
            self._controller.play(f"equip {hero.id} {hero.hero.pack[found[0]].id}")
        else:
            self._scene.do("equip")

    def _stay(self, rest: str) -> str:
        if rest:
            self._choose(rest)
        self._scene.shell.announce(f"{self._controller.orders.hero.name} stays.")
        self._scene.do("stay")
        return ""

    def _undo(self, rest: str) -> str:
        if reason := self._controller.why_unusable("undo"):
            raise BadRequest(reason)
        undoable, added = self._controller.undoable, self._orders.stayed_at
        is_two_orders = len(undoable.commands) in added and len(undoable.history) > 1
        added.discard(len(undoable.commands))
        for _ in range(1 + is_two_orders):
            self._scene.do("undo")
        return "Taken back."

    def _list_spells(self, rest: str) -> str:
        if reason := self._controller.why_unusable("magic"):
            raise BadRequest(reason)
        spells = self._controller.orders.hero.spells
        return "\n".join(f"{spell.name}: {describe_spell(spell)}." for spell in spells)

    def _choose(self, typed: str) -> None:
        if not typed:
            self._scene.do("next_hero")
        elif isinstance(unit := self._controller.field.unit_at(self.find(typed).cell), HeroUnit):
            self._select(unit)
        else:
            raise BadRequest("that is not one of your heroes")

    def _select(self, hero: HeroUnit) -> None:
        if not hero.ready:
            raise BadRequest(f"{hero.name} can do no more this turn")
        if not self._controller.can_order(hero):
            raise BadRequest(f"{hero.name} is another player's hero")
        self._controller.choose(hero)

    def _find_order(self, line: str, orders: Commands) -> Callable[[], str | None]:
        word, _, rest = line.partition(" ")
        names = list(orders)
        aliased = [name for name in names if word.lower() in ALIASES.get(name, ())]
        if not (found := [names[at] for at in matches(word, names)] or aliased):
            raise BadRequest(f"a hero's order begins with {listed(self._hero_orders(), 'or')}")
        return partial(orders[found[0]], rest.strip())

    def _all(self, line: str) -> str:
        """Give an order to each hero who can carry it out, until the turn or the battle ends."""
        controller = self._controller
        shell = self._scene.shell
        order = self._find_order(line, self._hero_orders())
        turn, refusals = controller.field.turn, {}
        for number in [hero.id for hero in controller.field.heroes]:
            if (
                controller.is_halted
                or controller.field.turn != turn
                or shell.stack[-1] is not self._scene
            ):
                break
            if controller.can_order(hero := controller.field.heroes[number]):
                controller.choose(hero)
                try:
                    shell.announce(order() or "")
                except TextquestError as refusal:
                    refusals[hero.name] = sentence(str(refusal))
                self.catch_up()
        if not refusals or controller.is_halted:
            return ""
        controller.choose(next(hero for hero in controller.field.heroes if hero.ready))
        first, *others = refusals
        return refusals[first] + f" {listed(others)} could not do it either." * bool(others)


NARRATOR = BattleNarrator
