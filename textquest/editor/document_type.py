"""A kind of document that players edit, such as a level: how its files are read and written."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Generic, NamedTuple

from textquest.core.errors import BadFile
from textquest.core.game import Json
from textquest.editor.merging import MergeConflict, merged_tables
from textquest.editor.toml_patching import toml_of
from textquest.editor.undo_history import D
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
    noun: str  # For example, "level".
    folder_name: str  # The player's files are in this subfolder of the game's, such as "levels".
    suffix: str
    title: str  # The list of editors shows this, such as "Crystal levels".
    blurb: str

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
            return self.name_of(self.read_data(path.name, read_bytes(path)))

        return UserFiles(f"{self.game}/{self.folder_name}", self.suffix, read_name)
