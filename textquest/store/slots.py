"""Numbered save slots, each of which one running program at a time may write."""

import contextlib
import fcntl
import json
import os
import re
from pathlib import Path

from textquest.core.errors import BadFile, TextquestError
from textquest.core.game import Json
from textquest.store.atomic_files import backup_path, erase, set_aside, write_atomically
from textquest.store.save_file import DamagedFile, Save, dump_save, read_save


class SlotInUse(TextquestError):
    """The error for a save slot that another copy of the program has claimed."""


class Slot:
    def __init__(self, folder: Path, game: str, number: int) -> None:
        self.game = game
        self.number = number
        self.path = folder / game / f"slot{number}.save"
        self.may_overwrite = False  # The player has chosen to replace whatever the slot holds.
        self._lock_path = self.path.with_suffix(".lock")
        self._lock: int | None = None

    @property
    def empty(self) -> bool:
        return not os.path.lexists(self.path) and not os.path.lexists(backup_path(self.path))

    def changed_at(self) -> float:
        """Return the time at which the save was last written, or 0 if there is none."""
        try:
            return self.path.stat().st_mtime
        except OSError:
            return 0

    def read(self) -> Save:
        if not os.path.lexists(self.path) and not self.empty:
            raise DamagedFile(self.path, "the latest save is missing")
        return read_save(self.path)

    def read_backup(self) -> Save | None:
        try:
            return read_save(backup_path(self.path))
        except BadFile:
            return None

    def claim(self) -> None:
        """Lock the slot against other programs until `release`, or until this program ends."""
        while self._lock is None:
            try:
                self.path.parent.mkdir(parents=True, exist_ok=True)
                lock = os.open(self._lock_path, os.O_RDWR | os.O_CREAT, 0o666)
            except OSError:
                return  # The disk is read-only. Play goes on, and each save will report failure.
            try:
                fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
            except BlockingIOError:
                os.close(lock)
                problem = f"slot {self.number} is open in another copy of Textquest"
                raise SlotInUse(problem) from None
            except OSError:
                pass  # The file system has no locks.
            if os.fstat(lock).st_nlink:
                self._lock = lock
            else:  # The lock file's last holder removed it just after it was opened here.
                os.close(lock)

    def release(self) -> None:
        if self._lock is not None:
            with contextlib.suppress(OSError):
                self._lock_path.unlink()
            os.close(self._lock)
            self._lock = None

    def write(self, save: Save) -> None:
        """Store a save. A damaged one is first set aside, unless the player chose to replace it."""
        self.claim()
        if os.path.lexists(self.path) and not self.may_overwrite:
            try:
                read_save(self.path)
            except DamagedFile:
                set_aside(self.path)
        write_atomically(self.path, dump_save(save))
        self.may_overwrite = False

    def set_aside(self) -> Path | None:
        """Rename the slot's damaged save, and return its new path, or None if it is missing."""
        return set_aside(self.path) if os.path.lexists(self.path) else None

    def erase(self) -> None:
        self.claim()
        erase(self.path)


def used_slots(folder: Path, game: str) -> list[Slot]:
    names: list[str] = []
    with contextlib.suppress(OSError):
        names = [path.name for path in (folder / game).iterdir()]
    found = (re.fullmatch(r"slot([1-9]\d{0,5})\.save(\.previous)?", name) for name in names)
    return [Slot(folder, game, number) for number in sorted({int(m[1]) for m in found if m})]


def claim_slot_for(folder: Path, game: str, data: Json) -> Slot:
    """Claim a slot that already holds exactly this data, or else a free one."""
    as_stored = json.loads(json.dumps(data))
    for slot in used_slots(folder, game):
        with contextlib.suppress(BadFile, SlotInUse):
            if slot.read().data == as_stored:
                slot.claim()
                return slot
    return claim_free_slot(folder, game)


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
