"""The wizard that leads through making a character, and keeps a draft until it is saved."""

import time
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from textquest.canvas.canvas import Canvas
from textquest.chargen.character_files import dump_character, read_sheet
from textquest.chargen.draft_format import WizardState, dump_draft
from textquest.chargen.own_files import GAME
from textquest.chargen.roster import USER_CHARACTERS
from textquest.chargen.rules.character import finish_character
from textquest.chargen.rules.character_build import CharacterBuild
from textquest.chargen.screens import development_steps, final_steps, origin_steps
from textquest.chargen.screens.active_tables import ActiveTables
from textquest.chargen.screens.character_actions import CharacterActions
from textquest.chargen.screens.skill_shop import SkillShopPage
from textquest.chargen.screens.step_page import NOTHING_TO_SHARE, STEPS, PageHost, StepPage
from textquest.core.geometry import Rect, clamp
from textquest.editor.leave_with_draft import leave_with_draft
from textquest.input.events import Input
from textquest.store import drafts
from textquest.ui.buttons import Button, draw_buttons
from textquest.ui.dialog import show_dialog
from textquest.ui.menu import Item
from textquest.ui.overwrite_prompt import NamedFile, save_or_ask_to_replace
from textquest.ui.panels import below
from textquest.ui.prompts import TextAreaPrompt
from textquest.ui.shell import Shell
from textquest.ui.text_field import TextField

PAGES: tuple[type[StepPage], ...] = (
    origin_steps.RacePage,
    origin_steps.NativeScoresPage,
    origin_steps.MultipliersPage,
    origin_steps.StationPage,
    development_steps.IncreasesPage,
    development_steps.MagicPage,
    development_steps.PointsPage,
    development_steps.EventsPage,
    final_steps.BonusesPage,
    final_steps.FactorsPage,
    final_steps.CommonKnowledgePage,
    SkillShopPage,
    final_steps.SavePage,
)


class Wizard(PageHost):
    autosaves = True

    def __init__(
        self, shell: Shell, tables: ActiveTables, state: WizardState, path: Path | None
    ) -> None:
        """Make a wizard, with its draft's `path` if stored. Push it, and then call `begin`."""
        super().__init__(shell)
        self.tables = tables
        self.build = CharacterBuild(tables.book, state.draft)
        self._draft_file = drafts.DraftFile(shell.folder, path)
        self._pages = [page(self) for page in PAGES]
        self._at = clamp(state.page, 0, len(PAGES) - 1)
        self._reached = clamp(state.reached, self._at, len(PAGES) - 1)
        self._untouched = None if path else dump_draft(state)  # This state needs no draft.
        self._stored = dump_draft(state) if path else None
        self._done = False

    @property
    def page(self) -> StepPage:
        return self._pages[self._at]

    def begin(self) -> None:
        self._turn_to(self._at)

    def help(self) -> str:
        return f"{self.page.help()}\n\n{self.tables.texts('help', 'sources')}\n"

    def navigation_buttons(self) -> list[Button]:
        return [
            *[Button("B", "back", partial(self._turn_to, self._at - 1))] * (self._at > 0),
            *[Button("N", "next", self.go_forward)] * (self.page.step < STEPS),
            Button("X", "abandon", self.abandon),
            *self.exit_buttons("leave"),
        ]

    def buttons(self) -> Sequence[Button]:
        return self.page.buttons()

    def extra_buttons(self) -> Sequence[Button]:
        return self.page.extra_buttons()

    def active_text(self) -> TextField | None:
        return self.page.active_text()

    def handle(self, event: Input) -> None:
        self._refresh()  # A box over this screen may have changed the draft since the last frame.
        super().handle(event)

    def handle_other(self, event: Input) -> None:
        self.page.handle_other(event)

    def draw_body(self, canvas: Canvas, room: Rect) -> None:
        self._refresh()
        tabs = []
        for step in range(1, STEPS + 1):
            first = next(at for at, page in enumerate(PAGES) if page.step == step)
            here = step == self.page.step
            label = f"{step} {self.page.tab}" if here else str(step)
            press = partial(self._turn_to, first) if first <= self._reached else None
            tabs.append(Button("", label, press, bool(press), here))
        draw_buttons(canvas, room.y, tabs, self.hotspots, raised=True)
        self.page.draw(canvas, below(room, 1))

    def leave(self) -> None:
        self._refresh()
        message = "Your character is kept as a draft." * bool(self._reached)
        leave_with_draft(self.shell, self._draft_writer(), partial(self.shell.leave, self), message)

    def autosave(self) -> None:
        if isinstance(notes := self.shell.stack[-1], TextAreaPrompt):
            notes.close()  # This passes the prompt's text to the draft, and leaves the prompt open.
        self.close()

    def close(self) -> None:
        self._refresh()
        self.shell.writer.submit(self._draft_writer())

    def go_forward(self) -> None:
        page, onward = self.page, partial(self._turn_to, self._at + 1)
        sharing = [Item("Spend the rest for me", auto)] if (auto := page.auto_spend()) else []
        if problem := page.blocking_problem():
            show_dialog(self.shell, page.title, problem, *sharing, Item("Back to it"))
        elif leftover := page.leftover_warning():
            noting = Item("Go on, and note it on the sheet", onward)
            show_dialog(self.shell, page.title, leftover, *sharing, noting, Item("Keep spending"))
        else:
            onward()

    def abandon(self) -> None:
        def throw_away() -> None:
            self.shell.writer.submit(self._finish)
            self.shell.pop()

        text = "Throw this character away? Esc would leave and keep it as a draft."
        show_dialog(self.shell, "Abandon", text, Item("Keep going"), Item("Abandon it", throw_away))

    def save(self) -> None:
        saves, character = self.shell.folder, finish_character(self.build)
        name = character.name

        def saved(path: Path) -> None:
            self.shell.writer.submit(self._finish)
            self.shell.pop()
            CharacterActions(self.shell, path).view()
            self.shell.notify(f"Saved as {path.name}.")

        def ask(path: Path, overwrite: Callable[[], None] | None) -> None:
            both = Item("Keep both", lambda: save_as(USER_CHARACTERS.unused_path_for(saves, name)))
            answers = both, *[Item("Overwrite it", overwrite)] * bool(overwrite), Item("Cancel")
            text = f"There is already a character in {path.name}."
            show_dialog(self.shell, "That name is taken", text, *answers)

        def save_as(path: Path) -> None:
            file = NamedFile(path, lambda _: dump_character(character), read_sheet)
            save_or_ask_to_replace(self.shell, file, partial(saved, path), partial(ask, path))

        save_as(USER_CHARACTERS.path_for(saves, name))

    def _refresh(self) -> None:
        self.build.fit_choices()
        self.page.refresh()

    def _turn_to(self, to: int) -> None:
        """Open page `to`, or the first earlier page that a change has left unfinished."""
        if self.shell.toast == NOTHING_TO_SHARE:
            self.shell.toast_ticks = 0
        self.build.fit_choices()
        self._at = next((at for at in range(to) if self._pages[at].blocking_problem()), to)
        if self._at != to:
            self.shell.notify(self.page.blocking_problem())
        self._reached = max(self._reached, self._at)
        self.furthest_step = PAGES[self._reached].step
        self.takes_all_keys = self.page.takes_all_keys
        self.page.open()
        self.shell.writer.submit(self._draft_writer())

    def _draft_writer(self) -> Callable[[], None]:
        """Return a function that stores the character, as it is now, in the draft's file."""
        draft = self.build.draft
        text = dump_draft(WizardState(draft, self._at, self._reached))
        who = draft.name or f"{draft.sex.capitalize()} {draft.race}"
        summary = f"{who}, step {self.page.step} of {STEPS}"

        def write() -> None:
            if self._done or (text == self._untouched and self._stored is None):
                return
            if text != self._stored or not self._draft_file.is_intact:
                kept = drafts.Draft(GAME, "character", summary, time.time(), "", text)
                self._draft_file.write(kept)
                self._stored = text

        return write

    def _finish(self) -> None:
        self._done = True
        self._draft_file.remove()
