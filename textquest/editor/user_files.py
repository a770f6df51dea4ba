"""Every file that an editor reads, writes, lists or removes is reached through here."""

import os
import re
from pathlib import Path
from typing import NamedTuple, Protocol

from textquest.core import limits
from textquest.core.errors import BadFile
from textquest.store.atomic_files import erase, unused, write_if_unchanged
from textquest.store.data_folder import expand_home
from textquest.store.save_file import Damaged, Save, dump_save, read_save
from textquest.store.text_files import read_bytes

DRAFT_SUFFIX = ".draft"


class Drawer(Protocol):
    """Where one kind of file is kept."""

    game: str
    folder_name: str
    suffix: str


class Draft(NamedTuple):
    """Work that was left unsaved."""

    game: str
    noun: str
    name: str
    left_at: float
    path: str  # The file that it is a change to, if any.
    text: str
    base: bytes | None = None  # What that file held before the change, if that is known.


class Cabinet:
    def __init__(self, folder: Path) -> None:
        self._folder = folder

    def folder(self, drawer: Drawer) -> Path:
        return self._folder / drawer.game / drawer.folder_name

    def own(self, drawer: Drawer) -> list[Path]:
        return _listing(self.folder(drawer), drawer.suffix)

    def named(self, drawer: Drawer, name: str) -> Path:
        """A file among the player's own. Only a name's letters and digits reach it."""
        words = re.findall(r"[^\W_]+", re.sub("['’]", "", name.casefold()))
        stem = "-".join(words)[: limits.NAME_LENGTH] or "untitled"
        return self.folder(drawer) / (stem + drawer.suffix)

    def fresh(self, drawer: Drawer, name: str) -> Path:
        return unused(self.named(drawer, name))

    def typed(self, drawer: Drawer, text: str, hosted: bool = False, name: str = "") -> Path:
        """The file that a player means. This is the only way out of his own folder.

        If he gives a folder, the file in it is called after `name`.
        """
        # A file dropped on a terminal comes in quotes, or with its spaces escaped.
        text = text.strip().strip("\"'").replace("\\ ", " ")
        if hosted or "/" not in text:
            listed = (path for path in self.own(drawer) if text in (path.name, path.stem))
            return next(listed, self.named(drawer, text.removesuffix(drawer.suffix))).absolute()
        path = expand_home(text).absolute()
        if name and (text.endswith("/") or os.path.isdir(path)):  # noqa: PTH112  (never raises)
            return path / self.named(drawer, name).name
        return path if path.suffix or self.holds(path) else Path(f"{path}{drawer.suffix}")

    def holds(self, path: Path) -> bool:
        return os.path.lexists(path)

    def is_built_in(self, path: Path) -> bool:
        # The launcher lists drafts, and must not wait for this.
        from textquest.store.built_in_content import is_built_in

        return is_built_in(path)

    @staticmethod
    def read(path: Path) -> bytes:
        return read_bytes(path, limits.FILE_BYTES)

    def write(
        self, path: Path, data: bytes, seen: bytes | None = None, damaged: bool = False
    ) -> None:
        if self.is_built_in(path):
            raise BadFile(path, "built-in files are never overwritten; save it somewhere else")
        if len(data) > limits.FILE_BYTES:
            limit = limits.FILE_BYTES // 1_000_000
            raise BadFile(path, f"it would be larger than the limit of {limit} MB")
        write_if_unchanged(path, data, seen, damaged=damaged)

    def remove(self, path: Path) -> None:
        erase(path)

    def drafts(self) -> dict[Path, Draft]:
        """The latest first. A damaged one is left where it is, and hides none of the others."""
        found = []
        for path in _listing(self._folder / "drafts", DRAFT_SUFFIX):
            try:
                found.append((path, self.read_draft(path)))
            except BadFile:
                continue
        return dict(sorted(found, key=lambda entry: -entry[1].left_at))

    def new_draft(self) -> Path:
        return self._folder / "drafts" / (os.urandom(6).hex() + DRAFT_SUFFIX)

    def read_draft(self, path: Path) -> Draft:
        game, name, left_at, data = read_save(path)
        noun, file, text = (data.get(key) for key in ("noun", "path", "text"))
        if not (isinstance(noun, str) and isinstance(file, str) and isinstance(text, str)):
            raise Damaged(path, "this is not a draft")
        base = data.get("base")
        seen = base.encode("latin-1", errors="replace") if isinstance(base, str) else None
        return Draft(game, noun, name, left_at, file, text, seen)


def dump_draft(draft: Draft) -> bytes:
    data = {"noun": draft.noun, "path": draft.path, "text": draft.text}
    if draft.base is not None:
        data["base"] = draft.base.decode("latin-1")  # One character for each byte.
    return dump_save(Save(draft.game, draft.name, draft.left_at, data))


def _listing(folder: Path, suffix: str) -> list[Path]:
    try:
        paths = sorted(folder.iterdir(), key=lambda path: path.name.casefold())
    except OSError:
        return []
    return [path for path in paths if path.suffix.lower() == suffix and path.name[0] != "."]
