"""Checking the file that a user names for output, so that it never replaces something else.

An output may replace only a file of its own kind, which is told by its contents. That protects
every input too, under any name and through any link: no command reads the kind that it writes.
"""

import json
import os
from collections.abc import Callable
from pathlib import Path

from textquest.core import limits
from textquest.core.errors import BadFile
from textquest.store.atomic_files import backup_path, reporting_os_errors
from textquest.store.pack_library import open_pack
from textquest.store.replay_files import read_replay
from textquest.store.save_file import read_save
from textquest.store.text_files import can_read


def check_replay_output(path: Path) -> None:
    """Raise `BadFile` if `path` can't be written, or holds anything but a replay."""
    _check(path, "a replay", is_replay)


def check_cast_output(path: Path) -> None:
    """Raise `BadFile` if `path` can't be written, or holds anything but an asciicast."""
    _check(path, "an asciicast", _is_cast)


def check_save_output(path: Path) -> None:
    """Raise `BadFile` if `path` can't be written, or holds anything but a saved game."""
    _check(path, "a saved game", _is_saved_game)


def check_pack_output(path: Path) -> None:
    """Raise `BadFile` if `path` can't be written, or holds anything but a zipped pack."""
    _check(path, "a pack", lambda file: file.suffix != ".toml" and can_read(open_pack, file))


def check_script_output(path: Path) -> None:
    """Raise `BadFile` if `path` can't be written, or exists. A script may hold someone's edits."""
    _check(path, "empty", lambda _: False)


def is_replay(path: Path) -> bool:
    return can_read(read_replay, path)


def holds_data(path: Path) -> bool:
    """Return whether writing to `path` would replace anything."""
    return path.is_file() and path.stat().st_size > 0


def _check(path: Path, kind: str, is_of_kind: Callable[[Path], bool]) -> None:
    with reporting_os_errors(path, "could not be written"):
        if path.is_dir():
            raise BadFile(path, "could not be written: it is a folder")
        if path.exists() and not path.is_file():
            return  # A pipe or a device holds nothing to lose.
        folder = next(each for each in Path(os.path.realpath(path)).parents if each.exists())
        if not folder.is_dir() or not os.access(folder, os.W_OK):
            problem = f"could not be written: {folder} is not a folder that you can write in"
            raise BadFile(path, problem)
        # Replacing a file also replaces the copy that is kept of its previous version.
        for file in (path, backup_path(path)) if path.exists() else ():
            if holds_data(file) and not is_of_kind(file):
                raise BadFile(file, f"it is not {kind}, and would be lost; choose another name")


def _is_saved_game(path: Path) -> bool:
    return can_read(read_save, path) and "level" in read_save(path).data


def _is_cast(path: Path) -> bool:
    with path.open("rb") as file:
        first_line = file.readline(limits.PASTE_BYTES)
    try:
        header = json.loads(first_line)
    except (ValueError, RecursionError):
        return False
    return isinstance(header, dict) and header.keys() >= {"version", "width", "height"}
