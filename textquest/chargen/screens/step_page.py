"""The base class of the wizard's pages, each with an explanation, a form and a preview."""

from abc import abstractmethod
from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple, TypeVar

from textquest.canvas.canvas import Canvas
from textquest.canvas.text_width import clip, width, wrap
from textquest.chargen.rules.character_build import CharacterBuild
from textquest.chargen.rules.draft import DICE
from textquest.chargen.rules.point_pool import PointPool
from textquest.chargen.screens.active_tables import ActiveTables
from textquest.chargen.screens.base_screen import GeneratorScreen, draw_house_label
from textquest.chargen.screens.character_preview import PREVIEW_WIDTH, draw_preview
from textquest.chargen.screens.number_prompt import NumberRange
from textquest.chargen.screens.skill_descriptions import refunds_page
from textquest.core.geometry import Rect
from textquest.input.events import Input, Key
from textquest.ui import styles
from textquest.ui.buttons import Button
from textquest.ui.decorations import draw_panel
from textquest.ui.dialog import show_dialog
from textquest.ui.forms import Columns, FormRow, FormTable
from textquest.ui.menu import Item
from textquest.ui.menu_input import is_enter, key_name
from textquest.ui.pager import Pager
from textquest.ui.panels import below, draw_wrapped, split_columns
from textquest.ui.text_field import TextField

T = TypeVar("T")
Setter = Callable[[T], object]
NOTE_ROWS = 2
STEPS = 11
NUMERALS = "0123456789="
NOTHING_TO_SHARE = "There is nothing to share out in this step."


class ReferenceTable(NamedTuple):
    """A table of rules to show under a page's form."""

    heading: str
    rows: Sequence[str]
    selected: int  # This row applies to this character.

    def draw(self, canvas: Canvas, area: Rect) -> None:
        if len(self.rows) < area.height:
            canvas.text(area.x + 2, area.y, self.heading, styles.MUTED)
            for at, row in enumerate(self.rows):
                marker, style = ("•", styles.TITLE) if at == self.selected else (" ", styles.TEXT)
                canvas.text(area.x, area.y + 1 + at, clip(f"{marker} {row}", area.width), style)


class PageHost(GeneratorScreen):
    """The parts of the wizard that its pages use."""

    tables: ActiveTables
    build: CharacterBuild
    furthest_step: int

    @abstractmethod
    def navigation_buttons(self) -> list[Button]: ...

    @abstractmethod
    def go_forward(self) -> None: ...

    @abstractmethod
    def abandon(self) -> None: ...

    @abstractmethod
    def save(self) -> None: ...


class StepPage:
    step: int
    tab: str
    title: str
    topic: str  # This is the key of the page's explanation in the texts.
    tables: tuple[str, ...] = ()
    dice: tuple[str, ...] = ()  # The R key rolls these again.
    columns = Columns(20, 4)
    first_row = 0  # This row is selected first. With -1, Enter leads straight to the next step.
    takes_all_keys = False

    def __init__(self, wizard: PageHost) -> None:
        self.wizard, self.shell, self.texts = wizard, wizard.shell, wizard.tables.texts
        self.build = wizard.build
        self.book, self.draft = wizard.build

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
            *([Button("R", "roll", self.roll)] if self.dice else []),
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

    def roll(self) -> None:
        self.draft.roll(*self.dice)

    def draw(self, canvas: Canvas, room: Rect) -> None:
        left, right = split_columns(room, room.width - PREVIEW_WIDTH)
        draw_preview(canvas, right, self.build, self.wizard.furthest_step)
        inside = draw_panel(canvas, left, f"Step {self.step} of {STEPS}: {self.title}")
        draw_house_label(canvas, left, self.sources())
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
            chart.draw(canvas, below(self.body, len(self.rows) + 1))
        note = self.form.selected.note
        fits = max(rest.height - len(self.rows) - 1, NOTE_ROWS)
        rows = min(len(wrap(note, inside.width)), fits)
        draw_wrapped(canvas, below(inside, inside.height - rows), note, styles.MUTED)

    def recheck(self) -> bool:
        """Refund the purchases that are now refused, show them, and return whether any were."""
        if refunded := self.build.recheck():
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

    def die_row(self, label: str, die: str, result: str = "", note: str = "") -> FormRow:
        dice, put = DICE[die], partial(self.draft.dice.__setitem__, die)
        title = f"{label.split('  ')[0]}: your own {dice}"
        bounds, roll = NumberRange(dice.number, dice.highest), self.draft.dice[die]
        ask = partial(bounds.ask, self.shell, title, "", roll, self.then_step_down(put))
        note = note or f"Rolled on {dice}. Press Enter to type your own roll."
        return FormRow(label, ask, str(roll), note, typed=self.type_number, result=result)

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
        return FormRow(label, ask, value, note, lambda n: put(options[(at + n) % len(options)]))
