"""Opening a new document, a draft, a player's file or a built-in file in an editor."""

import os
from collections.abc import Callable, Sequence
from functools import partial
from itertools import starmap
from pathlib import Path
from typing import Generic

from textquest.core.errors import BadFile
from textquest.editor.document_type import BuiltInDocument, DocumentType
from textquest.editor.editor_scene import LONGEST_PATH
from textquest.editor.open_document import OpenDocument
from textquest.editor.original_file import encoded
from textquest.editor.undo_history import D
from textquest.store.atomic_files import erase
from textquest.store.built_in_content import is_built_in
from textquest.store.drafts import list_drafts
from textquest.store.text_files import read_bytes
from textquest.ui.dialog import MenuScene, reporting_errors, show_dialog, show_error
from textquest.ui.forms import FormRow, ask_choice
from textquest.ui.menu import Item
from textquest.ui.prompts import Prompt
from textquest.ui.restore_backup import offer_backup
from textquest.ui.shell import Scene, Shell


class DocumentOpener(Generic[D]):
    """Opens documents of one type in their editor. It implements `play.frontend.Editor`."""

    def __init__(
        self, doc_type: DocumentType[D], editor_class: Callable[[Shell, OpenDocument[D]], Scene]
    ) -> None:
        self.doc_type, self._editor_class = doc_type, editor_class
        self.noun, self.files = doc_type.noun, doc_type.files
        self.title, self.blurb = doc_type.title, doc_type.blurb
        self.open_pack_menu: Callable[[Shell], None] | None = None

    def open_menu(self, shell: Shell) -> None:
        shell.push(OpenMenu(shell, self))

    def open_file(self, shell: Shell, path: Path) -> None:
        """Edit a file, or its draft. A missing file is begun, and a built-in one is copied."""
        path = path.absolute()
        shell.writer.finish()
        drafts = (at for at, draft in list_drafts(shell.folder).items() if draft.path == str(path))
        if draft := next(drafts, None):
            opened = OpenDocument.from_draft(shell, self.doc_type, draft)
            if os.path.lexists(path):
                opened.offer_undo(read_bytes(path))
            self._edit(shell, opened)
            shell.notify("These are the changes that you left unsaved. Undo goes back to the file.")
        elif os.path.lexists(path):
            try:
                self._edit(shell, OpenDocument.from_file(shell, self.doc_type, path))
            except BadFile:
                again = partial(self.open_file, shell, path)
                if not offer_backup(shell, path, self.files.read, again):
                    raise
        else:
            self.open_new(shell, None if is_built_in(path) else path)

    def open_new(self, shell: Shell, path: Path | None = None) -> None:
        doc_type = self.doc_type.for_file(path)

        def edit(document: D) -> None:
            data = encoded(doc_type.source_of(document))
            opened = OpenDocument(shell, doc_type, f"new {self.noun}", data)
            opened.path = path
            self._edit(shell, opened)

        doc_type.create(shell, edit)

    def open_built_in(self, shell: Shell, built_in: BuiltInDocument) -> None:
        file, source = built_in.read()
        self._edit(shell, OpenDocument(shell, self.doc_type, file, source.encode()))

    def open_draft(self, shell: Shell, draft: Path) -> None:
        self._edit(shell, OpenDocument.from_draft(shell, self.doc_type, draft))

    def _edit(self, shell: Shell, opened: OpenDocument[D]) -> None:
        shell.push(self._editor_class(shell, opened))


class OpenMenu(MenuScene, Generic[D]):
    """An editor's first screen, which offers a new document, drafts, and files to open."""

    width = 70
    remove_hint = "delete"

    def __init__(self, shell: Shell, opener: DocumentOpener[D]) -> None:
        super().__init__(shell)
        self.title, self._opener = opener.title, opener
        self.on_uncovered()

    def on_uncovered(self) -> None:
        shell, opener = self.shell, self._opener
        shell.writer.finish()
        self._documents = [
            Item(
                draft.name or "Untitled",
                reporting_errors(shell, partial(opener.open_draft, shell, path)),
                "unsaved draft",
                "Carry on where you left off.",
                remove=partial(self._ask_to_remove, path, f"the draft of {draft.name}"),
            )
            for path, draft in list_drafts(shell.folder).items()
            if (draft.game, draft.noun) == (opener.doc_type.game, opener.noun)
        ]
        self._documents += starmap(self._file_item, opener.files.read_all(shell.folder).items())

    def items(self) -> Sequence[Item]:
        opener, noun = self._opener, self._opener.noun
        copying = f"Change a copy of a {noun} that comes with the game."
        opening = Item("Open a file…", self._ask_path, note=f"A {noun} from a friend, by its path.")
        packs = opener.open_pack_menu and partial(opener.open_pack_menu, self.shell)
        joining = f"Join {noun}s into a campaign, with a story and passwords."
        return [
            Item(f"New {noun}", partial(opener.open_new, self.shell), note=opener.blurb),
            *self._documents,
            Item(f"Start from a built-in {noun}…", self._ask_built_in, note=copying),
            *[opening] * (not self.shell.hosted),
            *[Item("Make or edit a pack…", packs, note=joining)] * bool(packs),
            Item("Back", self.back),
        ]

    def _file_item(self, path: Path, name: str | BadFile) -> Item:
        broken = isinstance(name, BadFile)
        note = str(name if broken else "" if self.shell.hosted else path)
        return Item(
            path.stem if broken else str(name) or path.stem,
            reporting_errors(self.shell, partial(self._opener.open_file, self.shell, path)),
            "can't be read" if broken else path.name,
            self.shell.hide_host_paths(note)[-190:],
            remove=partial(self._ask_to_remove, path, path.name),
            alarm=broken,
        )

    def _ask_built_in(self) -> None:
        rows = [
            FormRow(each.label, partial(self._opener.open_built_in, self.shell, each), each.value)
            for each in self._opener.doc_type.built_in_documents()
        ]
        ask_choice(self.shell, "Start from", rows)

    def _ask_path(self) -> None:
        def open_typed(answer: str) -> None:
            path = self._opener.files.typed_path(self.shell.folder, answer)
            if os.path.lexists(path):
                reporting_errors(self.shell, partial(self._opener.open_file, self.shell, path))()
            elif answer:
                show_error(self.shell, "Can't open it", BadFile(path, "there is no such file"))

        note = f"Type or paste its path, such as ~/Downloads/gift{self._opener.files.suffix}"
        self.shell.push(Prompt(self.shell, "Open a file", "", open_typed, LONGEST_PATH, note))

    def _ask_to_remove(self, path: Path, name: str) -> None:
        def remove() -> None:
            erase(path)
            self.on_uncovered()

        answers = Item("Keep it"), Item("Delete it", reporting_errors(self.shell, remove))
        show_dialog(self.shell, "Delete?", f"Delete {name} for good?", *answers)
