"""Turning an SSH login name into a name that is safe to show."""

import unicodedata

import asyncssh.connection

from textquest.canvas.text_width import width
from textquest.core.limits import NAME_LENGTH
from textquest.core.text import printable

UNREADABLE = "That login name is too long, or is not UTF-8. Choose another with `ssh -l NAME`."


def clean_name(name: str) -> str:
    tidied = printable(unicodedata.normalize("NFKC", name)).strip()[:NAME_LENGTH].strip()
    return tidied if width(tidied) else "player"


class UnreadableName(asyncssh.IllegalUserName):
    def __init__(self, reason: str) -> None:
        super().__init__(UNREADABLE)


def accept_any_login_name() -> None:
    """Replace asyncssh's check of login names with `clean_name`, for the whole process.

    asyncssh applies SASLprep, which refuses every character newer than Unicode 3.2, before it calls
    any code of ours, and has no option for it. A name here grants nothing, so it needs no check.
    """
    vars(asyncssh.connection).update(saslprep=clean_name, IllegalUserName=UnreadableName)
