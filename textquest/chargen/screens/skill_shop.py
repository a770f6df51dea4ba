"""Step 10: the skill shop."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from textquest.canvas.canvas import Canvas
from textquest.canvas.text_width import clip
from textquest.chargen.rules.npc import spend_as
from textquest.chargen.rules.rule_book import Lesson, Role, Skill, mark
from textquest.chargen.rules.skill_shop import Known, Order
from textquest.chargen.screens import skill_descriptions as words
from textquest.chargen.screens.base_screen import Span, ask_number, choose, label_source
from textquest.chargen.screens.step_page import Page
from textquest.core.errors import IllegalAction
from textquest.core.geometry import Rect
from textquest.core.text import sentence
from textquest.input.events import Input
from textquest.ui import styles
from textquest.ui.buttons import Button, draw_buttons
from textquest.ui.decorations import draw_panel
from textquest.ui.forms import FormRow
from textquest.ui.list_picker import ListPicker, ListRow
from textquest.ui.menu import Item
from textquest.ui.menu_input import menu_action
from textquest.ui.pager import Pager
from textquest.ui.panels import below, draw_wrapped, split_columns
from textquest.ui.prompts import Prompt

LISTS = {"Combat": "combat", "Other": "other", "Languages": "language"}
SPELLS, MINE = "Spells", "Mine"
KIND_LENGTH = 24
NAME_WIDTH = 23
TERM_WIDTH = 9


class Ware(NamedTuple):
    order: Order  # What Enter would do.
    row: ListRow
    source: str


class SkillShop(Page):
    step, tab, title, topic = 10, "Skills", "Skills", "shop"
    takes_all_keys = True  # Here ? is for details, and F1 alone is for help.

    def open(self) -> None:
        self._lists = [*LISTS, *[SPELLS] * bool(self.draft.path), MINE]
        self._list = self._lists[0]
        self._news, self._good = "", True
        self.picker = ListPicker(lambda: [ware.row for ware in self._wares])
        self.wizard.recheck()
        self.refresh()

    def lines(self) -> list[FormRow]:
        return []

    def refresh(self) -> None:
        self.shop = self.build.shop()[0]
        self._wares = self._stock()

    def help(self) -> str:
        return self.texts("help", "shop")

    def auto(self) -> Callable[[], None]:
        return self._ask_role

    def leftover(self) -> str:
        left = self.build.shop()[0].left
        return f"You have {left} expertise left." if left else ""

    def buttons(self) -> list[Button]:
        raising = self._wares and self._ware.order.verb == "raise"
        return [
            Button("Enter", "raise" if raising else "buy  ", self.picker.choose),
            Button("P", "partial", self._on_ware(self._ask_partial)),
            Button("Del", "undo", self._on_ware(self._take_back)),
            *(button for button in self.wizard.steering() if button.key != "X"),
        ]

    def more_buttons(self) -> list[Button]:
        return [
            Button("S", "my skills", lambda: self._show("My skills", words.my_skills(self.shop))),
            Button("?", "details", self._on_ware(self._show_details)),
            Button("M", "brings", self._on_ware(self._show_brought)),
            Button("O", "all links", lambda: self._show("Links", words.all_links(self.book))),
            Button("A", "auto", self._ask_role),
            Button("F", "recheck", self._recheck),
            Button("X", "abandon", self.wizard.abandon),
        ]

    def handle_other(self, event: Input) -> None:
        before = self.picker.index
        if (action := menu_action(event)) in ("left", "right"):
            at = self._lists.index(self._list) + (1 if action == "right" else -1)
            self._turn_to(self._lists[at % len(self._lists)])
        else:
            self.picker.handle(event)
        if action != "confirm" and self.picker.index != before:
            self._news = ""

    def draw(self, canvas: Canvas, room: Rect) -> None:
        spots = self.wizard.hotspots
        tabs = [
            Button("", n, partial(self._turn_to, n), highlighted=n == self._list)
            for n in self._lists
        ]
        tabs = [Button(self.wizard.arrows("←→"), "lists"), *tabs]
        draw_buttons(canvas, room.y, tabs, spots, raised=True)
        keyed = self.wizard.on_top and not self.shell.on_pad
        draw_buttons(canvas, room.bottom - 1, self.more_buttons() * keyed, spots)
        left, right = split_columns(room.inset(0, 1), room.width // 2 + 2)
        inside = draw_panel(
            canvas, left, f"{self.shop.left} of {self.shop.expertise} expertise left"
        )
        self.picker.draw(canvas, below(inside, 2), self.wizard.on_top)
        canvas.text(inside.right - 12, inside.y, "Level  Cost", styles.MUTED)
        if not self._wares:
            draw_wrapped(canvas, draw_panel(canvas, right), "Nothing here.", styles.MUTED)
            return
        title, about, facts = self._described(self._ware)
        page = draw_panel(canvas, right, title)
        label_source(canvas, right, [self._ware.source, self.book.sources["starting_levels"]])
        rest = draw_wrapped(
            canvas, page._replace(height=page.height - 4), about, styles.TEXT, gap=1
        )
        for term, meaning in facts:
            if rest.height > 0:
                canvas.text(rest.x, rest.y, term, styles.MUTED)
                beside = draw_wrapped(
                    canvas, split_columns(rest, TERM_WIDTH)[1], meaning, styles.VALUE
                )
                rest = below(rest, beside.y - rest.y)
        style = styles.MUTED if not self._news else styles.TITLE if self._good else styles.ALARM
        draw_wrapped(
            canvas, below(page, page.height - 4), self._news or self.texts("steps", "shop"), style
        )

    @property
    def _ware(self) -> Ware:
        return self._wares[self.picker.index]

    def _on_ware(self, deed: Callable[[Ware], None]) -> Callable[[], None]:
        return lambda: deed(self._ware) if self._wares else None

    def _turn_to(self, name: str) -> None:
        self._list, self.picker.index, self._news = name, 0, ""

    def _stock(self) -> list[Ware]:
        shop, known = self.shop, self.shop.skills
        if self._list == MINE:
            return [*map(self._raising, known), *(self._spell(s.name) for s in sorted(shop.spells))]
        if self._list == SPELLS:
            spells = [s for s in self.book.spells.values() if self.draft.path in s.paths]
            return [self._spell(s.name) for s in sorted(spells, key=lambda s: (s.mel, s.name))]
        wares = []
        for name, skill in sorted(self.book.skills.items(), key=lambda item: item[0].casefold()):
            if skill.group == LISTS[self._list]:
                held = [one for one in known if one.skill.name == name]
                wares += [self._buying(skill)] if skill.tongues or not held else []
                wares += map(self._raising, held)
        return wares

    def _buying(self, skill: Skill) -> Ware:
        label = skill.name + mark(skill.source)
        row = ListRow(
            label, partial(self._buy, skill), str(skill.price), skill.price > self.shop.left
        )
        return Ware(Order("buy", skill.name), row, skill.source)

    def _raising(self, known: Known) -> Ware:
        order, star = Order("raise", *known.lesson), mark(known.skill.source)
        under_its_skill = known.skill.tongues and self._list != MINE
        name = clip(str(known.lesson).replace(" Language:", ":"), NAME_WIDTH)
        label = f"  {known.kind}" if under_its_skill else name + star
        value = f"{known.level}/{known.maximum}{known.next_cost or 'max':>6}"
        return Ware(order, ListRow(label, partial(self._place, order), value), known.skill.source)

    def _spell(self, name: str) -> Ware:
        spell, order = self.book.spells[name], Order("spell", name)
        known = spell in self.shop.spells
        value = "known" if known else f"MEL {spell.mel}{spell.cost:>6}"
        faded = not known and bool(self.shop.refusal(order))
        row = ListRow(name + mark(spell.source), partial(self._place, order), value, faded)
        return Ware(order, row, spell.source)

    def _described(self, ware: Ware) -> tuple[str, str, words.Facts]:
        order = ware.order
        if order.verb == "spell":
            spell = self.book.spells[order.name]
            about, facts = spell.about, words.spell_facts(spell)
        else:
            about = self.book.skills[order.name].about
            facts = words.skill_facts(self.shop, order.lesson)
        return str(order.lesson), about, [*facts, words.origin(ware.source)]

    def _tell(self, news: str, good: bool = False) -> None:
        self._news, self._good = sentence(news), good

    def _buy(self, skill: Skill) -> None:
        def named(kind: str) -> None:
            self._place(Order("buy", skill.name, kind))

        def typed(kind: str) -> None:
            if reason := self.shop.refusal(Order("buy", skill.name, kind)):
                raise IllegalAction(reason)
            named(kind)

        if skill.price > self.shop.left:
            self._tell(f"that takes {skill.price} expertise, and you have {self.shop.left}")
        elif options := skill.tongues or skill.kinds:
            what, table = ("tongue", "languages") if skill.tongues else ("kind", "weapons")
            new = [one for one in options if not self.shop.find(Lesson(skill.name, one))]
            ask = Prompt(self.shell, skill.name, "", typed, KIND_LENGTH, f"Name the {what}.")
            choose(
                self.shell,
                skill.name,
                f"Which {what}?" + " These are from a house table." * bool(self.star(table)),
                *[Item("No particular kind", partial(named, ""))] * (not skill.tongues),
                *(Item(one, partial(named, one)) for one in new),
                Item(f"Another {what}…", partial(self.shell.push, ask)),
            )
        else:
            named("")

    def _place(self, order: Order) -> None:
        if reason := self.shop.refusal(order):
            self._tell(reason)
            return
        before = {known.lesson: known.level for known in self.shop.skills}
        self.draft.orders.append(order)
        self.refresh()
        changed = [k for k in self.shop.skills if before.get(k.lesson) != k.level]
        if gains := ", ".join(f"{known.lesson} at level {known.level}" for known in changed):
            self._tell(f"you have {gains}", good=True)
        elif order.verb == "spell":
            self._tell(f"you learn {order.name}", good=True)
        else:
            self._tell(f"{order.points} expertise is put toward the next level", good=True)
        for at, ware in enumerate(self._wares):
            if ware.order.lesson == order.lesson:
                self.picker.index = at

    def _ask_partial(self, ware: Ware) -> None:
        order = ware.order._replace(verb="partial", points=1)
        if ware.order.verb != "raise":
            self._tell("partial expertise is for a skill that you already have")
        elif reason := self.shop.refusal(order):
            self._tell(reason)
        elif (known := self.shop.find(order.lesson)) and known.next_cost:
            most = min(known.next_cost - 1, self.shop.left)
            note = f"It counts toward level {known.level + 1}, which needs {known.next_cost} more."
            ask_number(
                self.shell,
                f"Partial expertise in {known.lesson}",
                note,
                Span(1, most),
                most,
                lambda points: self._place(order._replace(points=points)),
            )

    def _ask_role(self) -> None:
        def spend(role: Role) -> None:
            left = spend_as(self.build, role).left
            self._turn_to(MINE)
            self._tell(f"{before - left} expertise is spent. Del takes back a purchase", good=True)

        if not (before := self.shop.left):
            self._tell("you have no expertise left")
            return
        items = [
            Item(name.capitalize(), partial(spend, role), clip(", ".join(role.skills), 44))
            for name, role in self.book.roles.items()
            if role.path in ("", self.draft.path)
        ]
        house = "The roles are from a house table." * bool(self.star("roles"))
        choose(self.shell, f"Spend {before} expertise as", house, *items)

    def _take_back(self, ware: Ware) -> None:
        orders, lesson = self.draft.orders, ware.order.lesson
        if places := [at for at, order in enumerate(orders) if order.lesson == lesson]:
            del orders[places[-1]]
            struck = {line.split("\t")[0] for line in self.build.recheck()}
            refund = self.build.shop()[0].left - self.shop.left
            also = f", with your purchases of {', '.join(sorted(struck))}" * bool(struck)
            self._tell(f"taken back{also}. {refund} expertise refunded", good=True)
        else:
            self._tell(f"you have spent nothing on {lesson}")

    def _show(self, title: str, text: str) -> None:
        self.shell.push(Pager(self.shell, title, text))

    def _show_details(self, ware: Ware) -> None:
        title, about, facts = self._described(ware)
        self._show(title, f"{about}\n\n{words.page_of(facts)}")

    def _show_brought(self, ware: Ware) -> None:
        if ware.order.verb == "spell":
            self._tell("a spell brings nothing else")
        else:
            skill = self.book.skills[ware.order.name]
            self._show(f"What {skill.name} brings", words.what_it_brings(self.book, skill))

    def _recheck(self) -> None:
        if not self.wizard.recheck():
            self._show("Recheck", words.audit(self.build))
