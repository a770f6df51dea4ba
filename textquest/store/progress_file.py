"""The file of a player's records in one game, across all saves. Records are only ever added."""

import contextlib
import time
from abc import ABC, abstractmethod
from pathlib import Path
from typing import Generic, TypeVar

from textquest.core.errors import BadFile
from textquest.core.game import Json
from textquest.store.atomic_files import (
    FileChanged,
    backup_path,
    contents_or_none,
    set_aside,
    write_atomically,
    write_if_unchanged,
)
from textquest.store.save_file import DamagedFile, Save, dump_save, read_save

FILE_NAME = "player.records"
T = TypeVar("T")


class ProgressFile(ABC, Generic[T]):
    game: str
    contents: str  # Messages call the records by this plural noun.

    @abstractmethod
    def empty(self) -> T: ...

    @abstractmethod
    def merge(self, old: T, new: T) -> T: ...

    @abstractmethod
    def from_data(self, data: Json) -> T:
        """Rebuild records from JSON. Bad data raises LookupError, TypeError or AttributeError."""

    @abstractmethod
    def to_data(self, records: T) -> tuple[str, Json]:
        """Return a one-line summary of the records, and their JSON data."""

    def path(self, folder: Path) -> Path:
        return folder / self.game / FILE_NAME

    def read(self, folder: Path) -> tuple[T, str]:
        """Return the records, and a message for the player if their file was bad."""
        path = self.path(folder)
        try:
            return self._read(path), ""
        except DamagedFile as damage:
            with contextlib.suppress(BadFile):
                aside = set_aside(path)
                earlier = self.empty()
                with contextlib.suppress(BadFile):
                    earlier = self._read(backup_path(path))
                    write_atomically(path, self._dump(earlier), keep_previous=False)
                return earlier, f"Your {self.contents} were damaged, and are kept as {aside}"
            return self.empty(), str(damage)
        except BadFile as error:
            return self.empty(), str(error)

    def add(self, folder: Path, new: T) -> None:
        """Merge new records into the file, which another copy of the program may have changed."""
        path = self.path(folder)
        self.read(folder)  # Reading sets a damaged file aside.
        while True:
            seen, old = contents_or_none(path), self._read(path)
            with contextlib.suppress(FileChanged):
                if (records := self.merge(old, new)) != old:
                    write_if_unchanged(path, self._dump(records), seen)
                return

    def _read(self, path: Path) -> T:
        try:
            return self.from_data(read_save(path).data) if path.exists() else self.empty()
        except OSError:
            return self.empty()
        except (LookupError, TypeError, AttributeError):
            problem = "the records are damaged: a field is missing or wrong"
            raise DamagedFile(path, problem) from None

    def _dump(self, records: T) -> bytes:
        summary, data = self.to_data(records)
        return dump_save(Save(self.game, summary, time.time(), data))
