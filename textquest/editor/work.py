"""A document being edited, and the file and the draft that go with it."""

import contextlib
import time
from pathlib import Path
from typing import Generic

from tomlkit.exceptions import TOMLKitError

from textquest.core.errors import BadFile, NewerFile
from textquest.editor.cabinet import Cabinet, Draft
from textquest.editor.craft import Craft
from textquest.editor.history import D, History
from textquest.editor.patching import patched, with_comments_of
from textquest.store.files import set_aside
from textquest.store.text import decode
from textquest.ui.shell import Shell

DRAFT_EVERY = 30  # Seconds. A power cut gives no warning.


class Work(Generic[D]):
    def __init__(
        self, shell: Shell, craft: Craft[D], file: object, original: bytes, path: Path | None = None
    ) -> None:
        """`file` is for messages. Without a `path`, saving asks for one."""
        self.craft = craft
        self.path = path
        self.cabinet = Cabinet(shell.folder)
        self._scribe = shell.scribe
        self._original = original
        self._sound = original  # Known to load, so that saving needn't try it again.
        self._source = craft.decode(file, original)
        self._first = craft.read(file, self._source)
        self.history = History(self._first)
        self._saved: D | None = self._first
        self._draft = self.cabinet.new_draft()
        self._drafted_at = time.monotonic()

    @classmethod
    def new(cls, shell: Shell, craft: Craft[D], document: D, path: Path | None = None) -> "Work[D]":
        return cls(shell, craft, f"new {craft.noun}", _encoded(craft.source_of(document)), path)

    @classmethod
    def resumed(cls, shell: Shell, craft: Craft[D], file: Path) -> "Work[D]":
        draft = Cabinet(shell.folder).read_draft(file)
        work = cls(
            shell, craft, file, _encoded(draft.text), Path(draft.path) if draft.path else None
        )
        work._saved, work._draft = None, file
        return work

    def offer_undo(self, saved: bytes) -> None:
        """Put the file that a draft was made from one step behind it."""
        with contextlib.suppress(BadFile):
            self._saved = self.craft.read(self.path, decode(self.path, saved))
            self.history = History(self._saved)
            self.history.change(self._first)

    @property
    def unsaved(self) -> bool:
        return self.history.now != self._saved

    def contents(self, document: D) -> bytes:
        """The file that was opened, with nothing changed but what was edited."""
        if document == self._first:
            return self._original
        text = self._text(document)
        return _encoded(text.replace("\n", "\r\n") if b"\r\n" in self._original else text)

    def save(self, path: Path) -> None:
        """In the background. If it fails, the shell says so and the work is unsaved again."""
        document, home = self.history.now, self.path
        self._saved, self.path = document, path

        def write() -> None:
            try:
                if path == home:
                    self._spare_if_damaged(path)
                self.cabinet.write(path, contents := self.contents(document))
                self._sound = contents
            except BadFile:
                self._saved, self.path = None, home
                raise
            self._drop_draft()

        self._scribe.submit(write)

    def keep_draft_if_due(self) -> None:
        if time.monotonic() - self._drafted_at >= DRAFT_EVERY:
            self.keep_draft()

    def keep_draft(self) -> None:
        self._drafted_at = time.monotonic()
        document, craft = self.history.now, self.craft

        def write() -> None:
            if document == self._saved:  # Asked only now, when any save before it has ended.
                self._drop_draft()
                return
            name, path, text = craft.name_of(document), str(self.path or ""), self._text(document)
            draft = Draft(craft.game, craft.noun, name, time.time(), path, text)
            self.cabinet.write_draft(self._draft, draft)

        self._scribe.submit(write)

    def abandon(self) -> None:
        """Let the changes go, and keep no draft of them."""
        self._scribe.finish()
        self._saved = self.history.now

    def _spare_if_damaged(self, path: Path) -> None:
        """It may have been mistyped in a text editor since this work, or its draft, was begun."""
        try:
            changed = path.is_file() and self.cabinet.read(path) != self._sound
        except (OSError, BadFile):
            return  # Writing will say what is in the way.
        try:
            if changed:
                self.craft.read_file(path)
        except NewerFile:
            raise
        except BadFile:
            set_aside(path)

    def _drop_draft(self) -> None:
        if self.cabinet.holds(self._draft):
            self.cabinet.remove(self._draft)

    def _text(self, document: D) -> str:
        craft = self.craft
        plain = craft.source_of(document)
        before, after = craft.data(self._first), craft.data(document)
        # Best is the text as it was typed, trailing spaces and all, and then as we read it. A few
        # legal layouts are beyond tomlkit, and the edit then matters more than the layout.
        for as_typed in (True, False):
            with contextlib.suppress(TOMLKitError, BadFile, ValueError):
                source = self._original.decode("utf-8-sig") if as_typed else self._source
                text = patched(source.replace("\r\n", "\n"), before, after)
                if craft.read("", decode("", _encoded(text))) == craft.read("", plain):
                    return text
        return with_comments_of(self._source, plain)


def _encoded(text: str) -> bytes:
    return text.encode(errors="replace")
