"""Saving under a name that may be taken, and asking the player before replacing a file."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import NamedTuple

from textquest.core.errors import BadFile, NewerFile
from textquest.store.atomic_files import contents_or_none, write_if_unchanged
from textquest.ui.background_save import save_in_background
from textquest.ui.restore_backup import ReadFile, damage_in
from textquest.ui.shell import Shell


class NamedFile(NamedTuple):
    path: Path
    contents: Callable[[bytes | None], bytes]  # This is given the replaced file, if undamaged.
    read: ReadFile


def save_or_ask_to_replace(
    shell: Shell,
    file: NamedFile,
    then: Callable[[], object],
    ask: Callable[[Callable[[], None] | None], object],
    replacing: bytes | None = None,
) -> None:
    """Write the file and call `then`, or else call `ask` if the name is taken.

    `ask` is given an action that replaces the file, or None if a later version wrote it. The
    action asks again if the file has changed by then.
    """
    found: bytes | None = None
    damage: BadFile | None = None

    def write() -> None:
        nonlocal found, damage
        found = contents_or_none(file.path)
        damage = None if found is None else damage_in(file.path, file.read)
        if found in (None, replacing):
            data = file.contents(None if damage else found)
            write_if_unchanged(file.path, data, found, damaged=bool(damage))

    def conclude() -> None:
        if found in (None, replacing):
            then()
        elif isinstance(damage, NewerFile):
            ask(None)
        else:
            ask(partial(save_or_ask_to_replace, shell, file, then, ask, found))

    save_in_background(shell, write, conclude)
