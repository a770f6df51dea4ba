"""The server's total disk quota, and how much of it each player has reserved.

A player's process may fill its reservation without asking. As the quota runs out, the server
refuses new players first, then anyone's new files, and last the saves of games in progress.
"""

import os
import shutil
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

BLOCK_BYTES = 4096  # Even the smallest file takes this much space.
STEP_BYTES = 250_000  # Bytes are reserved this many at a time.
NEW_PLAYERS_SHARE, NEW_FILES_SHARE = 0.8, 0.9  # Each is refused above this share of the quota.
MIN_FREE_BYTES = 100_000_000  # With less free space on the disk, new players are refused too.
NO_ROOM = "this server has no room for new players' saves"


class DiskQuota:
    def __init__(self, home: Path, limit: int) -> None:
        self._home, self._limit = home, limit
        self._reserved: dict[Path, int] = {}  # The key is a player's folder.
        for folder in home.glob("players/*"):
            self.recount(folder)

    @property
    def used(self) -> int:
        """Return the bytes reserved for players and guests, plus those of the server's files."""
        return sum(self._reserved.values()) + _total_size(self._home.glob("*"))

    def is_over(self, share: float) -> bool:
        return self.used > share * self._limit

    def reserve(self, folder: Path, size: int, essential: bool = False) -> int:
        """Raise a folder's reservation to `size` bytes if there is room. Return the reservation."""
        held, wanted = self._reserved.get(folder, 0), _round_up_to_step(size)
        if held:
            share = 1 if essential else NEW_FILES_SHARE
        else:
            share = NEW_PLAYERS_SHARE * (shutil.disk_usage(self._home).free >= MIN_FREE_BYTES)
        if wanted > held and self.used + wanted - held <= share * self._limit:
            self._reserved[folder] = held = wanted
        return held

    def recount(self, folder: Path) -> None:
        """Set a folder's reservation to its present size, or delete a folder that has no data."""
        if holds_data(folder):
            self._reserved[folder] = _round_up_to_step(disk_use(folder))
        else:
            self.remove(folder)

    def remove(self, folder: Path) -> None:
        shutil.rmtree(folder, ignore_errors=True)
        self._reserved.pop(folder, None)


def disk_use(folder: Path) -> int:
    return _total_size(folder.rglob("*"))


def _total_size(paths: Iterable[Path]) -> int:
    used = 0
    for path in paths:
        with suppress(OSError):
            used += max(path.stat().st_size, BLOCK_BYTES)
    return used


def _round_up_to_step(size: int) -> int:
    return size + -size % STEP_BYTES


def holds_data(folder: Path) -> bool:
    """Return whether `folder` has anything but lock files in it, or can't all be read."""
    errors: list[OSError] = []
    names = (name for _, _, files in os.walk(folder, onerror=errors.append) for name in files)
    return any(not name.endswith(".lock") for name in names) or bool(errors)
