"""Making a character: the steps in order, and the draft that is kept until it is saved."""

import time
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from textquest.canvas.canvas import Canvas
from textquest.chargen.character_files import dump_character, read_sheet
from textquest.chargen.drafts import Sitting, dump_sitting
from textquest.chargen.own_files import GAME
from textquest.chargen.roster import Roster
from textquest.chargen.rules.character import finish
from textquest.chargen.rules.creation_steps import Build
from textquest.chargen.screens import development_steps, final_steps, origin_steps
from textquest.chargen.screens.active_tables import Study
from textquest.chargen.screens.base_screen import choose
from textquest.chargen.screens.character_actions import show_sheet
from textquest.chargen.screens.skill_descriptions import refunds
from textquest.chargen.screens.skill_shop import SkillShop
from textquest.chargen.screens.step_page import NOTHING_TO_SHARE, STEPS, Page, PageHost
from textquest.core.geometry import Rect, clamp
from textquest.editor.leave_with_draft import leave_with_draft
from textquest.input.events import Input
from textquest.store import drafts
from textquest.ui import prompts
from textquest.ui.buttons import Button, draw_buttons
from textquest.ui.menu import Item
from textquest.ui.overwrite_prompt import NamedFile, save_or_ask_to_replace
from textquest.ui.pager import Pager
from textquest.ui.panels import below
from textquest.ui.shell import EditableText, Shell

PAGES: tuple[type[Page], ...] = (
    *(
        origin_steps.Origin,
        origin_steps.Natives,
        origin_steps.Multipliers,
        origin_steps.AgeAndStation,
    ),
    *(
        development_steps.Increases,
        development_steps.Magic,
        development_steps.Points,
        development_steps.Events,
    ),
    *(
        final_steps.Bonuses,
        final_steps.Factors,
        final_steps.CommonKnowledge,
        SkillShop,
        final_steps.Saving,
    ),
)


class Wizard(PageHost):
    autosaves = True

    def __init__(self, shell: Shell, study: Study, sitting: Sitting, path: Path | None) -> None:
        """`path` is where the draft was kept, if it was. Call `begin` once this is pushed."""
        super().__init__(shell)
        self.study = study
        self.build = Build(study.book, sitting.draft)
        self._draft_file = drafts.DraftFile(shell.folder, path)
        self._pages = [page(self) for page in PAGES]
        self._at = clamp(sitting.page, 0, len(PAGES) - 1)
        self._reached = clamp(sitting.reached, self._at, len(PAGES) - 1)
        self._untouched = None if path else dump_sitting(sitting)  # Not worth a draft.
        self._stored = dump_sitting(sitting) if path else None
        self._done = False

    @property
    def page(self) -> Page:
        return self._pages[self._at]

    @property
    def furthest_step(self) -> int:
        return PAGES[self._reached].step

    def begin(self) -> None:
        self._turn_to(self._at)

    def help(self) -> str:
        return f"{self.page.help()}\n\n{self.study.texts('help', 'sources')}\n"

    def steering(self) -> list[Button]:
        return [
            *[Button("B", "back", partial(self._turn_to, self._at - 1))] * (self._at > 0),
            *[Button("N", "next", self.go_on)] * (self.page.step < STEPS),
            Button("X", "abandon", self.abandon),
            *self.ways_out("leave"),
        ]

    def buttons(self) -> Sequence[Button]:
        return self.page.buttons()

    def more_buttons(self) -> Sequence[Button]:
        return self.page.more_buttons()

    def active_text(self) -> EditableText | None:
        return self.page.active_text()

    def handle(self, event: Input) -> None:
        self._refresh()  # A box over this screen may have changed the draft since the last frame.
        super().handle(event)

    def handle_other(self, event: Input) -> None:
        self.page.handle_other(event)

    def draw_room(self, canvas: Canvas, room: Rect) -> None:
        self._refresh()
        tabs = []
        for step in range(1, STEPS + 1):
            first = next(at for at, page in enumerate(PAGES) if page.step == step)
            here = step == self.page.step
            label = f"{step} {self.page.tab}" if here else str(step)
            tabs.append(Button("", label, partial(self._jump, first), first <= self._reached, here))
        draw_buttons(canvas, room.y, tabs, self.hotspots, raised=True)
        self.page.draw(canvas, below(room, 1))

    def leave(self) -> None:
        self._refresh()
        message = "Your character is kept as a draft." * bool(self._reached)
        leave_with_draft(self.shell, self._draft_writer(), partial(self.shell.leave, self), message)

    def autosave(self) -> None:
        if isinstance(notes := self.shell.stack[-1], prompts.TextAreaPrompt):
            notes.close()  # This hands on its text, and leaves it on the stack.
        self.close()

    def close(self) -> None:
        self._refresh()
        self.shell.writer.submit(self._draft_writer())

    def go_on(self) -> None:
        page, onward = self.page, partial(self._turn_to, self._at + 1)
        sharing = [Item("Spend the rest for me", auto)] if (auto := page.auto()) else []
        if obstacle := page.obstacle():
            choose(self.shell, page.title, obstacle, *sharing, Item("Back to it"))
        elif leftover := page.leftover():
            noting = Item("Go on, and note it on the sheet", onward)
            choose(self.shell, page.title, leftover, *sharing, noting, Item("Keep spending"))
        else:
            onward()

    def abandon(self) -> None:
        def throw_away() -> None:
            self.shell.writer.submit(self._finish)
            self.shell.pop()

        text = "Throw this character away? Esc would leave and keep it as a draft."
        choose(self.shell, "Abandon", text, Item("Keep going"), Item("Abandon it", throw_away))

    def recheck(self) -> bool:
        """Whether any purchase had to be taken back. If so, the user is told."""
        if struck := self.build.recheck():
            self.shell.push(Pager(self.shell, "Recheck", refunds(struck)))
        return bool(struck)

    def save(self) -> None:
        roster, character = Roster(self.shell.folder), finish(self.build)

        def saved(path: Path) -> None:
            self.shell.writer.submit(self._finish)
            self.shell.pop()
            show_sheet(self.shell, path)
            self.shell.notify(f"Saved as {path.name}.")

        def ask(path: Path, overwrite: Callable[[], None] | None) -> None:
            both = Item("Keep both", lambda: save_as(roster.fresh_path(character.name)))
            answers = both, *[Item("Overwrite it", overwrite)] * bool(overwrite), Item("Cancel")
            text = f"There is already a character in {path.name}."
            choose(self.shell, "That name is taken", text, *answers)

        def save_as(path: Path) -> None:
            file = NamedFile(path, lambda _: dump_character(character), read_sheet)
            save_or_ask_to_replace(self.shell, file, partial(saved, path), partial(ask, path))

        save_as(roster.path_for(character.name))

    def _refresh(self) -> None:
        self.build.settle()
        self.page.refresh()

    def _jump(self, to: int) -> None:
        if to <= self._reached:
            self._turn_to(to)

    def _turn_to(self, to: int) -> None:
        """No further than the first page that has been left unfinished by a change before it."""
        if self.shell.toast == NOTHING_TO_SHARE:
            self.shell.toast_ticks = 0
        self.build.settle()
        self._at = next((at for at in range(to) if self._pages[at].obstacle()), to)
        if self._at != to:
            self.shell.notify(self.page.obstacle())
        self._reached = max(self._reached, self._at)
        self.takes_all_keys = self.page.takes_all_keys
        self.page.open()
        self.shell.writer.submit(self._draft_writer())

    def _draft_writer(self) -> Callable[[], None]:
        """Return a job that stores the character as it is now."""
        draft = self.build.draft
        text = dump_sitting(Sitting(draft, self._at, self._reached))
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
