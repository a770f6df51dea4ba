"""The dialog of an altar, a shop, a bargain or a vault. The game waits while it is open."""

from collections.abc import Sequence
from functools import partial

from textquest.canvas.canvas import Canvas
from textquest.canvas.cell import style
from textquest.core.geometry import Rect
from textquest.core.limits import TICKS_PER_SECOND
from textquest.core.text import capitalised, counted, sentence
from textquest.games.dungeon.rules import flasks, level, offers
from textquest.games.dungeon.rules.actions import LEAVE
from textquest.games.dungeon.rules.damage_dice import FULL_DAMAGE, TYPES, expected
from textquest.games.dungeon.rules.game import Dungeon
from textquest.games.dungeon.rules.offers import Choice
from textquest.games.dungeon.rules.tables import Weapon
from textquest.games.dungeon.rules.weapons import recovery_ticks
from textquest.games.dungeon.rules.world import World
from textquest.games.dungeon.screens.palette import flask_sprite
from textquest.games.dungeon.screens.thing_sprites import thing_sprite
from textquest.input.events import Input, Key, Phase
from textquest.play.realtime_scene import RealTimeScene
from textquest.ui import styles
from textquest.ui.decorations import Hints, draw_panel
from textquest.ui.menu import Item
from textquest.ui.menu_input import key_name
from textquest.ui.noted_menu import NotedMenu
from textquest.ui.results_screen import MenuAfterPlay
from textquest.ui.shell import Shell

TERMS = {
    level.ALTAR: "Take one, and the others are gone.",
    level.SHOP: "Buy what you like. You have {gold} gold.",
    level.BARGAIN: "Take one. The heart that you pay doesn't come back. You have {hearts}.",
    level.VAULT: "Take one, and its keepers come for you at once.",
}


class ChoiceScene(MenuAfterPlay):
    width = 80
    back_hint = "leave"
    most_ignored_ticks = None  # However long a key is held or mashed, it must choose nothing.
    menu: NotedMenu

    def __init__(self, shell: Shell, play: RealTimeScene[Dungeon]) -> None:
        super().__init__(shell)
        self._play, self._world = play, play.session.game.world
        hero = self._world.hero
        self._kind = self._world.here.things[hero.x, hero.y]
        self.title, self.menu = self._kind.title(), NotedMenu(self.items)
        if shell.on_pad:  # A pad's Attack also confirms, so there one stray press only leaves.
            self.menu.index = len(self.items()) - 1

    def text(self) -> str:
        hero = self._world.hero
        return TERMS[self._kind].format(gold=hero.gold, hearts=counted(hero.hearts, "heart"))

    def items(self) -> Sequence[Item]:
        return [*map(self._item, offers.choices(self._world)), Item("Leave for now", self.back)]

    def hints(self) -> Hints:
        verb = "buy" if self._kind == level.SHOP else "take"
        is_offer = self.menu.index < len(self.items()) - 1
        return [(k, verb if k == "Enter" and is_offer else does) for k, does in super().hints()]

    def handle(self, event: Input) -> None:
        if key_name(event) == "esc":  # No hand is on Esc in a fight, so it is never ignored.
            self.back()
        elif not (isinstance(event, Key) and event.phase is Phase.RELEASE):
            super().handle(event)

    def back(self) -> None:
        self._play.step(LEAVE)
        self.shell.pop()

    def draw_box(self, canvas: Canvas, room: Rect) -> None:
        room = room._replace(y=room.y + 1, height=room.height - 1)  # The status bar stays in view.
        heights = (self.menu.height(self.width - 4, gap) + 4 for gap in (1, 0))
        box = room.centred(self.width, next((h for h in heights if h <= room.height), room.height))
        inside = draw_panel(canvas, box, self.title)
        canvas.centre(inside, inside.y, self.text(), styles.TEXT)
        self.menu.draw(canvas, inside._replace(y=inside.y + 2, height=inside.height - 2))
        world = self._world
        for index, choice in enumerate(offers.choices(world)):
            if place := self.menu.places.get(index):
                # A flask is named here, so its colour would teach its look for nothing.
                known = flasks.is_known(world, item := choice.item)
                glyphs, fg, bg = thing_sprite(world, item) if known else flask_sprite(item)
                canvas.text(place.x + 2, place.y, glyphs, style(fg, bg or 0, bold=True))

    def _item(self, choice: Choice) -> Item:
        world, item, price = self._world, choice.item, choice.price
        notes = [choice.about]
        if weapon := world.level.tables.weapons.get(item):
            notes.append(_comparison(world, weapon))
        if choice.option.ambush:
            price = "a fight"
            elites = dict.fromkeys(elite for _, elite in choice.option.ambush)
            notes.append(sentence(f"you must {choice.price}"))
            notes += (f"{name}: {world.level.tables.elites[name].about}" for name in elites)
        value = ": ".join(filter(None, (price, choice.problem))) or "free"
        label, take = capitalised(item), partial(self._take, choice)
        return Item(label, take, value, "\n".join(notes), alarm=bool(choice.problem))

    def _take(self, choice: Choice) -> None:
        if choice.problem:
            self.shell.notify(sentence(choice.problem))
            return
        self._play.step(choice.action)
        self._play.session.save()
        if self._world.choosing:  # A second press must not buy whatever has moved up.
            self.menu.index = len(self.items()) - 1
        else:
            self.shell.pop()


def _comparison(world: World, weapon: Weapon) -> str:
    """Return a weapon's average blow and its speed, beside those of the weapon in hand."""

    def figures(of: Weapon) -> str:
        blow = expected(of.damage, FULL_DAMAGE) // 200
        return f"{blow} × {TICKS_PER_SECOND / recovery_ticks(world, of):.1f} a second"

    types = "/".join(kind for kind, dice in zip(TYPES, weapon.damage, strict=True) if dice.number)
    held = world.level.tables.weapons[world.hero.weapon]
    return f"Deals {figures(weapon)}, {types}. Yours: {figures(held)}."
