"""Offering a file's backup when the file that a player has picked is damaged."""

import os
from collections.abc import Callable
from pathlib import Path

from textquest.core.errors import BadFile, NewerFile
from textquest.core.text import sentence
from textquest.store.atomic_files import backup_path, restore_backup
from textquest.ui.dialog import show_dialog, show_error
from textquest.ui.menu import Item
from textquest.ui.shell import Shell

ReadFile = Callable[[Path], object]  # This raises `BadFile` if damaged, but not if unfinished.


def offer_backup(shell: Shell, path: Path, read: ReadFile, then: Callable[[], object]) -> bool:
    """Offer the backup if `path` is damaged and the backup isn't. Return whether it was offered.

    If the player accepts, the backup takes the file's place and `then` is called.
    """
    if not (os.path.lexists(path) and os.path.lexists(backup_path(path))):
        return False
    error = damage_in(path, read)
    if error is None or isinstance(error, NewerFile) or damage_in(backup_path(path), read):
        return False

    def restore() -> None:
        try:
            aside = restore_backup(path)
            if shell.stack:
                shell.stack[-1].on_uncovered()  # The scene's list of files is out of date.
            shell.notify(f"The damaged file is kept as {aside.name}")
            then()
        except BadFile as failure:
            show_error(shell, "That didn't work", failure)

    problem = sentence(f"line {error.line}: {error.problem}" if error.line else error.problem)
    text = f"{problem}\n\nThe version before it is whole."
    answers = (
        Item("Use the version before", restore, note="The damaged file is set aside, and kept."),
        Item("Not now", note="Nothing changes, so that you can mend it in a text editor."),
    )
    show_dialog(shell, f"Can't open {path.name}", text, *answers)
    return True


def damage_in(path: Path, read: ReadFile) -> BadFile | None:
    try:
        read(path)
    except BadFile as error:
        return error
    return None
