"""A kind of document that players edit, such as a level: how its files are read and written."""

import copy
from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, Generic, NamedTuple, Self

from textquest.core.errors import BadFile
from textquest.core.game import Content, Json, Setup
from textquest.editor.merging import MergeConflict, merged_tables
from textquest.editor.toml_patching import toml_of
from textquest.editor.undo_history import D
from textquest.kit import Kit
from textquest.store.pack_library import pack_holding
from textquest.store.text_files import decode, read_bytes
from textquest.store.user_files import UserFiles
from textquest.ui.shell import Shell


class BuiltInDocument(NamedTuple):
    """A document that comes with a game, which a player can copy and edit."""

    label: str
    read: Callable[[], tuple[str, str]]  # Returns the file's name, for messages, and its text.
    value: str = ""


class DocumentType(ABC, Generic[D]):
    game: str
    kit: Kit[Any]
    noun: str  # For example, "level".
    folder_name: str  # The player's files are in this subfolder of the game's, such as "levels".
    suffix: str
    title: str  # The list of editors shows this, such as "Crystal levels".
    blurb: str
    content: Content | None = None  # This is set for a file of a pack that has its own tables.

    def for_file(self, path: Path | None) -> Self:
        """Return this type with the tables that apply at `path`. A bad one raises `BadFile`."""
        bound, held = copy.copy(self), path and pack_holding(path, unfinished=True)
        pack = held[0] if held and held[0].game == self.game else None
        bound.content = Content.of(pack) if pack and pack.files.table_names() else None
        if bound.content:
            self.kit.load_tables(bound.content)
        return bound

    @property
    def tables_folder(self) -> Path | None:
        """The folder of the pack whose own tables apply, if there is one."""
        return self.content.pack.path if self.content and self.content.pack else None

    @abstractmethod
    def read(self, file: object, source: str) -> D:
        """Parse a document, even an unfinished one. Raise `BadFile` if it can't be edited."""

    @abstractmethod
    def data(self, document: D) -> Json:
        """Return a document's TOML data. Saving rewrites only the values that have changed."""

    @abstractmethod
    def name_of(self, document: D) -> str: ...

    @abstractmethod
    def create(self, shell: Shell, then: Callable[[D], None]) -> None:
        """Make a new document, perhaps by asking questions, and pass it to `then`."""

    @abstractmethod
    def built_in_documents(self) -> Sequence[BuiltInDocument]: ...

    def party_source(self, setup: Setup) -> str:
        """Return the text of a file for the party that a level began with, if there is one."""
        return ""

    def decode(self, file: object, data: bytes) -> str:
        return decode(file, data)

    def source_of(self, document: D) -> str:
        """Return a document as TOML without comments, for the game's own loader."""
        return toml_of(self.data(document))

    def merged(self, base: D, ours: D, theirs: D) -> D:
        """Combine two edited versions of `base`, or else raise `MergeConflict`."""
        data = merged_tables(self.data(base), self.data(ours), self.data(theirs))
        try:
            return self.read("", toml_of(data))
        except BadFile:
            raise MergeConflict from None

    def read_data(self, file: object, data: bytes) -> D:
        return self.read(file, self.decode(file, data))

    @property
    def files(self) -> UserFiles[str]:
        """The player's files of this type. Reading one gives its document's name."""

        def read_name(path: Path) -> str:
            return self.name_of(self.for_file(path).read_data(path.name, read_bytes(path)))

        return UserFiles(f"{self.game}/{self.folder_name}", self.suffix, read_name)
