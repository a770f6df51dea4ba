"""The town's four shops, which show what an item would do for each hero before it is bought."""

from collections.abc import Sequence
from functools import partial

from textquest.canvas.canvas import Canvas
from textquest.canvas.cell import Style
from textquest.canvas.text_width import clip, pad, wrap
from textquest.core.geometry import Rect
from textquest.core.text import counted, sentence
from textquest.games.tactics.rules import items
from textquest.games.tactics.rules.items import SLOTS, Item
from textquest.games.tactics.rules.party import Hero
from textquest.games.tactics.screens import palette
from textquest.games.tactics.screens.descriptions import (
    describe_effects,
    describe_needs,
    describe_swap,
    explain_item,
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
from textquest.ui.outline import Choice, Outline
from textquest.ui.panels import below, draw_wrapped, split_columns
from textquest.ui.shell import Shell

SHOPS = {name: f"{name.capitalize()} shop" for name in items.SHOPS}
KINDS = {"helmet": "Helmet: ", "body": "Body armour: ", "shield": "Shield: "}
NAME_COLUMNS = 12
DESCRIPTION_ROWS = 6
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
            for owner, item in self._items_owned():
                label = f"{item.name} ({party.heroes[owner].name})"
                rows.append(ListRow(label, partial(self._sell, owner, item), f"{item.resale:,}"))
        else:
            for item in self._stock():
                buy = partial(self._ask_for_buyer, item)
                rows.append(ListRow(item.name, buy, f"{item.price:,}", item.price > party.gold))
        return rows

    def handle_list_input(self, event: Input) -> None:
        if self._buyer is not None and self._buyer >= len(self._town_session.party.heroes):
            self._buyer = None  # Undo has sent a hired hero away.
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

    def describe_in(self, outline: Outline) -> None:
        super().describe_in(outline)
        if self._buyer is not None:  # The heroes take the place of the goods.
            item, heroes = self._stock()[self.picker.index - 1], self._town_session.party.heroes
            outline.say(*(line for section in outline.read("details") for line in section))
            buying = (partial(self._buy, number, item) for number in range(len(heroes)))
            outline.choices = list(map(Choice, (hero.name for hero in heroes), buying))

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
            return (
                "Pick a thing to "
                + "look at it, and again to " * (not self.shell.in_words)
                + "sell it."
            )
        if self._buyer is None:
            return "Pick a thing, and then the hero who gets it."
        too_costly = self._stock()[self.picker.index - 1].price > self._town_session.party.gold
        return "See whom it would suit." if too_costly else "Who gets it?"

    def _stock(self) -> list[Item]:
        return self._town_session.town.stock(list(SHOPS)[self.tab])

    def _items_owned(self) -> list[tuple[int, Item]]:
        """Return the party's items that this shop buys, with their owners, unworn first."""
        kinds, heroes = items.SHOPS[list(SHOPS)[self.tab]], self._town_session.party.heroes
        spare = [(n, item) for n, hero in enumerate(heroes) for item in hero.pack]
        worn = [(n, item) for n, hero in enumerate(heroes) for item in hero.worn]
        barred = self._town_session.why_not_commanded
        return [(n, item) for n, item in spare + worn if item.kind in kinds and not barred(n)]

    def _toggle_selling(self) -> None:
        self._selling = not self._selling
        self.select_tab(self.tab)

    def _ask_for_buyer(self, item: Item) -> None:
        """Ask who gets an item, suggesting the able hero who has spent least on its kind."""
        heroes = self._town_session.party.heroes

        def rank(number: int) -> tuple[bool, bool, int]:
            hero = heroes[number]
            spent = sum(old.price for old in hero.items if old.kind == item.kind)
            unfit = bool(hero.why_unusable(item)) or _has_enough(hero, item)
            return bool(self._town_session.why_not_commanded(number)), unfit, spent

        self._buyer = min(range(len(heroes)), key=rank)

    def _buy(self, number: int, item: Item) -> None:
        town_session, wearable = self._town_session, item.kind in SLOTS
        hero = town_session.party.heroes[number]
        if reason := hero.why_unusable(item) or ALREADY_OWNED * _has_enough(hero, item):
            town_session.message = sentence(f"{hero.name} {reason}")
            return
        message = f"{hero.name} buys {'and equips ' * wearable}{item.name}."
        if town_session.run(message, f"{'buy-equip' if wearable else 'buy'} {number} {item.id}"):
            self._buyer = None

    def _sell(self, owner: int, item: Item) -> None:
        message = f"Sold {item.name} for {item.resale:,} gold."
        self._town_session.run(message, f"sell {owner} {item.id}")

    def _draw_offer(self, canvas: Canvas, panel: Rect, item: Item) -> None:
        area = _draw_item(canvas, panel, item, item.price)
        party = self._town_session.party
        if item.price > party.gold:
            heading, style = f"The party is {item.price - party.gold:,} gold short.", palette.BAD
        else:
            heading, style = f"Buy {'and equip ' * (item.kind in SLOTS)}for:", styles.VALUE
        canvas.text(area.x, area.y, heading, style)
        for number, hero in enumerate(party.heroes):
            place = area._replace(y=area.y + 1 + 2 * number, height=2)
            barred = self._town_session.why_not_commanded(number)
            _draw_buyer(canvas, place, hero, item, number == self._buyer, barred)
            self.hotspots.add(place, partial(self._buy, number, item))

    def _draw_sale(self, canvas: Canvas, panel: Rect, owner: int, item: Item) -> None:
        area = _draw_item(canvas, panel, item, item.resale)
        hero = self._town_session.party.heroes[owner]
        if item in hero.pack:
            draw_wrapped(canvas, area, f"It is in {hero.name}'s pack.", styles.TEXT)
        else:
            text = f"{hero.name} is using it. Without it:\n{describe_swap(hero, item, worn=True)}"
            draw_wrapped(canvas, area, text, palette.BAD)


def _has_enough(hero: Hero, item: Item) -> bool:
    """Return whether the hero already has as many of an item as can be used."""
    return item.kind != "potion" and hero.items.count(item) >= SLOTS.get(item.kind, 1)


def _draw_item(canvas: Canvas, panel: Rect, item: Item, price: int) -> Rect:
    """Draw a panel that describes an item, and return the area left under the description."""
    inside = draw_panel(canvas, panel, f"{item.name}, {price:,} gold", details=True)
    effects = KINDS.get(item.kind, "") + describe_effects(item)
    rest = draw_wrapped(canvas, inside, effects, styles.TEXT)
    rest = draw_wrapped(canvas, rest, describe_needs(item.needs), styles.MUTED)
    rest = rest._replace(height=DESCRIPTION_ROWS - (rest.y - inside.y))
    if rules := explain_item(item):
        rest = draw_wrapped(canvas, rest, rules, styles.VALUE)
    if len(wrap(item.about, rest.width)) <= rest.height:
        draw_wrapped(canvas, rest, item.about, styles.BORDER)
    return below(inside, DESCRIPTION_ROWS)


def _draw_buyer(
    canvas: Canvas, place: Rect, hero: Hero, item: Item, chosen: bool, barred: str
) -> None:
    """Draw two rows on what an item would change for a hero, or why the hero can't have it."""
    reason = barred or hero.why_unusable(item) or ("" if hero.has_room else "can carry no more")
    name = pad(f"{'▸' if chosen else ' '} {clip(hero.name, NAME_COLUMNS - 3)}", NAME_COLUMNS)
    name_style = styles.SELECTED if chosen else FADED_ROW if reason else styles.TITLE
    canvas.text(place.x, place.y, name, name_style)
    area = split_columns(place, NAME_COLUMNS + 1)[1]
    if reason:
        draw_wrapped(canvas, area, reason, FADED_ROW)
        return
    spans: list[tuple[str, Style]]
    if _has_enough(hero, item):
        spans = [(ALREADY_OWNED, styles.MUTED)]
    elif item.kind in SLOTS:
        old = ", ".join(old.name for old in hero.displaced_by(item))
        differences = stat_changes(hero.combat, hero.as_if_wearing(item).combat)
        spans = [(text, palette.GOOD if better else palette.BAD) for text, better in differences]
        spans = spans or [("no change", styles.TEXT)]
        spans += [(f"in place of {old}", styles.MUTED)] * bool(old)
    elif item.spell:
        casts = f"{counted(hero.combat.mp // item.spell.mp, 'cast')} on {hero.combat.mp} MP"
        spans = [(casts, palette.GOOD)]
    else:
        spans = [(f"carries {hero.pack.count(item) or 'none'}", styles.TEXT)]
    x, y = area.x, area.y
    for text, style in spans:
        if x + len(text) > area.right and y == area.y:
            x, y = area.x, y + 1
        x = canvas.text(x, y, clip(text, area.right - x), style) + 2
