"""Confining a player's process to its own files, and to its share of the disk.

No screen should offer a hosted player any other file. If one does, an audit hook turns the access
into an ordinary `OSError`. The hook is no defence against a flaw in Python itself.
"""

import errno
import os
import sqlite3
import sys
from collections.abc import Iterable
from importlib import resources
from pathlib import Path
from typing import Any, NoReturn
from urllib.parse import unquote, urlsplit

from textquest.remote.disk_quota import NO_ROOM, disk_use
from textquest.remote.messages import PlayerConfig
from textquest.remote.player.server_link import ServerLink
from textquest.store.built_in_content import CONTENT_ROOTS, content_root

# The program writes these files itself, so that no work is lost. Like files that exist already,
# they may take a player to twice the limit.
ESSENTIAL_SUFFIXES = {".previous", ".damaged", ".draft", ".records", ".sqlite"}
UNCOUNTED_SUFFIXES = (".tmp", ".lock")  # A temporary file counts once renamed, and a lock is empty.
WRITE_FLAGS = os.O_WRONLY | os.O_RDWR | os.O_CREAT | os.O_TRUNC
LIST_EVENTS = {"os.listdir", "os.scandir"}
CHANGE_EVENTS = {"os.chmod", "os.mkdir", "os.remove", "os.rmdir", "os.truncate", "os.utime"}
FORBIDDEN_EVENTS = {
    *("os.exec", "os.fork", "os.forkpty", "os.posix_spawn", "os.system", "subprocess.Popen"),
    *("os.chdir", "os.link", "os.symlink", "ctypes.dlopen"),
    *("socket.bind", "socket.connect", "socket.sendto"),
}


class FileGuard:
    def __init__(self, config: PlayerConfig, server: ServerLink) -> None:
        self._server = server
        self._folder, self._home = config.folder, config.home
        self._megabytes, self._reserved = config.limits.max_megabytes, config.reserved_bytes
        self._logged: set[str] = set()
        program = [*sys.path, resources.files("textquest"), *map(content_root, CONTENT_ROOTS)]
        program += filter(None, [sys.pycache_prefix])
        self._readable = [Path(os.path.realpath(str(folder))) for folder in program]

    def install(self) -> None:
        """Install the audit hook, which lasts for the rest of the process's life."""
        sys.dont_write_bytecode = True
        sys.addaudithook(self.check)

    def check(self, event: str, details: tuple[Any, ...]) -> None:
        if event == "open" and not isinstance(details[0], int):
            name, writing = os.fsdecode(details[0]), bool(details[2] & WRITE_FLAGS)
            self._check_access(name, writing)
            if writing and not name.endswith(UNCOUNTED_SUFFIXES):
                self._check_quota(Path(name))
        elif event == "sqlite3.connect":
            self._check_database(os.fsdecode(details[0]))
        elif event in LIST_EVENTS or event in CHANGE_EVENTS:
            self._check_access(details[0] or ".", writing=event in CHANGE_EVENTS)
        elif event == "os.rename":
            self._check_access(details[0], writing=True)
            self._check_access(details[1], writing=True)
            self._check_quota(Path(details[1]))
        elif event in FORBIDDEN_EVENTS:
            raise PermissionError(errno.EACCES, "that is not allowed on this server")

    def _check_access(self, name: Any, writing: bool) -> None:
        if isinstance(name, int):  # A descriptor was checked when it was opened.
            return
        path = Path(os.path.realpath(os.fsdecode(name)))
        if path.is_relative_to(self._folder):
            return
        if writing or path.is_relative_to(self._home) or not _within(path, self._readable):
            raise PermissionError(errno.EACCES, "on this server you have only your own folder")

    def _check_database(self, name: str) -> None:
        """Check a database as it is opened, since SQLite raises no audit event when it writes."""
        if name == ":memory:":
            return
        path = unquote(urlsplit(name).path) if name.startswith("file:") else name
        try:
            self._check_access(path, writing=True)
            self._check_quota(Path(path))
        except OSError as error:
            refusal = sqlite3.OperationalError(error.strerror)
            refusal.sqlite_errorcode = sqlite3.SQLITE_CANTOPEN
            raise refusal from None

    def _check_quota(self, path: Path) -> None:
        """Refuse to write `path` if the player is over their own limit, or the server's quota."""
        if not _within(path.resolve(), (self._folder,)):
            return
        used = max(disk_use(self._folder), 1)
        essential = path.exists() or not ESSENTIAL_SUFFIXES.isdisjoint(path.suffixes)
        if used > round(self._megabytes * 1e6) * (2 if essential else 1):
            full = f"you are at this server's limit of {self._megabytes:g} megabytes"
            self._refuse_space(f"{full}; erase a save or a file")
        if used > self._reserved:
            self._reserved = max(self._server.reserve_disk(used, essential), self._reserved)
        if not self._reserved:
            self._refuse_space(NO_ROOM)
        if used > self._reserved:
            self._refuse_space("this server's disk is full; erase a save or a file")

    def _refuse_space(self, reason: str) -> NoReturn:
        if reason not in self._logged:
            self._logged.add(reason)
            self._server.log(f"a file was refused: {reason}")
        raise OSError(errno.EDQUOT, reason)


def _within(path: Path, folders: Iterable[Path]) -> bool:
    return any(map(path.is_relative_to, folders))
