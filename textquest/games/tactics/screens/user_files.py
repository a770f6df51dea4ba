"""Opening one of a player's own parties, quests or saved games."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TypeVar

from textquest.core.errors import BadFile
from textquest.store.user_files import UserFiles
from textquest.ui.dialog import show_error
from textquest.ui.restore_backup import offer_backup
from textquest.ui.shell import Shell

T = TypeVar("T")


def open_user_file(
    shell: Shell,
    files: UserFiles[T],
    noun: str,
    name: str,
    take: Callable[[T], object],
    read_unfinished: Callable[[Path], object] | None = None,
) -> None:
    """Pass a file's contents to `take`. For a bad file, offer its backup or show the error.

    A file that `read_unfinished` accepts is not damaged, so no backup is offered for it.
    """
    path = files.folder(shell.folder) / name
    try:
        content = files.read(path)
    except BadFile as error:
        again = partial(open_user_file, shell, files, noun, name, take, read_unfinished)
        if not offer_backup(shell, path, read_unfinished or files.read, again):
            show_error(shell, f"Can't open this {noun}", error)
    else:
        take(content)
