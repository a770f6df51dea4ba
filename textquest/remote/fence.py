"""Keeping a player's process to its own files, and within its share of the disk.

Screens offer a hosted player no way out. This is for the one that forgets: Python's audit events
turn its attempt into an ordinary `OSError`. It is no defence against a flaw in Python itself.
"""

import errno
import os
import sys
from collections.abc import Iterable
from contextlib import suppress
from importlib import resources
from pathlib import Path
from typing import Any

from textquest.remote.terms import Ticket
from textquest.store.content import HOMES, home

BLOCK = 4096  # What even the smallest file takes.
WRITING = os.O_WRONLY | os.O_RDWR | os.O_CREAT | os.O_TRUNC
LISTING = {"os.listdir", "os.scandir"}
CHANGING = {"os.chmod", "os.mkdir", "os.remove", "os.rmdir", "os.truncate", "os.utime"}
FORBIDDEN = {
    *("os.exec", "os.fork", "os.forkpty", "os.posix_spawn", "os.system", "subprocess.Popen"),
    *("os.chdir", "os.link", "os.symlink", "ctypes.dlopen", "socket.sendto"),
}


class Fence:
    def __init__(self, ticket: Ticket) -> None:
        self._folder, self._gallery = ticket.folder, ticket.gallery
        self._limit = ticket.limits.disk_bytes
        self._others = (ticket.home, ticket.gallery.parent)
        packages = resources.files("textquest"), *map(home, HOMES)
        self._program = [Path(os.path.realpath(str(place))) for place in (*sys.path, *packages)]
        if sys.pycache_prefix:
            self._program.append(Path(sys.pycache_prefix).resolve())

    def put_up(self) -> None:
        """For the rest of the process's life."""
        sys.dont_write_bytecode = True
        sys.addaudithook(self.check)

    def check(self, event: str, details: tuple[Any, ...]) -> None:
        if event == "open":
            self._reach(details[0], writing=bool(details[2] & WRITING))
        elif event in LISTING or event in CHANGING:
            self._reach(details[0] or ".", writing=event in CHANGING)
        elif event == "os.rename":
            self._reach(details[0], writing=True)
            self._reach(details[1], writing=True)
            self._weigh(Path(details[1]))
        elif event in ("socket.bind", "socket.connect") and isinstance(details[1], str):
            if Path(details[1]).parent != self._gallery:
                raise PermissionError(errno.EACCES, "that is not allowed on this server")
        elif event in FORBIDDEN or event in ("socket.bind", "socket.connect"):
            raise PermissionError(errno.EACCES, "that is not allowed on this server")

    def _reach(self, name: Any, writing: bool) -> None:
        if isinstance(name, int):  # It is open already.
            return
        path = Path(os.path.realpath(os.fsdecode(name)))
        if _within(path, (self._folder, self._gallery)):
            return
        if writing or _within(path, self._others) or not _within(path, self._program):
            raise PermissionError(errno.EACCES, "on this server you have only your own folder")

    def _weigh(self, path: Path) -> None:
        """Past the limit nothing new is kept, but a game under way can still be saved."""
        if not _within(path.resolve(), (self._folder,)):
            return
        replacing = path.exists() or path.suffix == ".previous"
        if _disk_use(self._folder) > self._limit * (2 if replacing else 1):
            full = f"you are at this server's limit of {self._limit / 1e6:g} megabytes"
            raise OSError(errno.EDQUOT, f"{full}; erase a save or a file")


def _within(path: Path, folders: Iterable[Path]) -> bool:
    return any(map(path.is_relative_to, folders))


def _disk_use(folder: Path) -> int:
    used = 0
    for path in folder.rglob("*"):
        with suppress(OSError):
            used += max(path.stat().st_size, BLOCK)
    return used
