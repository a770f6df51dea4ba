"""A document that is open in an editor, with its undo history, its file and its draft."""

import contextlib
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Generic, NamedTuple, Self

from textquest.core import limits
from textquest.core.errors import BadFile, NewerFile
from textquest.editor.document_type import DocumentType
from textquest.editor.merging import MergeConflict
from textquest.editor.original_file import OriginalFile, encoded
from textquest.editor.undo_history import D, UndoHistory
from textquest.store.atomic_files import contents_or_none, write_if_unchanged
from textquest.store.built_in_content import is_built_in
from textquest.store.drafts import Draft, DraftFile, read_draft
from textquest.store.text_files import can_read, read_bytes
from textquest.ui.shell import Shell


class Merge(NamedTuple, Generic[D]):
    """The result of combining a player's edits with changes made to the file elsewhere."""

    base: D
    theirs: OriginalFile[D]
    document: D


class SaveSuccess(NamedTuple, Generic[D]):
    path: Path
    contents: bytes
    merge: Merge[D] | None


class SaveConflict(NamedTuple):
    """A save that wrote nothing, because the file has changes that can't be merged."""

    found: bytes
    problem: str  # This sentence is shown to the player.
    replaceable: bool = True


class OpenDocument(Generic[D]):
    def __init__(self, shell: Shell, doc_type: DocumentType[D], file: object, data: bytes) -> None:
        """Open the document in `data`. `file` names it in error messages."""
        self.doc_type = doc_type
        self.path: Path | None = None  # Where Save writes. Without a path, it asks for one.
        self._writer = shell.writer
        self._original = OriginalFile(doc_type, file, data)
        self._seen: bytes | None = None  # What `path` held when last read or written, if known.
        self.history = UndoHistory(self._original.document)
        self._saved: D | None = self.history.now
        self._draft = DraftFile(shell.folder)
        self._drafted: D | None = None
        self._outcome: SaveSuccess[D] | SaveConflict | None = None

    @classmethod
    def from_file(cls, shell: Shell, doc_type: DocumentType[D], path: Path) -> Self:
        """Open a file. A built-in file opens as a copy, which has no path yet."""
        opened = cls(shell, doc_type.for_file(path), path, data := read_bytes(path))
        if not is_built_in(path):
            opened.path, opened._seen = path, data
        return opened

    @classmethod
    def from_draft(cls, shell: Shell, doc_type: DocumentType[D], file: Path) -> Self:
        """Open a draft, and merge in any later changes to its file if that is possible."""
        draft_file, draft = DraftFile(shell.folder, file), read_draft(file)
        doc_type = doc_type.for_file(Path(draft.path) if draft.path else None)
        opened = cls(shell, doc_type, file, encoded(draft.text))
        opened._saved, opened._draft = None, draft_file
        if draft.path:
            opened.path, opened._seen = Path(draft.path), draft.base
            with contextlib.suppress(BadFile, MergeConflict):  # Saving will ask what to do.
                if (found := contents_or_none(opened.path)) and draft.base not in (None, found):
                    opened._adopt(opened._merge(opened.history.now, found))
        return opened

    def offer_undo(self, saved: bytes) -> None:
        """Make one Undo go from a resumed draft back to `saved`, the contents of its file."""
        with contextlib.suppress(BadFile):
            self._saved, draft = self.doc_type.read_data(self.path, saved), self.history.now
            self.history = UndoHistory(self._saved)
            self.history.change(draft)

    @property
    def unsaved(self) -> bool:
        return self.history.now != self._saved

    def contents(self, document: D) -> bytes:
        """Return the bytes of the opened file, with only the edited values changed."""
        return self._original.contents(document)

    def write(self, path: Path, replacing: bytes | None = None) -> None:
        """Save to `path`, on the background writer. Call `finish_saving` before the next edit.

        `replacing` is what the player has agreed to lose. Anything else in the file is merged.
        """
        document, found, merge = self.history.now, contents_or_none(path), None
        contents = self.contents(document)
        seen = self._seen if path == self.path else None
        if found is not None and found not in (seen, replacing, contents):
            if seen is not None:
                with contextlib.suppress(BadFile, MergeConflict):
                    merge = self._merge(document, found)
            if merge is None:
                self._outcome = self._conflict(path.name, found, was_seen=seen is not None)
                return
            contents = merge.theirs.contents(merge.document)
        if contents != found:
            read = partial(self.doc_type.read_data, path.name)
            damaged = bool(found and found == replacing and not can_read(read, found))
            write_document_file(path, contents, found, damaged)
        self._outcome = SaveSuccess(path, contents, merge)

    def finish_saving(self) -> SaveSuccess[D] | SaveConflict | None:
        """Apply and return the outcome of `write`. After a success, remove the draft."""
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
        """Return a job that stores `document`, by default the current one, as the draft."""
        document = self.history.now if document is None else document
        if document == self._saved:
            return self._draft.remove
        game, noun = self.doc_type.game, self.doc_type.noun
        original, path, base = self._original, str(self.path or ""), self._seen

        def write() -> None:
            if document is not self._drafted or not self._draft.is_intact:
                name, text = self.doc_type.name_of(document), original.text(document)
                self._draft.write(Draft(game, noun, name, time.time(), path, text, base))
                self._drafted = document

        return write

    def abandon(self) -> None:
        """Discard the unsaved changes, so that no draft of them is kept."""
        self._saved = self.history.now

    def _merge(self, ours: D, found: bytes) -> Merge[D]:
        assert self._seen is not None
        base = self.doc_type.read_data(self.path, self._seen)
        theirs = OriginalFile(self.doc_type, self.path, found)
        return Merge(base, theirs, self.doc_type.merged(base, ours, theirs.document))

    def _adopt(self, merge: Merge[D]) -> None:
        """Continue from a merge. Undo then takes back only the player's own edits."""
        base, theirs, document = merge
        self._original, self._seen = theirs, theirs.data
        self.history.rebase(document, partial(self.doc_type.merged, base, theirs=theirs.document))

    def _conflict(self, name: str, found: bytes, was_seen: bool) -> SaveConflict:
        try:
            self.doc_type.read_data(name, found)
        except BadFile as error:
            problem = f"{name} was changed elsewhere, and now can't be read.\n\n{error}"
            return SaveConflict(found, problem, replaceable=not isinstance(error, NewerFile))
        clash = f"{name} was changed elsewhere, in ways that clash with your changes."
        unknown = f"{name} may hold changes that were made elsewhere."
        return SaveConflict(found, clash if was_seen else unknown)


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
