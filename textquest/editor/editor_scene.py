"""The base class of every editor's screen: undo, warnings, saving, and asking before leaving."""

import contextlib
import os
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import Generic

from textquest.canvas.canvas import Canvas
from textquest.canvas.cell import style
from textquest.canvas.colour import from_256
from textquest.canvas.text_width import clip, width
from textquest.core.errors import BadFile, TextquestError
from textquest.core.game import Content
from textquest.core.geometry import Rect
from textquest.core.replay import Replay
from textquest.core.text import counted
from textquest.editor.leave_with_draft import leave_with_draft
from textquest.editor.open_document import OpenDocument, SaveConflict, SaveSuccess
from textquest.editor.own_wins import store_win
from textquest.editor.undo_history import D, MapSpot, UndoHistory
from textquest.editor.warning_list import BackgroundChecker, EditorWarning, WarningList
from textquest.input.events import Input, Key, Phase
from textquest.store.built_in_content import is_built_in
from textquest.store.text_files import can_read, read_bytes
from textquest.ui import styles
from textquest.ui.background_save import save_in_background
from textquest.ui.buttons import Button, Hotspots
from textquest.ui.dialog import Dialog, show_dialog
from textquest.ui.menu import Item
from textquest.ui.menu_input import key_name
from textquest.ui.prompts import Prompt, TextAreaPrompt
from textquest.ui.shell import Scene, Shell

Then = Callable[[], object]  # What to do next, once saving or leaving has succeeded.

LONGEST_PATH = 1000
NO_WARNINGS = style(from_256(114), styles.BAR_BACKGROUND)
HAS_WARNINGS = style(from_256(210), styles.BAR_BACKGROUND, bold=True)


class EditRefused(TextquestError):
    """The error for an edit that can't be made. The player is told why, and nothing changes."""


class EditorScene(Scene, Generic[D]):
    needs_screen = "The editors need the screen. Levels and quests are also text files."
    autosaves = True

    def __init__(self, shell: Shell, opened: OpenDocument[D]) -> None:
        super().__init__(shell)
        self.opened = opened
        self.win: Replay | None = None  # This is the latest win from the start.
        self.hotspots = Hotspots()
        self.checker = BackgroundChecker(self.find_warnings)

    def find_warnings(self, document: D) -> Sequence[EditorWarning]:
        """Return a document's warnings. It runs on another thread, so read only `document`."""
        return ()

    @property
    def document(self) -> D:
        return self.opened.history.now

    @property
    def content(self) -> Content | None:
        return self.opened.doc_type.content

    @property
    def here(self) -> MapSpot | None:
        """The map cell that undoing the next change will show, if the editor has a map."""
        return None

    def go_to(self, spot: MapSpot) -> None:
        """Show a map cell, if the editor has a map."""

    def change(self, document: D, gesture: object = None) -> None:
        """Make an edit. Consecutive edits with the same `gesture` are undone together."""
        self.opened.history.change(document, gesture, self.here)

    def undo(self) -> None:
        if spot := self.opened.history.undo():
            self.go_to(spot)

    def redo(self) -> None:
        if spot := self.opened.history.redo():
            self.go_to(spot)

    def show_message(self, message: str) -> None:
        self.shell.notify(message)

    def close_boxes(self) -> None:
        while self.shell.stack[-1] is not self:
            self.shell.pop()

    def common_buttons(self) -> list[Button]:
        history = self.opened.history
        return [
            Button("U", "Undo", self.undo, history.can_undo),
            Button("Y", "Redo", self.redo, history.can_redo),
            Button("S", "Save", self.save),
            Button("Esc", "Leave", self.leave),
        ]

    def handle_buttons(self, event: Input, buttons: Sequence[Button]) -> bool:
        """Act on a click on a hotspot or on a button's key. Return whether the input was used."""
        name = key_name(event)
        name = {"ctrl+s": "s", "ctrl+y": "y", "ctrl+r": "y", "pad:b": "esc"}.get(name, name)
        keys = {button.key.lower(): button.press for button in buttons if button.key}
        press = {"w": self.show_warnings, **keys}.get(name)
        if not press:
            return self.hotspots.handle(event)
        if name in ("u", "y") or (isinstance(event, Key) and event.phase is Phase.PRESS):
            press()
        return True

    @property
    def needs_ticks(self) -> bool:
        return self.checker.is_behind(self.document)

    def tick(self) -> None:
        self.checker.catch_up(self.document)

    def draw_heading(self, canvas: Canvas, room: int = 40) -> Rect:
        """Draw the document's name and warning count on top. Return the space between them."""
        canvas.fill(Rect(0, 0, canvas.width, 1), styles.BAR)
        doc_type, warnings = self.opened.doc_type, self.checker.latest
        name = clip(doc_type.name_of(self.document) or f"Untitled {doc_type.noun}", room)
        x = canvas.text(1, 0, name, styles.BAR_KEY)
        x = canvas.text(x, 0, " *" if self.opened.unsaved else "  ", styles.BAR_TEXT)
        words = counted(len(warnings), "warning") if warnings else "No warnings"
        left = canvas.width - width(words) - 3
        canvas.text(left, 0, "W" if warnings else "", styles.BAR_KEY)
        canvas.text(left + 2, 0, words, HAS_WARNINGS if warnings else NO_WARNINGS)
        self.hotspots.add(Rect(left, 0, canvas.width - left, 1), self.show_warnings)
        return Rect(x + 1, 0, canvas.width - 16 - x, 1)

    def warnings(self) -> Sequence[EditorWarning]:
        self.checker.catch_up(self.document, wait=None)
        return self.checker.latest

    def show_warnings(self, title: str = "Warnings") -> None:
        if warnings := self.warnings():
            self.shell.push(WarningList(self.shell, title, warnings, self.go_to_warning))
        else:
            self.show_message("Nothing looks wrong.")

    def go_to_warning(self, warning: EditorWarning) -> None:
        if warning.spot:
            self.go_to(warning.spot)

    def is_playable(self) -> bool:
        """Return whether the document can be played; if not, show the reasons."""
        if any(warning.fatal for warning in self.warnings()):
            self.show_warnings("It can't be played yet")
            return False
        return True

    def save(self, then: Then = lambda: None) -> None:
        if self.opened.path:
            self._write(self.opened.path, then)
        else:
            self.save_as(then)

    def save_as(self, then: Then = lambda: None) -> None:
        saves, doc_type = self.shell.folder, self.opened.doc_type
        name = doc_type.name_of(self.document) or "untitled"

        def named(answer: str) -> None:
            path = doc_type.files.typed_path(saves, answer, self.shell.hosted, name)
            self._check_tables_at(path)
            if is_built_in(path):
                self.shell.notify("Built-in files are never overwritten. Save it somewhere else.")
            elif os.path.lexists(path) and path != self.opened.path:
                replacing = self._read_replaceable(path)
                replace = Item("Replace it", partial(self._write, path, then, replacing))
                rename = Item("Choose another name", partial(self.save_as, then))
                question = f"There is already a file called {path.name}."
                show_dialog(self.shell, "Replace it?", question, rename, replace)
            else:
                self._write(path, then)

        offer = doc_type.files.unused_path_for(saves, name).stem
        note = f"A name, to keep it with your {doc_type.folder_name}"
        note += "." if self.shell.hosted else ", or else a path."
        self.shell.push(Prompt(self.shell, "Save as", offer, named, LONGEST_PATH, note))

    def reopen(self) -> None:
        """Drop any changes, and go on from the file as it is, with the tables that apply there."""
        assert self.opened.path
        opened = OpenDocument.from_file(self.shell, self.opened.doc_type, self.opened.path)
        self.opened.abandon()
        self.opened.keep_draft()  # This removes the draft.
        self.opened = opened
        self.on_uncovered()

    def announce_save(self, name: object, merged: bool) -> None:
        others = ", together with the changes made to it elsewhere" * merged
        self.shell.notify(f"Saved as {name}{others}")

    def other_answer_to_conflict(self, then: Then) -> Item:
        """Return the answer that leaves a file that was changed elsewhere as it is."""
        return Item("Save mine under another name", partial(self.save_as, then), note="Keep both.")

    def leave(self, then: Then = lambda: None) -> None:
        def go() -> None:
            self.shell.leave(self)
            then()

        if self.opened.unsaved:
            self.shell.push(LeaveDialog(self, go))
        else:
            go()

    def interrupt(self) -> None:
        self.opened.keep_draft()

    def autosave(self) -> None:
        self.opened.keep_draft(self._with_unfinished_text())

    def close(self) -> None:
        self.shell.writer.finish()
        self.opened.finish_saving()  # The program may be ending in the middle of a save.
        self.opened.keep_draft()
        path, own = self.opened.path, self.opened.doc_type.files.folder(self.shell.folder)
        if self.win and path and path.parent.absolute() == own.absolute():
            store_win(path, self.win)

    def _with_unfinished_text(self) -> D:
        """Return the document as it would be if the text box that is open were closed now."""
        history = self.opened.history
        self.opened.history = UndoHistory(history.now)
        try:
            for scene in reversed(self.shell.stack[self.shell.stack.index(self) :]):
                if isinstance(scene, TextAreaPrompt | Prompt):
                    scene.close()  # The prompt applies its text, and stays on the stack.
            return self.opened.history.now
        finally:
            self.opened.history = history

    def _read_replaceable(self, path: Path) -> bytes | None:
        """Return what Save as would replace, which must be a file that this editor can open."""
        found, doc_type = read_bytes(path) if path.is_file() else None, self.opened.doc_type
        if found and not can_read(partial(doc_type.read_data, path.name), found):
            problem = f"There is already a file called {path.name}, and it isn't a {doc_type.noun}"
            raise EditRefused(f"{problem} that this editor can open. Choose another name.")
        return found

    def _write(self, path: Path, then: Then, replacing: bytes | None = None) -> None:
        opened = self.opened
        is_own = path.parent == opened.doc_type.files.folder(self.shell.folder).absolute()
        name = path.name if is_own or path == opened.path else path
        is_moving = path != opened.path

        def conclude() -> None:
            outcome = opened.finish_saving()
            if isinstance(outcome, SaveConflict):
                self._ask_about_conflict(path, outcome, then)
            elif isinstance(outcome, SaveSuccess):
                self.announce_save(name, bool(outcome.merge))
                if is_moving:
                    self._take_new_tables(path)
                then()

        save_in_background(self.shell, partial(opened.write, path, replacing), conclude)

    def _check_tables_at(self, path: Path) -> None:
        """Refuse to save a document where it could not be opened again."""
        there = self.opened.doc_type.for_file(path)
        if there.tables_folder != self.opened.doc_type.tables_folder:
            data = self.opened.contents(self.document)
            if not can_read(partial(there.read_data, path.name), data):
                raise EditRefused("It uses its pack's own tables, so it must stay in that pack.")

    def _take_new_tables(self, path: Path) -> None:
        """Reopen a document that has been saved into a pack with its own tables, or out of one."""
        with contextlib.suppress(BadFile):
            doc_type = self.opened.doc_type
            if doc_type.for_file(path).tables_folder != doc_type.tables_folder:
                self.reopen()

    def _ask_about_conflict(self, path: Path, conflict: SaveConflict, then: Then) -> None:
        both = self.other_answer_to_conflict(then)
        replace = Item(
            "Replace it with mine",
            partial(self._write, path, then, conflict.found),
            note=f"The changes made elsewhere will be gone from this {self.opened.doc_type.noun}.",
        )
        answers = both, *[replace] * conflict.replaceable, Item("Keep editing")
        self.shell.toast_ticks = 0  # An earlier "Saved" would contradict this.
        show_dialog(self.shell, "Not saved yet", conflict.problem, *answers)


class LeaveDialog(Dialog, Generic[D]):
    """The question that is asked on leaving with unsaved changes. Esc keeps a draft and leaves."""

    width = 56
    back_hint = "keep a draft and leave"

    def __init__(self, editor: EditorScene[D], go: Callable[[], None]) -> None:
        self._editor, self._go = editor, go
        super().__init__(
            editor.shell,
            "Leave the editor?",
            f"This {editor.opened.doc_type.noun} has changes that aren't saved.",
            Item("Save and leave", partial(editor.save, self._go)),
            Item("Keep editing"),
            Item("Leave, and keep a draft for next time", self.back),
            Item("Leave, and throw the changes away", self._abandon),
        )

    def handle(self, event: Input) -> None:
        if key_name(event) or getattr(event, "button", "") != "right":  # Ignore right clicks.
            super().handle(event)

    def back(self) -> None:
        write = self._editor.opened.draft_writer()
        leave_with_draft(self.shell, write, self._go, "Your changes are kept as a draft.")

    def _abandon(self) -> None:
        self._editor.opened.abandon()
        self._go()
