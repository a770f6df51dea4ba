"""The page for buying skills and spells, for a new character or an advancing one."""

from collections.abc import Callable
from functools import partial

from textquest.canvas.canvas import Canvas
from textquest.canvas.cell import Style
from textquest.canvas.text_width import clip
from textquest.chargen.rules.npc import spend_as
from textquest.chargen.rules.rule_book import Role, Skill, SkillId
from textquest.chargen.rules.skill_shop import ShopOrder, drop_refused_orders
from textquest.chargen.rules.terms import HOUSE
from textquest.chargen.screens import skill_descriptions as words
from textquest.chargen.screens.base_screen import draw_house_label
from textquest.chargen.screens.form_page import AUTO_ADVICE, B, FormPage
from textquest.chargen.screens.number_prompt import NumberRange
from textquest.chargen.screens.shop_lists import MINE, SKILL_TABS, SPELLS, ShopEntry, ShopLists
from textquest.chargen.screens.skill_search import SkillPlace, SkillSearch
from textquest.core.errors import IllegalAction
from textquest.core.geometry import Rect
from textquest.core.text import sentence
from textquest.input.events import Input
from textquest.ui import styles
from textquest.ui.buttons import Button, draw_buttons
from textquest.ui.decorations import draw_panel
from textquest.ui.dialog import show_dialog
from textquest.ui.list_picker import ListPicker
from textquest.ui.menu import Item, cycled
from textquest.ui.menu_input import menu_action
from textquest.ui.outline import Command, Outline
from textquest.ui.pager import Pager
from textquest.ui.panels import below, draw_wrapped, split_columns
from textquest.ui.prompts import Prompt

KIND_LENGTH = 24
TERM_WIDTH = 9
MESSAGE_ROWS = 4


class SkillShopPage(FormPage[B]):
    step, tab, title, topic = 10, "Skills", "Skills", "shop"
    takes_all_keys = True  # Here ? is for details, and F1 alone is for help.

    def open(self) -> None:
        self.draft = self.build.draft
        self._tabs = [*SKILL_TABS, *[SPELLS] * bool(self.draft.path), MINE]
        self._tab = self._tabs[0]
        self._message, self._message_style = "", styles.TITLE
        self.picker = ListPicker(lambda: [entry.row for entry in self._entries])
        self._search = SkillSearch(self.shell, self._places, self._select)
        self.recheck()
        self.refresh()

    def refresh(self) -> None:
        self.shop = self.build.shop()[0]
        self._lists = ShopLists(
            self.book, self.shop, self.draft.path, self.shell.in_words, self._buy, self._place
        )
        self._entries = self._lists.entries(self._tab)

    def help(self) -> str:
        return self.texts("help", "shop")

    def auto_spend(self) -> Callable[[], None]:
        return self._ask_role

    def leftover_warning(self) -> str:
        left = self.build.shop()[0].left
        return f"You have {left} expertise left." if left else ""

    def buttons(self) -> list[Button]:
        raising = self._entries and self._entry.order.verb == "raise"
        return [
            Button("Enter", "raise" if raising else "buy  ", self.picker.choose),
            Button("P", "partial", self._on_entry(self._ask_partial)),
            Button("Del", "undo", self._on_entry(self._undo_purchase)),
            *(button for button in self.wizard.navigation_buttons() if button.key != "X"),
        ]

    def extra_buttons(self) -> list[Button]:
        return [Button("/", "find", self._search.ask), *self._command_buttons()]

    def _command_buttons(self) -> list[Button]:
        shop = self.shop
        return [
            Button("S", "my skills", lambda: self._show("My skills", words.my_skills_page(shop))),
            Button("?", "details", self._on_entry(self._show_details)),
            Button("M", "brings", self._on_entry(self._show_brought)),
            Button("O", "all links", lambda: self._show("Links", words.links_page(self.book))),
            Button("A", "auto", self._ask_role),
            Button("F", "recheck", self._recheck),
            Button("X", "abandon", self.wizard.abandon),
        ]

    def handle_other(self, event: Input) -> None:
        before = self.picker.index
        if (action := menu_action(event)) in ("left", "right"):
            self._turn_to(cycled(self._tabs, self._tab, 1 if action == "right" else -1))
        else:
            self.picker.handle(event)
        if action != "confirm" and self.picker.index != before:
            self._message = ""

    def draw(self, canvas: Canvas, room: Rect) -> None:
        hotspots = self.wizard.hotspots
        if isinstance(canvas, Outline):
            step = self.wizard.step_heading()
            canvas.say(step, self.texts("steps", "shop"), AUTO_ADVICE, self._message)
            canvas.commands.append(Command("find", self._search.find))
        in_words = self.shell.in_words
        tabs = [Button(self.wizard.arrows("←→"), "lists")]
        for tab in self._tabs:
            tabs.append(Button("", tab, partial(self._turn_to, tab), highlighted=tab == self._tab))
        draw_buttons(canvas, room.y, tabs, hotspots, raised=True)
        keyed = self.wizard.on_top and not self.shell.on_pad
        draw_buttons(canvas, room.bottom - 1, self._command_buttons() * keyed, hotspots)
        left, right = split_columns(room.inset(0, 1), room.width // 2 + 2)
        title = f"{self.shop.left} of {self.shop.expertise} expertise left"
        inside = draw_panel(canvas, left, title)
        self.picker.draw(canvas, below(inside, 2), self.wizard.on_top)
        canvas.text(inside.right - 12, inside.y, "Level  Cost" * (not in_words), styles.MUTED)
        if keyed and not in_words:
            self._search.draw_hint(canvas, inside, hotspots)
        if not self._entries:
            draw_wrapped(canvas, draw_panel(canvas, right), "Nothing here.", styles.MUTED)
            return
        title, about, facts = self._describe(self._entry)
        page = draw_panel(canvas, right, title, details=True)
        is_starred = any(text.endswith("*") for fact in facts for text in fact)
        draw_house_label(canvas, right, [HOUSE if is_starred else self._entry.source])
        rest = page._replace(height=page.height - MESSAGE_ROWS)
        rest = draw_wrapped(canvas, rest, about, styles.TEXT, gap=1)
        for term, meaning in facts:
            if rest.height > 0:
                canvas.text(rest.x, rest.y, term, styles.MUTED)
                _, beside = split_columns(rest, TERM_WIDTH)
                rest = below(rest, draw_wrapped(canvas, beside, meaning, styles.VALUE).y - rest.y)
        style = self._message_style if self._message else styles.MUTED
        message = self._message or self.texts("steps", "shop")
        draw_wrapped(
            canvas, below(page, page.height - MESSAGE_ROWS), message * (not in_words), style
        )

    @property
    def _entry(self) -> ShopEntry:
        return self._entries[self.picker.index]

    def _on_entry(self, action: Callable[[ShopEntry], None]) -> Callable[[], None]:
        return lambda: action(self._entry) if self._entries else None

    def _turn_to(self, name: str) -> None:
        self._tab, self.picker.index, self._message = name, 0, ""

    def _places(self) -> list[SkillPlace]:
        return [
            SkillPlace(entry.order.name, tab, row)
            for tab in self._tabs
            if tab != MINE
            for row, entry in enumerate(self._lists.entries(tab))
        ]

    def _select(self, place: SkillPlace) -> None:
        self._turn_to(place.tab)
        self.refresh()
        self.picker.index = place.row
        if self.shell.in_words:
            self._set_message(f"{place.name} is number {place.row + 1}")

    def _describe(self, entry: ShopEntry) -> tuple[str, str, words.Facts]:
        order = entry.order
        if order.verb == "spell":
            spell = self.book.spells[order.name]
            about, facts = spell.about, words.spell_facts(spell)
        else:
            about = self.book.skills[order.name].about
            facts = words.skill_facts(self.shop, order.skill_id)
        source = words.SOURCE_NAMES.get(entry.source, entry.source.capitalize())
        return str(order.skill_id), about, [*facts, ("Source", source)]

    def _set_message(self, message: str, style: Style = styles.ALARM) -> None:
        self._message, self._message_style = sentence(message), style

    def _buy(self, skill: Skill) -> None:
        def named(kind: str) -> None:
            self._place(ShopOrder("buy", skill.name, kind))

        def typed(kind: str) -> None:
            if reason := self.shop.refusal(ShopOrder("buy", skill.name, kind)):
                raise IllegalAction(reason)
            named(kind)

        if skill.price > self.shop.left:
            self._set_message(f"that takes {skill.price} expertise, and you have {self.shop.left}")
        elif options := skill.tongues or skill.kinds:
            what, table = ("tongue", "languages") if skill.tongues else ("kind", "weapons")
            new = [one for one in options if not self.shop.find(SkillId(skill.name, one))]
            ask = Prompt(self.shell, skill.name, "", typed, KIND_LENGTH, f"Name the {what}.")
            show_dialog(
                self.shell,
                skill.name,
                f"Which {what}?" + " These are from a house table." * bool(self.book.star(table)),
                *[Item("No particular kind", partial(named, ""))] * (not skill.tongues),
                *(Item(one, partial(named, one)) for one in new),
                Item(f"Another {what}…", partial(self.shell.push, ask)),
            )
        else:
            named("")

    def _place(self, order: ShopOrder) -> None:
        if reason := self.shop.refusal(order):
            self._set_message(reason)
            return
        before = {known.skill_id: known.level for known in self.shop.skills}
        self.draft.orders.append(order)
        self.refresh()
        changed = [k for k in self.shop.skills if before.get(k.skill_id) != k.level]
        if gains := ", ".join(f"{known.skill_id} at level {known.level}" for known in changed):
            message = f"you have {gains}"
        elif order.verb == "spell":
            message = f"you learn {order.name}"
        else:
            message = f"{order.points} expertise is put toward the next level"
        self._set_message(message, styles.TITLE)
        for at, entry in enumerate(self._entries):
            if entry.order.skill_id == order.skill_id:
                self.picker.index = at

    def _ask_partial(self, entry: ShopEntry) -> None:
        order = entry.order._replace(verb="partial", points=1)
        if entry.order.verb != "raise":
            self._set_message("partial expertise is for a skill that you already have")
        elif reason := self.shop.refusal(order):
            self._set_message(reason)
        elif (known := self.shop.find(order.skill_id)) and known.next_cost:
            most = min(known.next_cost - 1, self.shop.left)
            note = f"It counts toward level {known.level + 1}, which needs {known.next_cost} more."
            title = f"Partial expertise in {known.skill_id}"
            NumberRange(1, most).ask(
                self.shell, title, note, most, lambda n: self._place(order._replace(points=n))
            )

    def _ask_role(self) -> None:
        def spend(role: Role) -> None:
            spent = before - spend_as(self.build, role).left
            self._turn_to(MINE)
            undo = "undo NUMBER" if self.shell.in_words else "Del"
            message = f"{spent} expertise is spent. {undo} takes back a purchase"
            self._set_message(message, styles.TITLE)

        if not (before := self.shop.left):
            self._set_message("you have no expertise left")
            return
        room = 200 if self.shell.in_words else 44
        items = [
            Item(name.capitalize(), partial(spend, role), clip(", ".join(role.skills), room))
            for name, role in self.book.roles.items()
            if role.path in ("", self.draft.path)
        ]
        house = "The roles are from a house table." * bool(self.book.star("roles"))
        show_dialog(self.shell, f"Spend {before} expertise as", house, *items)

    def _undo_purchase(self, entry: ShopEntry) -> None:
        orders, skill_id = self.draft.orders, entry.order.skill_id
        if places := [at for at, order in enumerate(orders) if order.skill_id == skill_id]:
            del orders[places[-1]]
            refunded = {line.split("\t")[0] for line in drop_refused_orders(self.build)}
            refund = self.build.shop()[0].left - self.shop.left
            also = f", with your purchases of {', '.join(sorted(refunded))}" * bool(refunded)
            self._set_message(f"taken back{also}. {refund} expertise refunded", styles.TITLE)
        else:
            self._set_message(f"there is no purchase of {skill_id} to take back")

    def _show(self, title: str, text: str) -> None:
        self.shell.push(Pager(self.shell, title, text))

    def _show_details(self, entry: ShopEntry) -> None:
        title, about, facts = self._describe(entry)
        self._show(title, f"{about}\n\n{words.facts_page(facts)}")

    def _show_brought(self, entry: ShopEntry) -> None:
        if entry.order.verb == "spell":
            self._set_message("a spell brings nothing else")
        else:
            skill = self.book.skills[entry.order.name]
            self._show(f"What {skill.name} brings", words.brought_page(self.book, skill))

    def _recheck(self) -> None:
        if not self.recheck():
            self._show("Recheck", words.audit_page(self.build))
