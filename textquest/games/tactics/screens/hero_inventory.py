"""The town's "Stats and inventory" screen, with a tab for each hero."""

from collections.abc import Sequence
from functools import partial

from textquest.canvas.canvas import Canvas
from textquest.canvas.text_width import clip
from textquest.core.geometry import Rect
from textquest.games.tactics.pictures import PORTRAIT_HEIGHT
from textquest.games.tactics.rules.battlefield import Ally
from textquest.games.tactics.rules.items import SLOTS, Thing
from textquest.games.tactics.rules.party import MOST_THINGS, Hero
from textquest.games.tactics.screens import unit_details
from textquest.games.tactics.screens.descriptions import (
    describe_effects,
    describe_needs,
    describe_swap,
)
from textquest.games.tactics.screens.dialogs import CANCEL, show_popup
from textquest.games.tactics.screens.tabbed_screen import TabbedScreen, draw_message
from textquest.games.tactics.screens.town_session import TownSession, draw_status_bar
from textquest.ui import styles
from textquest.ui.buttons import Press
from textquest.ui.decorations import draw_panel
from textquest.ui.list_picker import ListRow
from textquest.ui.menu import Item
from textquest.ui.panels import below, draw_wrapped, split_columns
from textquest.ui.shell import Shell

INSTRUCTIONS = "Pick a thing to equip it, give it or discard it."


class HeroInventory(TabbedScreen):
    def __init__(self, shell: Shell, town_session: TownSession, number: int) -> None:
        super().__init__(shell)
        self._town_session, self.tab = town_session, number
        town_session.message = ""

    @property
    def _hero(self) -> Hero:
        return self._town_session.party.heroes[self.tab]

    def tabs(self) -> Sequence[str]:
        return [clip(hero.name, 10) for hero in self._town_session.party.heroes]

    def shortcuts(self) -> dict[str, tuple[str, Press]]:
        return self._town_session.undo_shortcut()

    def rows(self) -> Sequence[ListRow]:
        return [
            ListRow(thing.name, partial(self._open_item_actions, thing, worn), "worn" * worn)
            for thing, worn in self._items_owned()
        ]

    def draw_content(self, canvas: Canvas, room: Rect) -> None:
        hero, room = self._hero, room.centred(80, min(room.height, 23))
        draw_status_bar(canvas, room, self._town_session, INSTRUCTIONS)
        unit = Ally.of(self.tab, hero, (0, 0))
        top = below(room, 1)._replace(height=PORTRAIT_HEIGHT + 2)
        inside = draw_panel(canvas, top, unit_details.unit_heading(unit))
        unit_details.draw_unit_stats(canvas, inside.x + 4, inside.y, unit, self.shell.appearance)
        left, right = split_columns(below(room, top.height + 1), 36)
        inside = draw_panel(canvas, left, f"Carries {len(hero.things)} of {MOST_THINGS}")
        self.picker.draw(canvas, inside, self.on_top)
        if not hero.things:
            draw_message(canvas, right, f"{hero.name} has nothing yet. Try the shops.")
            return
        thing, worn = self._items_owned()[self.picker.index]
        rest = draw_panel(canvas, right, thing.name).inset(0, 1)
        rest = draw_wrapped(canvas, rest, describe_effects(thing), styles.TEXT)
        details = f"{describe_needs(thing.needs)}\n{thing.about}"
        rest = draw_wrapped(canvas, rest, details, styles.MUTED)
        if thing.kind in SLOTS:
            text = f"\n{'Without it' if worn else 'With it'}: {describe_swap(hero, thing, worn)}"
            draw_wrapped(canvas, rest, text, styles.VALUE)

    def _items_owned(self) -> list[tuple[Thing, bool]]:
        hero = self._hero
        return [(thing, at < len(hero.worn)) for at, thing in enumerate(hero.things)]

    def _open_item_actions(self, thing: Thing, worn: bool) -> None:
        hero, what = self._hero, f"{self.tab} {thing.id}"

        def action(label: str, message: str, command: str) -> Item:
            return Item(label, partial(self._town_session.run, f"{hero.name} {message}.", command))

        items = []
        if worn:
            items.append(action("Take off", f"takes off {thing.name}", f"unequip {what}"))
        elif thing.kind in SLOTS:
            items.append(action("Equip", f"equips {thing.name}", f"equip {what}"))
        for number, friend in enumerate(self._town_session.party.heroes):
            if number != self.tab:
                message = f"gives {thing.name} to {friend.name}"
                gift = action(f"Give to {friend.name}", message, f"give {what} {number}")
                items.append(gift._replace(value=friend.why_not(thing), alarm=True))
        items.append(action("Discard", f"discards {thing.name}", f"discard {what}"))
        show_popup(self.shell, thing.name, "", *items, CANCEL, width=60)
