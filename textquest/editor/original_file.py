"""A file as it was opened, and what it becomes when only the edited values are rewritten."""

from functools import partial
from typing import Generic

from textquest.editor.document_type import Craft
from textquest.editor.toml_patching import rewritten
from textquest.editor.undo_history import D


class Original(Generic[D]):
    def __init__(self, craft: Craft[D], file: object, data: bytes) -> None:
        """`file` is for messages."""
        self.data = data
        self._craft = craft
        self.document = craft.read(file, craft.decode(file, data))

    def contents(self, document: D) -> bytes:
        """Return this file with nothing changed but what differs in `document`."""
        return self.data if document == self.document else encoded(self.text(document))

    def text(self, document: D) -> str:
        craft = self._craft
        before, after = craft.data(self.document), craft.data(document)
        return rewritten(self.data, before, after, partial(craft.read, ""))


def encoded(text: str) -> bytes:
    return text.encode(errors="replace")
