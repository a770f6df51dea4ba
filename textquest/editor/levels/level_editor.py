"""A level's editor, as far as it is the same for every game: its forms, and trying it out."""

import math
from abc import abstractmethod
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from textquest.canvas.canvas import Canvas
from textquest.core.game import Setup
from textquest.core.geometry import Rect
from textquest.core.grid import disc
from textquest.editor.levels.bot_attempt import Attempt, Trial
from textquest.editor.levels.level_document import Plan
from textquest.editor.levels.map_form import SheetForm
from textquest.editor.levels.placement import START, Layout
from textquest.editor.levels.playtest import Showing
from textquest.editor.open_document import Work
from textquest.editor.undo_history import Spot
from textquest.play.view import View
from textquest.ui import form_fields
from textquest.ui.background_jobs import ProgressPopup
from textquest.ui.buttons import Button
from textquest.ui.dialog import Dialog
from textquest.ui.forms import Form, FormRow
from textquest.ui.menu import Item
from textquest.ui.shell import Shell

NEARBY = 12
QUESTION = "Can it be won?"
WELCOME = "Arrows move, Enter or the mouse draws, and Tab chooses what. ? explains more."
HELP = """
# The level
P\tIts title and settings, and its {0}s: add, rename, resize or delete one.
[ and ]\tThe {0} before, and the next.
T\tPlay from the cursor. Esc comes back.
B\tLet the bot try it, and watch how it did.
"""


class LevelEditor(Layout):
    grows_upward: bool
    view_class: Callable[[Any], View[Any]]

    def __init__(self, shell: Shell, work: Work[Plan]) -> None:
        super().__init__(shell, work)
        self._trail: tuple[Plan, set[Spot]] | None = None
        self.go_to(next(iter(self.document.find(START)), Spot(0, 0, 0)))
        self.remark = "" if shell.on_pad else WELCOME

    @abstractmethod
    def draw_sheet(self, canvas: Canvas, seen: Rect) -> None: ...

    @abstractmethod
    def level_entries(self) -> Sequence[FormRow]: ...

    @abstractmethod
    def sheet_entries(self) -> Sequence[FormRow]: ...

    @abstractmethod
    def beyond(self, mark: str) -> str:
        """The terrain that a map grows by, from an edge with this on it."""

    @abstractmethod
    def rehearse(self, level: Any, start: Spot | None) -> None:
        """Play it, from its own start unless another is given."""

    @abstractmethod
    def trial(self, level: Any) -> Trial[Any]: ...

    def setup(self, seed: int = 0) -> Setup:
        return Setup(self.craft.game, "./untested", seed)

    def on_uncovered(self) -> None:
        """A setting may have changed the look of the level, and with it the brushes' names."""
        super().on_uncovered()
        alike = (brush for brush in self.brushes() if brush.value == self.brush.value)
        self.brush = next(alike, self.brush)

    def help(self) -> str:
        return super().help() + HELP.format(self.craft.sheet_noun)

    def draw_map(self, canvas: Canvas, seen: Rect) -> None:
        self.draw_sheet(canvas, seen)
        if self._trail and self._trail[0] is self.document:
            for spot in self._trail[1]:
                if spot.sheet == self.sheet:
                    self.draw_dot(canvas, seen, spot.cell)

    def commands(self) -> Sequence[Button]:
        return [
            Button("P", "Level", self.open_level_form),
            Button("T", "Test", partial(self.play_test, from_cursor=True)),
            Button("B", QUESTION, self.ask_the_bot),
        ]

    def menu(self) -> Sequence[FormRow]:
        return [
            FormRow("Play from the start", self.play_test, note="As a player would."),
            FormRow(
                f"This {self.craft.sheet_noun}…", self.open_sheet_form, note="Its name and size."
            ),
            self._adding(),
        ]

    def set_key(self, key: str, value: object) -> None:
        self.change(self.document.with_key(key, value), (self.shell.stack[-1], key))

    def set_sheet_key(self, key: str, value: object) -> None:
        plan = self.document.with_sheet(self.sheet, self.page.with_key(key, value))
        self.change(plan, (self.shell.stack[-1], key))

    def open_level_form(self) -> None:
        retitle = partial(self.set_key, "title")

        def entries() -> list[FormRow]:
            title, noun = self.craft.name_of(self.document), self.craft.sheet_noun.capitalize()
            return [
                form_fields.text(
                    self.shell, "Title", title, retitle, note="Its name in Your levels."
                ),
                *self.level_entries(),
                *(
                    FormRow(
                        f"{noun} {at + 1}…",
                        partial(self._open_sheet, at),
                        name,
                        "Its name and size.",
                    )
                    for at, name in enumerate(self.sheets())
                ),
                self._adding(),
            ]

        self.shell.push(Form(self.shell, "Level", entries, width=62))

    def open_sheet_form(self) -> None:
        self.shell.push(SheetForm(self))

    def play_test(self, from_cursor: bool = False) -> None:
        if self.is_playable():
            self.rehearse(self._level(), self._open_spot() if from_cursor else None)

    def _open_spot(self) -> Spot | None:
        """The nearest to the cursor, which is often on a wall that has just been drawn."""
        (x, y), page = self.cursor, self.page
        for dx, dy in disc(NEARBY):
            if (mark := page.at(x + dx, y + dy)) and mark not in self.solid:
                return Spot(self.sheet, x + dx, y + dy)
        self.shell.notify("There is no room near the cursor, so this is from the start.")
        return None

    def ask_the_bot(self) -> None:
        if self.is_playable():
            trial = self.trial(self._level())
            cells = sum(math.prod(sheet.size) for sheet in self.document.sheets)
            self.shell.push(
                ProgressPopup(self.shell, QUESTION, trial.run, self._give_verdict, cells)
            )

    def _level(self) -> Any:
        return self.craft.load(self.craft.source_of(self.document))

    def _give_verdict(self, attempt: Attempt[Any]) -> None:
        self._trail = self.document, set(attempt.trail)
        watch = Item(
            "Watch its run", lambda: self.shell.push(Showing(self.shell, self.view_class, attempt))
        )
        visit = Item("Go to where it stopped", partial(self.go_to, attempt.trail[-1]))
        answers = [watch, *[visit] * (attempt.status != "won"), Item("Back to the editor")]
        self.shell.push(Dialog(self.shell, QUESTION, attempt.verdict(), *answers))

    def _open_sheet(self, number: int) -> None:
        self.go_to(Spot(number, *self.cursor))
        self.open_sheet_form()

    def _adding(self) -> FormRow:
        noun = self.craft.sheet_noun
        return FormRow(f"Add a {noun}", self._add_sheet, note=f"A level may have several {noun}s.")

    def _add_sheet(self) -> None:
        plan, craft = self.document, self.craft
        if len(plan.sheets) >= craft.most_sheets:
            self.shell.notify(f"The limit is {craft.most_sheets} {craft.sheet_noun}s.")
            return
        sheet = craft.blank_sheet(f"{craft.sheet_noun.capitalize()} {len(plan.sheets) + 1}")
        self.change(plan._replace(sheets=(*plan.sheets, sheet)))
        self.go_to(Spot(len(plan.sheets), sheet.size[0] // 2, sheet.size[1] // 2))
        self.close_boxes()
        self.remark = (
            f"[ and ], or the arrows at the top, go from {craft.sheet_noun} to {craft.sheet_noun}."
        )
