"""Drafts: files that hold the unsaved work of an editor or of the character generator."""

import os
from pathlib import Path
from typing import NamedTuple

from textquest.store.atomic_files import FileChanged, contents_or_none, erase, write_if_unchanged
from textquest.store.save_file import DamagedFile, Save, dump_save, read_save
from textquest.store.user_files import UserFiles


class Draft(NamedTuple):
    """A document that was left unsaved."""

    game: str
    noun: str  # The kind of document, such as "level".
    name: str
    left_at: float  # Seconds since 1970.
    path: str  # The file that was being edited, if there was one.
    text: str
    base: bytes | None = None  # What that file held before the edits, if that is known.


def read_draft(path: Path) -> Draft:
    game, name, left_at, data, _ = read_save(path)
    noun, file, text = (data.get(key) for key in ("noun", "path", "text"))
    if not (isinstance(noun, str) and isinstance(file, str) and isinstance(text, str)):
        raise DamagedFile(path, "this is not a draft")
    base = data.get("base")
    seen = base.encode("latin-1", errors="replace") if isinstance(base, str) else None
    return Draft(game, noun, name, left_at, file, text, seen)


def dump_draft(draft: Draft) -> bytes:
    data = {"noun": draft.noun, "path": draft.path, "text": draft.text}
    if draft.base is not None:
        data["base"] = draft.base.decode("latin-1")  # This gives one character for each byte.
    return dump_save(Save(draft.game, draft.name, draft.left_at, data))


DRAFTS = UserFiles("drafts", ".draft", read_draft)


def list_drafts(saves: Path) -> dict[Path, Draft]:
    """Return the player's readable drafts, the latest first."""
    found = [(path, d) for path, d in DRAFTS.read_all(saves).items() if isinstance(d, Draft)]
    return dict(sorted(found, key=lambda entry: -entry[1].left_at))


class DraftFile:
    """The file in which one open editor keeps its draft.

    Two copies of the program may resume one draft. Neither replaces or removes the other's work.
    """

    def __init__(self, saves: Path, resumed: Path | None = None) -> None:
        self._saves = saves
        self._path = resumed or self._new_path()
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
            self._path = self._new_path()
            write_if_unchanged(self._path, data, None, keep_previous=False)
        self._seen = data

    def remove(self) -> None:
        if self.is_intact:
            erase(self._path)
        self._seen = None

    def _new_path(self) -> Path:
        return DRAFTS.folder(self._saves) / (os.urandom(6).hex() + DRAFTS.suffix)
