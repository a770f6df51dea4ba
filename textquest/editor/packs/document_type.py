"""A pack's `pack.toml` as its editor holds it, which may be unfinished."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, NamedTuple, Self

from textquest.core.game import Json
from textquest.core.pack import FORMAT, SUFFIX, usual_id
from textquest.core.toml_document import TomlTable
from textquest.editor.document_type import BuiltInDocument, DocumentType
from textquest.editor.levels.level_document import value_or, with_key
from textquest.kit import Kit
from textquest.store.pack_library import FOLDER
from textquest.ui.shell import Shell

NOUN = "pack"


class PackDocument(NamedTuple):
    keys: Json

    @property
    def levels(self) -> list[str]:
        """The levels' files, spelt as they are in the list."""
        return list(self.keys.get("levels", ()))

    def text(self, key: str) -> str:
        return value_or(self.keys, key, "")

    def with_text(self, key: str, text: str) -> "PackDocument":
        """Set or remove a key. A pack with no `id` first gets the one that its passwords go by."""
        keys = self.keys
        if key in ("title", "author") and not self.text("id").strip():
            keys = with_key(keys, "id", usual_id(self.text("title"), self.text("author")))
        return PackDocument(with_key(keys, key, text))

    def with_levels(self, levels: list[str]) -> "PackDocument":
        return PackDocument({**self.keys, "levels": levels})


class PackType(DocumentType[PackDocument]):
    noun, folder_name, suffix = NOUN, FOLDER, SUFFIX
    blurb = "A whole campaign, with a story and passwords, in one file."

    def __init__(self, kit: Kit[Any], game_title: str) -> None:
        self.kit, self.game, self.title = kit, kit.name, f"{game_title} packs"

    def for_file(self, path: Path | None) -> Self:
        """A manifest needs no tables, so it opens even if they are wrong."""
        return self

    def read(self, file: object, source: str) -> PackDocument:
        table = TomlTable.parse(file, source)
        table.check_format(FORMAT)
        table.choice("game", [self.game])
        table.items("levels", str)
        return PackDocument(table.values())

    def data(self, document: PackDocument) -> Json:
        return document.keys

    def name_of(self, document: PackDocument) -> str:
        return document.text("title")

    def create(self, shell: Shell, then: Callable[[PackDocument], None]) -> None:
        then(PackDocument({"format": FORMAT, "game": self.game, "title": "My Pack", "levels": []}))

    def built_in_documents(self) -> Sequence[BuiltInDocument]:
        return ()
