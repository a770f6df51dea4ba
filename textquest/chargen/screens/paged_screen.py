"""A screen that leads through pages of work on a character, and keeps a draft until it is saved."""

import time
from abc import abstractmethod
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

from textquest.canvas.canvas import Canvas
from textquest.chargen.character_files import dump_character, read_sheet
from textquest.chargen.own_files import GAME
from textquest.chargen.roster import USER_CHARACTERS
from textquest.chargen.rules.character import Character
from textquest.chargen.screens.form_page import NOTHING_TO_SHARE, B, FormPage, PageHost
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


class OpenedFile(NamedTuple):
    """The file of a character that has been reopened."""

    name: str
    contents: bytes  # The file held these when it was opened.


class PagedScreen(PageHost[B]):
    autosaves = True
    opened: OpenedFile | None = None

    def __init__(
        self,
        shell: Shell,
        pages: Sequence[type[FormPage[B]]],
        at: int,
        reached: int,
        path: Path | None,
    ) -> None:
        """Make the screen, once `tables` and `build` are set. `path` is its draft's, if stored."""
        super().__init__(shell)
        self.steps = pages[-1].step
        self.at = clamp(at, 0, len(pages) - 1)
        self.reached = clamp(reached, self.at, len(pages) - 1)
        self._draft_file = drafts.DraftFile(shell.folder, path)
        self._pages = [page(self) for page in pages]
        self._untouched = None if path else self.work()  # This state needs no draft.
        self._stored = self.draft_text() if path else None
        self._done = False

    @abstractmethod
    def draft_text(self) -> str: ...

    @abstractmethod
    def draft_summary(self) -> str: ...

    @abstractmethod
    def character(self) -> Character: ...

    @abstractmethod
    def show_saved(self, path: Path) -> None: ...

    def work(self) -> str:
        """Return a text that changes whenever there is something new for a draft to keep."""
        return self.draft_text()

    @property
    def page(self) -> FormPage[B]:
        return self._pages[self.at]

    def begin(self) -> None:
        self._turn_to(self.at)

    def step_heading(self) -> str:
        """Return the open page's heading. It tells apart the pages that share a step."""
        page = self.page
        shared = [each.title for each in self._pages if each.step == page.step]
        part = f", part {shared.index(page.title) + 1}" * (len(shared) > 1)
        return f"Step {page.step} of {self.steps}{part}: {page.title}"

    def help(self) -> str:
        return f"{self.page.help()}\n\n{self.tables.texts('help', 'sources')}\n"

    def navigation_buttons(self) -> list[Button]:
        return [
            *[Button("B", "back", partial(self._turn_to, self.at - 1))] * (self.at > 0),
            *[Button("N", "next", self.go_forward)] * (self.page.step < self.steps),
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
        for step in range(1, self.steps + 1):
            first = next(at for at, page in enumerate(self._pages) if page.step == step)
            here = step == self.page.step
            label = f"{step} {self.page.tab}" if here else str(step)
            press = partial(self._turn_to, first) if first <= self.reached else None
            tabs.append(Button("", label, press, bool(press), here))
        draw_buttons(canvas, room.y, tabs, self.hotspots, raised=True)
        self.page.draw(canvas, below(room, 1))

    def go_back(self) -> None:
        self._turn_to(self.at - 1) if self.at else self.leave()

    def leave(self) -> None:
        self._refresh()
        kept = "Your changes are kept" if self.opened else "Your character is kept"
        message = f"{kept} as a draft." * (self.work() != self._untouched)
        leave_with_draft(self.shell, self._draft_writer(), partial(self.shell.leave, self), message)

    def autosave(self) -> None:
        if isinstance(notes := self.shell.stack[-1], TextAreaPrompt):
            notes.close()  # This passes the prompt's text to the draft, and leaves the prompt open.
        self.close()

    def close(self) -> None:
        self._refresh()
        self.store_draft()

    def store_draft(self) -> None:
        self.shell.writer.submit(self._draft_writer())

    def go_forward(self) -> None:
        if self.page.holds_back():
            return
        page, onward = self.page, partial(self._turn_to, self.at + 1)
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
        if self.opened:
            text = "Throw these changes away? The saved character stays as it was."
        show_dialog(self.shell, "Abandon", text, Item("Keep going"), Item("Abandon it", throw_away))

    def save(self) -> None:
        saves, character = self.shell.folder, self.character()
        name, opened = character.name, self.opened

        def saved(path: Path) -> None:
            self.shell.writer.submit(self._finish)
            self.shell.pop()
            self.show_saved(path)
            self.shell.notify(f"Saved as {path.name}.")

        def ask(path: Path, overwrite: Callable[[], None] | None) -> None:
            both = Item("Keep both", lambda: save_as(USER_CHARACTERS.unused_path_for(saves, name)))
            answers = both, *[Item("Overwrite it", overwrite)] * bool(overwrite), Item("Cancel")
            title, text = "That name is taken", f"There is already a character in {path.name}."
            if opened and path.name == opened.name:
                title, text = "Changed elsewhere", f"{path.name} has changed since you opened it."
            show_dialog(self.shell, title, text, *answers)

        def save_as(path: Path, seen: bytes | None = None) -> None:
            file = NamedFile(path, lambda _: dump_character(character, seen), read_sheet)
            then, asking = partial(saved, path), partial(ask, path)
            save_or_ask_to_replace(self.shell, file, then, asking, seen)

        if opened:
            save_as(USER_CHARACTERS.folder(saves) / opened.name, opened.contents)
        else:
            save_as(USER_CHARACTERS.path_for(saves, name))

    def _refresh(self) -> None:
        self.build.fit_choices()
        self.page.refresh()

    def _turn_to(self, to: int) -> None:
        """Open page `to`, or the first earlier page that a change has left unfinished."""
        if self.shell.toast == NOTHING_TO_SHARE:
            self.shell.toast_ticks = 0
        self.build.fit_choices()
        self.at = next((at for at in range(to) if self._pages[at].blocking_problem()), to)
        if self.at != to:
            self.shell.notify(self.page.blocking_problem())
        self.reached = max(self.reached, self.at)
        self.takes_all_keys = self.page.takes_all_keys
        self.page.open()
        self.store_draft()

    def _draft_writer(self) -> Callable[[], None]:
        """Return a function that stores the character, as it is now, in the draft's file."""
        text, summary = self.draft_text(), self.draft_summary()
        is_untouched = self.work() == self._untouched
        file, base = self.opened or ("", None)

        def write() -> None:
            if self._done or (is_untouched and self._stored is None):
                return
            if text != self._stored or not self._draft_file.is_intact:
                kept = drafts.Draft(GAME, "character", summary, time.time(), file, text, base)
                self._draft_file.write(kept)
                self._stored = text

        return write

    def _finish(self) -> None:
        self._done = True
        self._draft_file.remove()
