"""The town's four shops, which show what an item would do for each hero before it is bought."""

from collections.abc import Sequence
from functools import partial

from textquest.canvas.canvas import Canvas
from textquest.canvas.cell import Style
from textquest.canvas.text_width import clip, pad
from textquest.core.geometry import Rect
from textquest.core.text import counted, sentence
from textquest.games.tactics.rules import items
from textquest.games.tactics.rules.items import SLOTS, Thing
from textquest.games.tactics.rules.party import Hero
from textquest.games.tactics.screens import palette
from textquest.games.tactics.screens.descriptions import (
    describe_effects,
    describe_needs,
    describe_swap,
    stat_changes,
)
from textquest.games.tactics.screens.tabbed_screen import TabbedScreen, draw_message
from textquest.games.tactics.screens.town_session import TownSession, draw_status_bar
from textquest.input.events import Input, Mouse
from textquest.ui import styles
from textquest.ui.buttons import Press
from textquest.ui.decorations import draw_panel
from textquest.ui.list_picker import FADED_ROW, ListPicker, ListRow
from textquest.ui.menu_input import is_click, menu_action
from textquest.ui.panels import below, draw_wrapped, split_columns
from textquest.ui.shell import Shell

SHOPS = {name: f"{name.capitalize()} shop" for name in items.SHOPS}
KINDS = {"helmet": "Helmet: ", "body": "Body armour: ", "shield": "Shield: "}
NAME_COLUMNS = 12
ALREADY_OWNED = "has it already"


class ShopScene(TabbedScreen):
    follows_pointer = False

    def __init__(self, shell: Shell, town_session: TownSession, tab: int) -> None:
        super().__init__(shell)
        self._town_session = town_session
        self._selling = False
        self._buyer: int | None = None  # A hero is selected once an item has been chosen.
        self.select_tab(tab)

    def tabs(self) -> Sequence[str]:
        return list(SHOPS.values())

    def select_tab(self, tab: int) -> None:
        self.tab, self._buyer, self._town_session.message = tab, None, ""
        self.picker = ListPicker(self.rows)
        self.picker.index = 1

    def shortcuts(self) -> dict[str, tuple[str, Press]]:
        trade = "buy" if self._selling else "sell", self._toggle_selling
        return {"trade": trade, **self._town_session.undo_shortcut()}

    def back(self) -> None:
        if self._buyer is None:
            self.shell.pop()
        self._buyer, self._town_session.message = None, ""

    def rows(self) -> Sequence[ListRow]:
        party = self._town_session.party
        rows = [ListRow("Buy instead…" if self._selling else "Sell instead…", self._toggle_selling)]
        if self._selling:
            for owner, thing in self._items_owned():
                label = f"{thing.name} ({party.heroes[owner].name})"
                rows.append(ListRow(label, partial(self._sell, owner, thing), f"{thing.resale:,}"))
        else:
            for thing in self._stock():
                buy = partial(self._ask_for_buyer, thing)
                rows.append(ListRow(thing.name, buy, f"{thing.price:,}", thing.price > party.gold))
        return rows

    def handle_list_input(self, event: Input) -> None:
        action = menu_action(event)
        if self._buyer is None or isinstance(event, Mouse):
            if action or is_click(event):
                self._buyer, self._town_session.message = None, ""
            self.picker.handle(event)
        elif action in ("up", "down"):
            step = 1 if action == "down" else -1
            self._buyer = (self._buyer + step) % len(self._town_session.party.heroes)
        elif action == "confirm":
            self._buy(self._buyer, self._stock()[self.picker.index - 1])

    def draw_content(self, canvas: Canvas, room: Rect) -> None:
        draw_status_bar(canvas, room, self._town_session, self._instructions())
        left, right = split_columns(below(room, 1), 32 if room.width < 90 else 34)
        inside = draw_panel(canvas, left, "Selling" if self._selling else "Buying")
        self.picker.draw(canvas, inside, self.on_top and self._buyer is None)
        at = self.picker.index - 1
        if at < 0:
            text = "The shop buys its own kind of goods, at half price."
            if self._selling and not self._items_owned():
                text += "\n\nThe party has none to sell."
            draw_message(canvas, right, text)
        elif self._selling:
            self._draw_sale(canvas, right, *self._items_owned()[at])
        else:
            self._draw_offer(canvas, right, self._stock()[at])

    def _instructions(self) -> str:
        if self._selling:
            return "Pick a thing to look at it, and again to sell it."
        if self._buyer is None:
            return "Pick a thing, and then the hero who gets it."
        too_costly = self._stock()[self.picker.index - 1].price > self._town_session.party.gold
        return "See whom it would suit." if too_costly else "Who gets it?"

    def _stock(self) -> list[Thing]:
        return self._town_session.town.stock(list(SHOPS)[self.tab])

    def _items_owned(self) -> list[tuple[int, Thing]]:
        """Return the party's items that this shop buys, with their owners, unworn first."""
        kinds, heroes = items.SHOPS[list(SHOPS)[self.tab]], self._town_session.party.heroes
        spare = [(n, thing) for n, hero in enumerate(heroes) for thing in hero.pack]
        worn = [(n, thing) for n, hero in enumerate(heroes) for thing in hero.worn]
        return [(n, thing) for n, thing in spare + worn if thing.kind in kinds]

    def _toggle_selling(self) -> None:
        self._selling = not self._selling
        self.select_tab(self.tab)

    def _ask_for_buyer(self, thing: Thing) -> None:
        """Ask who gets an item, suggesting the able hero who has spent least on its kind."""
        heroes = self._town_session.party.heroes

        def rank(number: int) -> tuple[bool, int]:
            hero = heroes[number]
            spent = sum(old.price for old in hero.things if old.kind == thing.kind)
            return bool(hero.why_not(thing)) or _has_enough(hero, thing), spent

        self._buyer = min(range(len(heroes)), key=rank)

    def _buy(self, number: int, thing: Thing) -> None:
        town_session, wearable = self._town_session, thing.kind in SLOTS
        hero = town_session.party.heroes[number]
        if reason := hero.why_not(thing) or ALREADY_OWNED * _has_enough(hero, thing):
            town_session.message = sentence(f"{hero.name} {reason}")
            return
        message = f"{hero.name} buys {'and equips ' * wearable}{thing.name}."
        if town_session.run(message, f"{'buy-equip' if wearable else 'buy'} {number} {thing.id}"):
            self._buyer = None

    def _sell(self, owner: int, thing: Thing) -> None:
        message = f"Sold {thing.name} for {thing.resale:,} gold."
        self._town_session.run(message, f"sell {owner} {thing.id}")

    def _draw_offer(self, canvas: Canvas, panel: Rect, thing: Thing) -> None:
        area = _draw_item(canvas, panel, thing, thing.price)
        party = self._town_session.party
        if thing.price > party.gold:
            heading, style = f"The party is {thing.price - party.gold:,} gold short.", palette.BAD
        else:
            heading, style = f"Buy {'and equip ' * (thing.kind in SLOTS)}for:", styles.VALUE
        canvas.text(area.x, area.y, heading, style)
        for number, hero in enumerate(party.heroes):
            place = area._replace(y=area.y + 1 + 2 * number, height=2)
            _draw_buyer(canvas, place, hero, thing, number == self._buyer)
            self.hotspots.add(place, partial(self._buy, number, thing))

    def _draw_sale(self, canvas: Canvas, panel: Rect, owner: int, thing: Thing) -> None:
        area = _draw_item(canvas, panel, thing, thing.resale)
        hero = self._town_session.party.heroes[owner]
        if thing in hero.pack:
            draw_wrapped(canvas, area, f"It is in {hero.name}'s pack.", styles.TEXT)
        else:
            text = f"{hero.name} is using it. Without it:\n{describe_swap(hero, thing, worn=True)}"
            draw_wrapped(canvas, area, text, palette.BAD)


def _has_enough(hero: Hero, thing: Thing) -> bool:
    """Return whether the hero already has as many of an item as can be used."""
    return thing.kind != "potion" and hero.things.count(thing) >= SLOTS.get(thing.kind, 1)


def _draw_item(canvas: Canvas, panel: Rect, thing: Thing, price: int) -> Rect:
    """Draw a panel that describes an item, and return the area left under the description."""
    inside = draw_panel(canvas, panel, f"{thing.name}, {price:,} gold")
    effects = KINDS.get(thing.kind, "") + describe_effects(thing)
    rest = draw_wrapped(canvas, inside, effects, styles.TEXT)
    rest = draw_wrapped(canvas, rest, describe_needs(thing.needs), styles.MUTED)
    draw_wrapped(canvas, rest._replace(height=5 - (rest.y - inside.y)), thing.about, styles.BORDER)
    return below(inside, 5)


def _draw_buyer(canvas: Canvas, place: Rect, hero: Hero, thing: Thing, chosen: bool) -> None:
    """Draw two rows on what an item would change for a hero, or why the hero can't have it."""
    reason = hero.why_not(thing) or ("" if hero.has_room else "can carry no more")
    name = pad(f"{'▸' if chosen else ' '} {clip(hero.name, NAME_COLUMNS - 3)}", NAME_COLUMNS)
    name_style = styles.SELECTED if chosen else FADED_ROW if reason else styles.TITLE
    canvas.text(place.x, place.y, name, name_style)
    area = split_columns(place, NAME_COLUMNS + 1)[1]
    if reason:
        draw_wrapped(canvas, area, reason, FADED_ROW)
        return
    spans: list[tuple[str, Style]]
    if _has_enough(hero, thing):
        spans = [(ALREADY_OWNED, styles.MUTED)]
    elif thing.kind in SLOTS:
        old = ", ".join(old.name for old in hero.displaced_by(thing))
        differences = stat_changes(hero.sheet, hero.trying_on(thing).sheet)
        spans = [(text, palette.GOOD if better else palette.BAD) for text, better in differences]
        spans = spans or [("no change", styles.TEXT)]
        spans += [(f"in place of {old}", styles.MUTED)] * bool(old)
    elif thing.spell:
        casts = f"{counted(hero.sheet.mp // thing.spell.mp, 'cast')} on {hero.sheet.mp} MP"
        spans = [(casts, palette.GOOD)]
    else:
        spans = [(f"carries {hero.pack.count(thing) or 'none'}", styles.TEXT)]
    x, y = area.x, area.y
    for text, style in spans:
        if x + len(text) > area.right and y == area.y:
            x, y = area.x, y + 1
        x = canvas.text(x, y, clip(text, area.right - x), style) + 2
