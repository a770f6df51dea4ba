"""Offering the version before, when a file that a player has picked is damaged."""

import os
from collections.abc import Callable
from pathlib import Path

from textquest.core.errors import BadFile, NewerFile
from textquest.core.text import sentence
from textquest.store.atomic_files import previous, restore_previous
from textquest.ui.dialog import Dialog, complain
from textquest.ui.menu import Item
from textquest.ui.shell import Shell

Reader = Callable[[Path], object]  # Raises `BadFile` for a damaged file, but not an unfinished one.


def offer_previous(shell: Shell, path: Path, read: Reader, then: Callable[[], object]) -> bool:
    """Ask, if `path` is damaged and the version before it isn't. Returns whether it asked.

    On yes, that version takes the file's place, and `then` opens it.
    """
    if not (os.path.lexists(path) and os.path.lexists(previous(path))):
        return False
    fault = _fault_in(path, read)
    if fault is None or isinstance(fault, NewerFile) or _fault_in(previous(path), read):
        return False

    def restore() -> None:
        try:
            aside = restore_previous(path)
            if shell.stack:
                shell.stack[-1].reveal()  # Its list of files is out of date.
            shell.say(f"The damaged file is kept as {aside.name}")
            then()
        except BadFile as failure:
            complain(shell, "That didn't work", failure)

    problem = sentence(f"line {fault.line}: {fault.problem}" if fault.line else fault.problem)
    text = f"{problem}\n\nThe version before it is whole."
    answers = (
        Item("Use the version before", restore, note="The damaged file is set aside, and kept."),
        Item("Not now", note="Nothing changes, so that you can mend it in a text editor."),
    )
    shell.push(Dialog(shell, f"Can't open {path.name}", text, *answers))
    return True


def _fault_in(path: Path, read: Reader) -> BadFile | None:
    try:
        read(path)
    except BadFile as fault:
        return fault
    return None
