"""Putting a level or a party in a pack's folder: a new one, or a copy of another."""

import os
from collections.abc import Callable, Collection
from functools import partial
from pathlib import Path, PurePosixPath
from typing import Any

from textquest.core import limits
from textquest.core.errors import BadFile
from textquest.core.pack import MANIFEST, SOUND, TABLES, folded
from textquest.editor.document_opener import DocumentOpener
from textquest.editor.document_type import BuiltInDocument
from textquest.editor.open_document import write_document_file
from textquest.editor.original_file import encoded
from textquest.editor.own_wins import copy_win
from textquest.editor.packs.folders import path_within
from textquest.editor.toml_patching import toml_of
from textquest.packs.tunes import USUAL
from textquest.store.atomic_files import numbered_names
from textquest.store.pack_files import folder_stamps
from textquest.store.text_files import read_bytes
from textquest.ui.background_save import save_or_ask
from textquest.ui.dialog import reporting_errors
from textquest.ui.forms import FormRow, ask_choice
from textquest.ui.prompts import Prompt
from textquest.ui.shell import Shell

Added = Callable[[str, bool], object]  # It takes the file's name, and whether that is a blank one.


class FileAdder:
    def __init__(
        self,
        shell: Shell,
        opener: DocumentOpener[Any],
        folder: Path,
        listed: Collection[str],
        then: Added,
    ) -> None:
        """Add files of the opener's type. `listed` are those that the pack already uses."""
        self._shell, self._folder, self._then = shell, folder, then
        self._doc_type = opener.doc_type
        self._taken = {folded(PurePosixPath(name.replace("\\", "/")).stem) for name in listed}

    def unlisted_rows(self) -> list[FormRow]:
        """Return a row for each file in the folder that the pack doesn't use."""
        note = "It is already in the pack's folder."
        return [
            FormRow(name, partial(self._then, name, False), note=note)
            for name, *_ in folder_stamps(self._folder)
            if (key := folded(name)).endswith(self._doc_type.suffix)
            and not key.startswith((TABLES, SOUND))
            and not (key == MANIFEST or key.endswith(f".{MANIFEST}"))
            and PurePosixPath(key).stem not in self._taken
        ]

    def ask_title(self, offer: str) -> None:
        shell, heading = self._shell, f"The new {self._doc_type.noun}'s title"
        shell.push(
            Prompt(shell, heading, offer, lambda t: self.new(t or offer), limits.NAME_LENGTH)
        )

    def new(self, title: str = "") -> None:
        doc_type = self._doc_type.for_file(self._folder / MANIFEST)

        def write(document: object) -> None:
            data = doc_type.data(document) | ({"title": title} if title else {})
            self._write(title or doc_type.noun, encoded(toml_of(data)), is_blank=True)

        doc_type.create(self._shell, write)

    def ask_own(self) -> None:
        def copy(path: Path) -> None:
            self._write(path.stem, read_bytes(path), original=path)

        shell = self._shell
        rows = [
            FormRow(name or path.stem, reporting_errors(shell, partial(copy, path)), path.name)
            for path, name in self._doc_type.files.read_all(shell.folder).items()
            if not isinstance(name, BadFile)
        ]
        if rows:
            ask_choice(shell, "Add a copy of", rows)
        else:
            shell.notify(f"You have no {self._doc_type.folder_name} of your own yet.")

    def ask_built_in(self) -> None:
        def copy(built_in: BuiltInDocument) -> None:
            file, source = built_in.read()
            self._write(self._doc_type.name_of(self._doc_type.read(file, source)), encoded(source))

        documents = self._doc_type.built_in_documents()
        rows = [FormRow(each.label, partial(copy, each), each.value) for each in documents]
        ask_choice(self._shell, "Add a copy of", rows)

    def _write(
        self, title: str, data: bytes, is_blank: bool = False, original: Path | None = None
    ) -> None:
        name = self._unused_name(title)

        def write() -> None:
            write_document_file(path := path_within(self._folder, name), data)
            if original:
                copy_win(original, path)

        save_or_ask(self._shell, write, partial(self._then, name, is_blank))

    def _unused_name(self, title: str) -> str:
        """Return a name that no other file has, and whose stem is free to be a level's id."""
        kit, suffix = self._doc_type.kit, self._doc_type.suffix
        taken = {*self._taken, *kit.generated_ids, *kit.task_ids, USUAL, Path(MANIFEST).stem}
        first = self._doc_type.files.path_for(Path(), title).stem
        names = (stem + suffix for stem in numbered_names(first) if folded(stem) not in taken)
        return next(name for name in names if not os.path.lexists(self._folder / name))
