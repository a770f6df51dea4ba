"""Listing and naming a player's own files, such as levels, parties and characters."""

import os
import re
from collections.abc import Callable
from pathlib import Path
from typing import Generic, NamedTuple, TypeVar

from textquest.core import limits
from textquest.core.errors import BadFile
from textquest.store.atomic_files import unused_path
from textquest.store.data_folder import expand_home

T = TypeVar("T")


class UserFiles(NamedTuple, Generic[T]):
    """One kind of file that a player keeps. Each method takes `saves`, the player's data folder."""

    subfolder: str  # For example, "tactics/parties".
    suffix: str
    read: Callable[[Path], T]

    def folder(self, saves: Path) -> Path:
        return saves / self.subfolder

    def paths(self, saves: Path) -> list[Path]:
        """Return the paths of the files, sorted by name. Hidden files are left out."""
        try:
            paths = sorted(self.folder(saves).iterdir(), key=lambda path: path.name.casefold())
        except OSError:
            return []
        return [p for p in paths if p.suffix.lower() == self.suffix and p.name[0] != "."]

    def read_all(self, saves: Path) -> dict[Path, T | BadFile]:
        """Return each file's contents, or its error, so that a bad file hides no other."""
        contents: dict[Path, T | BadFile] = {}
        for path in self.paths(saves):
            try:
                contents[path] = self.read(path)
            except BadFile as error:
                contents[path] = error
        return contents

    def path_for(self, saves: Path, name: str) -> Path:
        """Return the path of the file called `name`, using only the name's letters and digits."""
        words = re.findall(r"[^\W_]+", re.sub("['’]", "", name.casefold()))
        stem = "-".join(words)[: limits.NAME_LENGTH] or "untitled"
        return self.folder(saves) / (stem + self.suffix)

    def unused_path_for(self, saves: Path, name: str) -> Path:
        return unused_path(self.path_for(saves, name))

    def typed_path(self, saves: Path, text: str, hosted: bool = False, name: str = "") -> Path:
        """Return the path that a player means by `text`, which is a file's name or a path.

        A hosted player can't leave his own folder. In a typed folder, the file is called `name`.
        """
        # A file dropped on a terminal comes in quotes, or with its spaces escaped.
        text = text.strip().strip("\"'").replace("\\ ", " ")
        if hosted or "/" not in text:
            listed = (path for path in self.paths(saves) if text in (path.name, path.stem))
            return next(listed, self.path_for(saves, text.removesuffix(self.suffix))).absolute()
        path = expand_home(text).absolute()
        if name and (text.endswith("/") or os.path.isdir(path)):  # noqa: PTH112  (never raises)
            return path / self.path_for(saves, name).name
        return path if path.suffix or os.path.lexists(path) else Path(f"{path}{self.suffix}")
