"""Numbered save slots, each of which one running program at a time may write."""

import contextlib
import fcntl
import os
import re
from pathlib import Path

from textquest.core.errors import BadFile, TextquestError
from textquest.store.files import cause, previous, set_aside, write_atomically
from textquest.store.saves import Damaged, Save, dump_save, read_save


class SlotInUse(TextquestError):
    """Another copy of the program has the slot."""


class Slot:
    def __init__(self, folder: Path, game: str, number: int) -> None:
        self.game = game
        self.number = number
        self.path = folder / game / f"slot{number}.save"
        self._lock: int | None = None

    @property
    def empty(self) -> bool:
        return not os.path.lexists(self.path) and not os.path.lexists(previous(self.path))

    def read(self) -> Save:
        if not os.path.lexists(self.path) and not self.empty:
            raise Damaged(self.path, "the latest save is missing")
        return read_save(self.path)

    def read_previous(self) -> Save | None:
        try:
            return read_save(previous(self.path))
        except BadFile:
            return None

    def claim(self) -> None:
        """Keep other programs from this slot until `release`, or until this one ends."""
        if self._lock is not None:
            return
        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            lock = os.open(self.path.with_suffix(".lock"), os.O_RDWR | os.O_CREAT, 0o666)
        except OSError:
            return  # A read-only disk. Play goes on, and each save will say that it failed.
        try:
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            os.close(lock)
            raise SlotInUse(f"slot {self.number} is open in another copy of Textquest") from None
        except OSError:
            pass  # A file system without locks.
        self._lock = lock

    def release(self) -> None:
        if self._lock is not None:
            os.close(self._lock)
            self._lock = None

    def write(self, save: Save) -> None:
        """Never over a save that is damaged, from a later version or unreadable."""
        self.claim()
        if os.path.lexists(self.path):
            try:
                read_save(self.path)
            except Damaged:
                set_aside(self.path)
        write_atomically(self.path, dump_save(save))

    def set_aside(self) -> Path | None:
        """Move a damaged save out of the way, and say where to."""
        return set_aside(self.path) if os.path.lexists(self.path) else None

    def erase(self) -> None:
        self.claim()
        try:
            previous(self.path).unlink(missing_ok=True)
            self.path.unlink(missing_ok=True)
        except OSError as error:
            raise BadFile(self.path, f"could not be erased: {cause(error)}") from None


def used_slots(folder: Path, game: str) -> list[Slot]:
    try:
        names = [path.name for path in (folder / game).iterdir()]
    except OSError:
        return []
    found = (re.fullmatch(r"slot([1-9]\d{0,5})\.save(\.previous)?", name) for name in names)
    return [Slot(folder, game, number) for number in sorted({int(m[1]) for m in found if m})]


def claim_free_slot(folder: Path, game: str) -> Slot:
    number = 1
    while True:
        slot = Slot(folder, game, number)
        if slot.empty:
            with contextlib.suppress(SlotInUse):
                slot.claim()
                if slot.empty:  # Another program may have saved here and left in between.
                    return slot
                slot.release()
        number += 1
