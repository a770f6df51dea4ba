"""A temporary folder that the program can't get out of, whatever path is typed into it.

It guards against accidents, by Python's audit events. To the program, the rest of the machine is
a disk that it may not use, with no other programs on it.
"""

import contextlib
import errno
import os
import sys
import tempfile
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Any
from unittest.mock import patch
from urllib.parse import unquote

READABLE_FOLDERS = (Path(__file__).resolve().parents[2], Path(sys.prefix), Path(sys.base_prefix))
WRITING = os.O_WRONLY | os.O_RDWR | os.O_CREAT | os.O_TRUNC
LAUNCHING = {"subprocess.Popen", "os.exec", "os.fork", "os.forkpty", "os.posix_spawn", "os.system"}
# How many of each event's first arguments are paths.
CHANGING = {"os.rename": 2, "os.link": 2, "os.symlink": 2, "sqlite3.connect": 1} | {
    f"os.{name}": 1 for name in ("mkdir", "remove", "rmdir", "chmod", "truncate", "utime")
}
WATCHED = {"open", *LAUNCHING, *CHANGING}

_guarded_folders: list[Path] = []


@contextlib.contextmanager
def guarded_folder() -> Iterator[Path]:
    """Yield a temporary folder, which is also the home folder and the working folder."""
    _install()
    with tempfile.TemporaryDirectory(prefix="soak") as name:
        folder = Path(name).resolve()
        with (
            contextlib.chdir(folder),
            patch.dict(
                os.environ, HOME=str(folder), TEXTQUEST_NO_DEVICES="1", TEXTQUEST_NO_TRY_OUT="1"
            ),
            patch("os.fsync", lambda descriptor: None),
        ):
            _guarded_folders.append(folder)
            try:
                yield folder
            finally:
                _guarded_folders.pop()


@cache
def _install() -> None:
    sys.addaudithook(
        _guard
    )  # It can never be removed, so it does nothing outside a guarded folder.


def _guard(event: str, arguments: tuple[Any, ...]) -> None:
    if not _guarded_folders or event not in WATCHED:
        return
    reading = event == "open" and not arguments[2] & WRITING
    allowed = (_guarded_folders[-1], *(READABLE_FOLDERS if reading else ()))
    paths = arguments[: CHANGING.get(event, 1)]
    if event in LAUNCHING or not all(_is_within(path, allowed) for path in paths):
        raise PermissionError(errno.EACCES, os.strerror(errno.EACCES))


def _is_within(path: Any, folders: tuple[Path, ...]) -> bool:
    if isinstance(path, int):  # A descriptor, which was checked when it was opened.
        return True
    name = os.fsdecode(path)
    if name.startswith("file://"):  # As SQLite takes them.
        name = unquote(name.removeprefix("file://"))
    real = Path(os.path.realpath(name))
    return any(real.is_relative_to(folder.resolve()) for folder in folders)
