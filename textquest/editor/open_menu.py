"""An editor's first screen: something new, a draft, one's own files, or a built-in one."""

import os
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import Generic

from textquest.core.errors import BadFile
from textquest.editor.document_type import BuiltInDocument, DocumentType
from textquest.editor.editor_scene import LONGEST_PATH
from textquest.editor.open_document import OpenDocument
from textquest.editor.undo_history import D
from textquest.store.atomic_files import erase
from textquest.store.built_in_content import is_built_in
from textquest.store.drafts import list_drafts
from textquest.store.text_files import read_bytes
from textquest.ui.dialog import Dialog, MenuScene, show_error
from textquest.ui.forms import FormRow, ask_choice
from textquest.ui.menu import Item
from textquest.ui.prompts import Prompt
from textquest.ui.restore_backup import offer_backup
from textquest.ui.shell import Shell


def open_file(shell: Shell, doc_type: DocumentType[D], path: Path) -> None:
    """A file that isn't there yet is begun. A built-in one is only a starting point."""
    path = path.absolute()
    shell.writer.finish()
    home = None if is_built_in(path) else path
    if draft := next(
        (at for at, d in list_drafts(shell.folder).items() if d.path == str(path)), None
    ):
        opened = OpenDocument.resumed(shell, doc_type, draft)
        if os.path.lexists(path):
            opened.offer_undo(read_bytes(path))
        _edit(shell, opened)
        shell.notify("These are the changes that you left unsaved. Undo goes back to the file.")
    elif os.path.lexists(path):
        try:
            _edit(shell, OpenDocument(shell, doc_type, path, read_bytes(path), home))
        except BadFile:
            again = partial(open_file, shell, doc_type, path)
            if not offer_backup(shell, path, doc_type.read_file, again):
                raise
    else:
        open_new(shell, doc_type, home)


def open_new(shell: Shell, doc_type: DocumentType[D], path: Path | None = None) -> None:
    doc_type.create(
        shell, lambda document: _edit(shell, OpenDocument.new(shell, doc_type, document, path))
    )


def open_built_in(shell: Shell, doc_type: DocumentType[D], built_in: BuiltInDocument) -> None:
    file, source = built_in.read()
    _edit(shell, OpenDocument(shell, doc_type, file, source.encode()))


def open_draft(shell: Shell, doc_type: DocumentType[D], draft: Path) -> None:
    _edit(shell, OpenDocument.resumed(shell, doc_type, draft))


def _edit(shell: Shell, opened: OpenDocument[D]) -> None:
    shell.push(opened.doc_type.editor(shell, opened))


class OpenMenu(MenuScene, Generic[D]):
    width = 70
    remove_hint = "delete"

    def __init__(self, shell: Shell, doc_type: DocumentType[D]) -> None:
        super().__init__(shell)
        self.title = doc_type.title
        self._doc_type = doc_type
        self.on_uncovered()

    def on_uncovered(self) -> None:
        shell, doc_type = self.shell, self._doc_type
        shell.writer.finish()
        self._document_items = [
            self._file_item(*entry) for entry in doc_type.own(shell.folder).items()
        ]
        self._document_items[:0] = [
            Item(
                draft.name or "Untitled",
                partial(self._try, partial(open_draft, shell, doc_type, path)),
                "unsaved draft",
                "Carry on where you left off.",
                remove=partial(self._ask_to_remove, path, f"the draft of {draft.name}"),
            )
            for path, draft in list_drafts(shell.folder).items()
            if (draft.game, draft.noun) == (doc_type.game, doc_type.noun)
        ]

    def items(self) -> Sequence[Item]:
        doc_type, noun = self._doc_type, self._doc_type.noun
        copying = f"Change a copy of a {noun} that comes with the game."
        opening = Item("Open a file…", self._ask_path, note=f"A {noun} from a friend, by its path.")
        return [
            Item(f"New {noun}", partial(open_new, self.shell, doc_type), note=doc_type.blurb),
            *self._document_items,
            Item(f"Start from a built-in {noun}…", self._ask_built_in, note=copying),
            *[opening] * (not self.shell.hosted),
            Item("Back", self.back),
        ]

    def _file_item(self, path: Path, name: str | BadFile) -> Item:
        broken = isinstance(name, BadFile)
        return Item(
            path.stem if broken else str(name) or path.stem,
            partial(self._try, partial(open_file, self.shell, self._doc_type, path)),
            "can't be read" if broken else path.name,
            self.shell.hide_host_paths(str(name if broken else "" if self.shell.hosted else path))[
                -190:
            ],
            remove=partial(self._ask_to_remove, path, path.name),
            alarm=broken,
        )

    def _ask_built_in(self) -> None:
        answers = [
            FormRow(s.label, partial(open_built_in, self.shell, self._doc_type, s), s.value)
            for s in self._doc_type.built_in_documents()
        ]
        ask_choice(self.shell, "Start from", answers)

    def _ask_path(self) -> None:
        def found(answer: str) -> None:
            path = self._doc_type.files.typed_path(self.shell.folder, answer)
            if os.path.lexists(path):
                self._try(partial(open_file, self.shell, self._doc_type, path))
            elif answer:
                show_error(self.shell, "Can't open it", BadFile(path, "there is no such file"))

        note = f"Type or paste its path, such as ~/Downloads/gift{self._doc_type.suffix}"
        self.shell.push(Prompt(self.shell, "Open a file", "", found, LONGEST_PATH, note))

    def _ask_to_remove(self, path: Path, name: str) -> None:
        def remove() -> None:
            erase(path)
            self.on_uncovered()

        answers = Item("Keep it"), Item("Delete it", partial(self._try, remove))
        self.shell.push(Dialog(self.shell, "Delete?", f"Delete {name} for good?", *answers))

    def _try(self, action: Callable[[], object]) -> None:
        try:
            action()
        except BadFile as error:
            show_error(self.shell, "That didn't work", error)
