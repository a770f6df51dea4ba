"""The town's "Stats and inventory" screen, with a tab for each hero."""

from collections.abc import Sequence
from functools import partial

from textquest.canvas.canvas import Canvas
from textquest.canvas.text_width import clip
from textquest.core.geometry import Rect
from textquest.games.tactics.pictures import PORTRAIT_HEIGHT
from textquest.games.tactics.rules.battlefield import HeroUnit
from textquest.games.tactics.rules.items import SLOTS, Item
from textquest.games.tactics.rules.party import MAX_ITEMS, Hero
from textquest.games.tactics.screens import unit_details
from textquest.games.tactics.screens.descriptions import (
    describe_effects,
    describe_needs,
    describe_swap,
)
from textquest.games.tactics.screens.dialogs import CANCEL, show_popup
from textquest.games.tactics.screens.tabbed_screen import TabbedScreen, draw_message
from textquest.games.tactics.screens.town_session import TownSession, draw_status_bar
from textquest.ui import menu, styles
from textquest.ui.buttons import Press
from textquest.ui.decorations import draw_panel
from textquest.ui.list_picker import ListRow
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
        heroes = self._town_session.party.heroes
        self.tab = min(self.tab, len(heroes) - 1)  # Undo may have sent a hired hero away.
        return heroes[self.tab]

    def tabs(self) -> Sequence[str]:
        return [clip(hero.name, 10) for hero in self._town_session.party.heroes]

    def shortcuts(self) -> dict[str, tuple[str, Press]]:
        return self._town_session.undo_shortcut()

    def rows(self) -> Sequence[ListRow]:
        owned, barred = self._items_owned(), bool(self._town_session.why_not_commanded(self.tab))
        return [
            ListRow(item.name, partial(self._open_item_actions, item, worn), "worn" * worn, barred)
            for item, worn in owned
        ]

    def draw_content(self, canvas: Canvas, room: Rect) -> None:
        hero, room = self._hero, room.centred(80, min(room.height, 23))
        barred = self._town_session.why_not_commanded(self.tab)
        usual = f"{hero.name} {barred}." if barred else INSTRUCTIONS
        draw_status_bar(canvas, room, self._town_session, usual)
        unit = HeroUnit.of(self.tab, hero, (0, 0))
        top = below(room, 1)._replace(height=PORTRAIT_HEIGHT + 2)
        inside = draw_panel(canvas, top, unit_details.unit_heading(unit))
        unit_details.draw_unit_stats(canvas, inside.x + 4, inside.y, unit, self.shell.appearance)
        left, right = split_columns(below(room, top.height + 1), 36)
        inside = draw_panel(canvas, left, f"Carries {len(hero.items)} of {MAX_ITEMS}")
        self.picker.draw(canvas, inside, self.on_top)
        if not hero.items:
            draw_message(canvas, right, f"{hero.name} has nothing yet. Try the shops.")
            return
        item, worn = self._items_owned()[self.picker.index]
        rest = draw_panel(canvas, right, item.name, details=True).inset(0, 1)
        rest = draw_wrapped(canvas, rest, describe_effects(item), styles.TEXT)
        details = f"{describe_needs(item.needs)}\n{item.about}"
        rest = draw_wrapped(canvas, rest, details, styles.MUTED)
        if item.kind in SLOTS:
            text = f"\n{'Without it' if worn else 'With it'}: {describe_swap(hero, item, worn)}"
            draw_wrapped(canvas, rest, text, styles.VALUE)

    def _items_owned(self) -> list[tuple[Item, bool]]:
        hero = self._hero
        return [(item, at < len(hero.worn)) for at, item in enumerate(hero.items)]

    def _open_item_actions(self, item: Item, worn: bool) -> None:
        hero, what = self._hero, f"{self.tab} {item.id}"

        def action(label: str, message: str, command: str) -> menu.Item:
            return menu.Item(
                label, partial(self._town_session.run, f"{hero.name} {message}.", command)
            )

        items = []
        if worn:
            items.append(action("Take off", f"takes off {item.name}", f"unequip {what}"))
        elif item.kind in SLOTS:
            items.append(action("Equip", f"equips {item.name}", f"equip {what}"))
        for number, friend in enumerate(self._town_session.party.heroes):
            if number != self.tab:
                message = f"gives {item.name} to {friend.name}"
                gift = action(f"Give to {friend.name}", message, f"give {what} {number}")
                items.append(gift._replace(value=friend.why_unusable(item), alarm=True))
        items.append(action("Discard", f"discards {item.name}", f"discard {what}"))
        show_popup(self.shell, item.name, "", *items, CANCEL, width=60)
