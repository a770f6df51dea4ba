"""The base class of the pages that make or change a character, each with a form and a preview."""

from abc import abstractmethod
from collections.abc import Callable, Sequence
from functools import partial
from typing import Generic, NamedTuple, TypeVar

from textquest.canvas.canvas import Canvas
from textquest.canvas.text_width import clip, width, wrap
from textquest.chargen.rules.point_pool import PointPool
from textquest.chargen.rules.skill_shop import Buyer, drop_refused_orders
from textquest.chargen.screens.active_tables import ActiveTables
from textquest.chargen.screens.base_screen import GeneratorScreen, draw_house_label
from textquest.chargen.screens.character_preview import PREVIEW_WIDTH
from textquest.chargen.screens.number_prompt import NumberRange
from textquest.chargen.screens.skill_descriptions import refunds_page
from textquest.core import limits
from textquest.core.geometry import Rect
from textquest.input.events import Input, Key
from textquest.ui import styles
from textquest.ui.buttons import Button
from textquest.ui.decorations import draw_panel
from textquest.ui.dialog import show_dialog
from textquest.ui.forms import Columns, FormRow, FormTable
from textquest.ui.menu import Item, cycled
from textquest.ui.menu_input import is_enter, key_name
from textquest.ui.outline import Outline, aside
from textquest.ui.pager import Pager
from textquest.ui.panels import below, draw_wrapped, split_columns
from textquest.ui.prompts import Prompt
from textquest.ui.text_field import TextField

T = TypeVar("T")
B = TypeVar("B", bound=Buyer)
Setter = Callable[[T], object]
NOTE_ROWS = 2
NOTES_LENGTH = 2_000
NUMERALS = "0123456789="
AUTO_ADVICE = "Type auto to have the rest spent for you."
NOTHING_TO_SHARE = "There is nothing to share out in this step."


class ReferenceTable(NamedTuple):
    """A table of rules to show under a page's form."""

    heading: str
    rows: Sequence[str]
    selected: int  # This row applies to this character.

    def draw(self, canvas: Canvas, area: Rect) -> None:
        if isinstance(canvas, Outline):
            canvas.say(self.heading, *self.rows)
        elif len(self.rows) < area.height:
            canvas.text(area.x + 2, area.y, self.heading, styles.MUTED)
            for at, row in enumerate(self.rows):
                marker, style = ("•", styles.TITLE) if at == self.selected else (" ", styles.TEXT)
                canvas.text(area.x, area.y + 1 + at, clip(f"{marker} {row}", area.width), style)


class PageHost(GeneratorScreen, Generic[B]):
    """The parts of a screen of pages that its pages use."""

    tables: ActiveTables
    build: B
    steps: int

    @abstractmethod
    def step_heading(self) -> str: ...

    @abstractmethod
    def draw_preview(self, canvas: Canvas, panel: Rect) -> None: ...

    @abstractmethod
    def store_draft(self) -> None: ...

    @abstractmethod
    def navigation_buttons(self) -> list[Button]: ...

    @abstractmethod
    def go_forward(self) -> None: ...

    @abstractmethod
    def abandon(self) -> None: ...

    @abstractmethod
    def save(self) -> None: ...


class FormPage(Generic[B]):
    step: int
    tab: str
    title: str
    topic: str  # This is the key of the page's explanation in the texts.
    tables: tuple[str, ...] = ()
    columns = Columns(20, 4)
    first_row = 0  # This row is selected first. With -1, Enter leads straight to the next step.
    takes_all_keys = False

    def __init__(self, wizard: PageHost[B]) -> None:
        self.wizard, self.shell, self.texts = wizard, wizard.shell, wizard.tables.texts
        self.build, self.book = wizard.build, wizard.build.book

    def step_rows(self) -> list[FormRow]:
        return []

    def heading(self) -> FormRow | None:
        return None

    def reference_table(self) -> ReferenceTable | None:
        return None

    def pool(self) -> PointPool | None:
        return None

    def auto_spend(self) -> Callable[[], object] | None:
        """Return a function that spends the page's remaining points, if it has a pool."""
        return pool.fill if (pool := self.pool()) else None

    def active_text(self) -> TextField | None:
        return None

    def status(self) -> str:
        return ""

    def blocking_problem(self) -> str:
        """Return the reason why the user can't go to the next page yet, or ""."""
        return ""

    def leftover_warning(self) -> str:
        """Return a warning of unspent points to show before the next page, or ""."""
        return ""

    def page_buttons(self) -> list[Button]:
        return []

    def holds_back(self) -> bool:
        """Ask any question of the page's own before the next page, and return whether it did."""
        return False

    def sources(self) -> list[str]:
        return [self.book.sources[table] for table in self.tables]

    def help(self) -> str:
        return self.texts("help", "keys")

    def open(self) -> None:
        self.refresh()
        self.form = FormTable(lambda: self.rows, self.columns)
        self.form.index = self.first_row % len(self.rows)

    def refresh(self) -> None:
        self.rows = [*self.step_rows(), self.last_row()]

    def last_row(self) -> FormRow:
        return FormRow("Next step", self.wizard.go_forward)

    def buttons(self) -> list[Button]:
        row, auto = self.form.selected, self.auto_spend()
        change = Button(self.wizard.arrows("←→"), "change")
        enter = Button("Enter", "type" if row.typed else "choose", self.form.choose)
        return [
            *([change] if row.adjust else [enter] if row.choose else []),
            *self.page_buttons(),
            *([Button("A", "auto", auto)] if auto else []),
            *self.wizard.navigation_buttons(),
        ]

    def extra_buttons(self) -> list[Button]:
        return []

    def handle_other(self, event: Input) -> None:
        if is_enter(event) and not self.form.selected.choose:
            self.wizard.go_forward()
        elif key_name(event) == "a":  # In menus A means Left, which would alter a choice.
            self.shell.notify(NOTHING_TO_SHARE)
        else:
            self.form.handle(event)

    def draw(self, canvas: Canvas, room: Rect) -> None:
        left, right = split_columns(room, room.width - PREVIEW_WIDTH)
        with aside(canvas):
            self.wizard.draw_preview(canvas, right)
        inside = draw_panel(canvas, left, self.wizard.step_heading())
        draw_house_label(canvas, left, self.sources())
        if isinstance(canvas, Outline) and self.auto_spend():
            canvas.say(AUTO_ADVICE)
        rest = draw_wrapped(canvas, inside, self.texts("steps", self.topic), styles.TEXT)
        status, heading = self.status(), self.heading()
        needed = len(self.rows) + bool(heading) + NOTE_ROWS + 1
        spare = bool(status) and rest.height > needed + 1
        canvas.text(rest.right - width(status), rest.y + spare, status, styles.TITLE)
        rest = below(rest, 1 + spare)
        if heading:
            self.form.draw_heading(canvas, rest, heading)
            rest = below(rest, 1)
        self.body = rest._replace(height=max(rest.height - NOTE_ROWS, 1))
        self.form.draw(canvas, self.body, self.wizard.on_top)
        if chart := self.reference_table():
            with aside(canvas):
                chart.draw(canvas, below(self.body, len(self.rows) + 1))
        note = "" if self.shell.in_words else self.form.selected.note
        fits = max(rest.height - len(self.rows) - 1, NOTE_ROWS)
        rows = min(len(wrap(note, inside.width)), fits)
        draw_wrapped(canvas, below(inside, inside.height - rows), note, styles.MUTED)

    def recheck(self) -> bool:
        """Refund the purchases that are now refused, show them, and return whether any were."""
        if refunded := drop_refused_orders(self.build):
            self.shell.push(Pager(self.shell, "Recheck", refunds_page(refunded)))
        return bool(refunded)

    def then_step_down(self, put: Setter[T]) -> Callable[[T], None]:
        """Wrap `put` so that it also selects the next row. Enter then leads through a step."""

        def put_and_step(value: T) -> None:
            put(value)
            self.build.fit_choices()  # The choice may have added the next row.
            self.refresh()
            self.form.move(1)

        return put_and_step

    def type_number(self, event: Input) -> bool:
        """If the event is a digit or =, type it in the selected row's prompt, and return True."""
        if not (isinstance(event, Key) and event.text in NUMERALS):
            return False
        self.form.choose()
        self.shell.stack[-1].handle(event)
        return True

    def number_row(
        self, label: str, value: int, bounds: NumberRange, put: Setter[int], note: str
    ) -> FormRow:
        title, put_and_step = label.split("  ")[0], self.then_step_down(put)
        ask = partial(bounds.ask, self.shell, title, "", value, put_and_step)
        return FormRow(label, ask, bounds.shown(value), note, typed=self.type_number)

    def text_row(
        self, label: str, value: str, put: Setter[str], note: str, length: int = limits.NAME_LENGTH
    ) -> FormRow:
        def ask() -> None:
            self.shell.push(
                Prompt(self.shell, label, value, self.then_step_down(put), length, note)
            )

        return FormRow(label, ask, value or "-", note, typed=self.type_number)

    def share_row(
        self, label: str, key: str, result: str, note: str, base: int = 0, halves: bool = False
    ) -> FormRow:
        """Return a form row for one share of the page's pool, shown with `base` added."""
        pool = self.pool()
        assert pool
        value, most = base + pool.shares[key], pool.max_share(key)
        bounds = NumberRange(base + pool.least, base + most, halves)
        why = "The pool has no more: take some from another line." * (most < pool.most[key])
        put: Callable[[int], None] = self.then_step_down(lambda typed: pool.put(key, typed - base))
        ask = partial(bounds.ask, self.shell, label.split("  ")[0], why, value, put)

        def adjust(step: int) -> None:
            pool.put(key, pool.shares[key] + step)

        shown = bounds.shown(value)
        return FormRow(label, ask, shown, note, adjust, self.type_number, result=result)

    def option_row(
        self, label: str, value: str, options: Sequence[str], put: Setter[str], note: str
    ) -> FormRow:
        at = options.index(value)
        items = [Item(option, partial(self.then_step_down(put), option)) for option in options]
        ask = partial(show_dialog, self.shell, label or "Choose", "", *items, first=at)
        return FormRow(label, ask, value, note, lambda n: put(cycled(options, value, n)))
