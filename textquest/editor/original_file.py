"""A file as it was opened, and what it becomes when only the edited values are rewritten."""

from functools import partial
from typing import Generic

from textquest.editor.document_type import DocumentType
from textquest.editor.toml_patching import rewritten
from textquest.editor.undo_history import D


class OriginalFile(Generic[D]):
    def __init__(self, doc_type: DocumentType[D], file: object, data: bytes) -> None:
        """Parse a file's bytes. `file` names it in error messages."""
        self.data, self._doc_type = data, doc_type
        self.document = doc_type.read_data(file, data)

    def contents(self, document: D) -> bytes:
        """Return this file with nothing changed but what differs in `document`."""
        return self.data if document == self.document else encoded(self.text(document))

    def text(self, document: D) -> str:
        before, after = map(self._doc_type.data, (self.document, document))
        return rewritten(self.data, before, after, partial(self._doc_type.read, ""))


def encoded(text: str) -> bytes:
    return text.encode(errors="replace")
