"""Keeping the draft of one open editor."""

from collections.abc import Callable
from pathlib import Path

from textquest.editor.user_files import Cabinet, Draft, dump_draft
from textquest.store.atomic_files import FileChanged, contents_or_none, erase, write_if_unchanged
from textquest.ui.save_retry import save_or_ask
from textquest.ui.shell import Shell


class DraftFile:
    """Two copies of the program may resume one draft. Neither replaces or removes the other's."""

    def __init__(self, cabinet: Cabinet, resumed: Path | None = None) -> None:
        self._cabinet = cabinet
        self._path = resumed or cabinet.new_draft()
        self._seen = contents_or_none(resumed) if resumed else None

    @property
    def is_intact(self) -> bool:
        """Whether the file holds the draft that this editor last read or wrote."""
        return self._seen is not None and contents_or_none(self._path) == self._seen

    def write(self, draft: Draft) -> None:
        data = dump_draft(draft)
        try:
            write_if_unchanged(self._path, data, self._seen, keep_previous=False)
        except FileChanged:
            self._path = self._cabinet.new_draft()
            write_if_unchanged(self._path, data, None, keep_previous=False)
        self._seen = data

    def remove(self) -> None:
        if self.is_intact:
            erase(self._path)
        self._seen = None


def leave_with_draft(
    shell: Shell, write: Callable[[], object], leave: Callable[[], object], message: str
) -> None:
    """Call `leave` and show `message` once `write` has stored a draft. Otherwise ask what to do."""
    stored = False

    def store() -> None:
        nonlocal stored
        write()
        stored = True

    def go() -> None:
        if stored and message:
            shell.notify(message)
        leave()

    save_or_ask(shell, store, go, anyway="Leave anyway")
