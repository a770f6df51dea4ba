"""A document being edited, and the file and the draft that go with it."""

import contextlib
import time
from collections.abc import Callable
from pathlib import Path
from typing import Generic, NamedTuple

from textquest.core import limits
from textquest.core.errors import BadFile, NewerFile
from textquest.editor.document_type import DocumentType
from textquest.editor.merging import MergeConflict
from textquest.editor.original_file import OriginalFile, encoded
from textquest.editor.undo_history import D, UndoHistory
from textquest.store.atomic_files import contents_or_none, write_if_unchanged
from textquest.store.built_in_content import is_built_in
from textquest.store.drafts import Draft, DraftFile, read_draft
from textquest.ui.shell import Shell


class Merge(NamedTuple, Generic[D]):
    """Our changes, combined with those that were made to the file elsewhere."""

    base: D
    theirs: OriginalFile[D]
    document: D


class SaveSuccess(NamedTuple, Generic[D]):
    path: Path
    contents: bytes
    merge: Merge[D] | None


class SaveConflict(NamedTuple):
    """Nothing was written, because the file holds changes that can't be merged with ours."""

    found: bytes
    problem: str  # A sentence for the player.
    replaceable: bool = True


class OpenDocument(Generic[D]):
    def __init__(
        self,
        shell: Shell,
        doc_type: DocumentType[D],
        file: object,
        original: bytes,
        path: Path | None = None,
    ) -> None:
        """`file` is for messages. Without a `path`, saving asks for one."""
        self.doc_type = doc_type
        self.path = path
        self._writer = shell.writer
        self._original = OriginalFile(doc_type, file, original)
        # What the file held when we last read or wrote it. None if that isn't known.
        self._seen = original if path else None
        self.history = UndoHistory(self._original.document)
        self._saved: D | None = self.history.now
        self._draft = DraftFile(shell.folder)
        self._drafted: D | None = None
        self._outcome: SaveSuccess[D] | SaveConflict | None = None

    @classmethod
    def new(
        cls, shell: Shell, doc_type: DocumentType[D], document: D, path: Path | None = None
    ) -> "OpenDocument[D]":
        opened = cls(shell, doc_type, f"new {doc_type.noun}", encoded(doc_type.source_of(document)))
        opened.path = path
        return opened

    @classmethod
    def resumed(cls, shell: Shell, doc_type: DocumentType[D], file: Path) -> "OpenDocument[D]":
        """Open a draft, with whatever has been changed in its file since, if that merges."""
        draft_file, draft = DraftFile(shell.folder, file), read_draft(file)
        opened = cls(shell, doc_type, file, encoded(draft.text))
        opened._saved, opened._draft = None, draft_file
        if draft.path:
            opened.path, opened._seen = Path(draft.path), draft.base
            with contextlib.suppress(BadFile, MergeConflict):  # Saving will ask what to do.
                if (found := contents_or_none(opened.path)) and draft.base not in (None, found):
                    opened._adopt(opened._merge(opened.history.now, found))
        return opened

    def offer_undo(self, saved: bytes) -> None:
        """Put the file that a draft was made from one step behind it."""
        with contextlib.suppress(BadFile):
            now, self._saved = (
                self.history.now,
                OriginalFile(self.doc_type, self.path, saved).document,
            )
            self.history = UndoHistory(self._saved)
            self.history.change(now)

    @property
    def unsaved(self) -> bool:
        return self.history.now != self._saved

    def contents(self, document: D) -> bytes:
        """The file that was opened, with nothing changed but what was edited."""
        return self._original.contents(document)

    def write(self, path: Path, replacing: bytes | None = None) -> None:
        """Save, on the background writer. Call `finish_saving` before the next edit.

        `replacing` is what the player has agreed to lose. Anything else in the file is merged.
        """
        document, found, merge = self.history.now, contents_or_none(path), None
        contents = self.contents(document)
        seen = self._seen if path == self.path else None
        if found is not None and found not in (seen, replacing, contents):
            if seen is None:
                problem = f"{path.name} may hold changes that were made elsewhere."
                self._outcome = self._unreadable(path, found) or SaveConflict(found, problem)
                return
            try:
                merge = self._merge(document, found)
            except (BadFile, MergeConflict):
                problem = (
                    f"{path.name} was changed elsewhere, in ways that clash with your changes."
                )
                self._outcome = self._unreadable(path, found) or SaveConflict(found, problem)
                return
            contents = merge.theirs.contents(merge.document)
        if contents != found:
            damaged = bool(found and found == replacing and self._unreadable(path, found))
            write_document_file(path, contents, found, damaged)
        self._outcome = SaveSuccess(path, contents, merge)

    def finish_saving(self) -> SaveSuccess[D] | SaveConflict | None:
        """Take in the result of `write`, and return it. Only then is the draft removed."""
        outcome, self._outcome = self._outcome, None
        if isinstance(outcome, SaveSuccess):
            if outcome.merge:
                self._adopt(outcome.merge)
            self.path, self._seen, self._saved = outcome.path, outcome.contents, self.history.now
            self._writer.submit(self._draft.remove)
        return outcome

    def keep_draft(self, document: D | None = None) -> None:
        self._writer.submit(self.draft_writer(document))

    def draft_writer(self, document: D | None = None) -> Callable[[], None]:
        """Return a job that stores the work as it is now, or else `document`, as the draft."""
        document = self.history.now if document is None else document
        if document == self._saved:
            return self._draft.remove
        doc_type, original, path, base = (
            self.doc_type,
            self._original,
            str(self.path or ""),
            self._seen,
        )

        def write() -> None:
            if document is not self._drafted or not self._draft.is_intact:
                name, text = doc_type.name_of(document), original.text(document)
                self._draft.write(
                    Draft(doc_type.game, doc_type.noun, name, time.time(), path, text, base)
                )
                self._drafted = document

        return write

    def abandon(self) -> None:
        """Let the changes go, and keep no draft of them."""
        self._saved = self.history.now

    def _merge(self, ours: D, found: bytes) -> Merge[D]:
        assert self._seen is not None
        base, theirs = (
            OriginalFile(self.doc_type, self.path, data) for data in (self._seen, found)
        )
        return Merge(
            base.document, theirs, self.doc_type.merged(base.document, ours, theirs.document)
        )

    def _adopt(self, merge: Merge[D]) -> None:
        """Undo takes back only our own changes, so it can't lose those that were merged in."""
        base, theirs, document = merge
        self._original, self._seen = theirs, theirs.data
        self.history.rebase(
            document, lambda ours: self.doc_type.merged(base, ours, theirs.document)
        )

    def _unreadable(self, path: Path, found: bytes) -> SaveConflict | None:
        try:
            OriginalFile(self.doc_type, path.name, found)
        except BadFile as error:
            problem = f"{path.name} was changed elsewhere, and now can't be read.\n\n{error}"
            return SaveConflict(found, problem, replaceable=not isinstance(error, NewerFile))
        return None


def write_document_file(
    path: Path, data: bytes, seen: bytes | None = None, damaged: bool = False
) -> None:
    """Call `write_if_unchanged`, unless the file is built in or would be too large to read."""
    if is_built_in(path):
        raise BadFile(path, "built-in files are never overwritten; save it somewhere else")
    if len(data) > limits.FILE_BYTES:
        limit = limits.FILE_BYTES // 1_000_000
        raise BadFile(path, f"it would be larger than the limit of {limit} MB")
    write_if_unchanged(path, data, seen, damaged=damaged)
