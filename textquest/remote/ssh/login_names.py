"""Letting a client log in under any name, which is tidied until it is safe to show."""

import asyncssh.connection

from textquest.remote.accounts.names import clean_name

UNREADABLE = "That login name is too long, or is not UTF-8. Choose another with `ssh -l NAME`."


class UnreadableName(asyncssh.IllegalUserName):
    def __init__(self, reason: str) -> None:
        super().__init__(UNREADABLE)


def accept_any_login_name() -> None:
    """Replace asyncssh's check of login names with `clean_name`, for the whole process.

    asyncssh applies SASLprep, which refuses every character newer than Unicode 3.2, before it calls
    any code of ours, and has no option for it. A name here grants nothing, so it needs no check.
    """
    vars(asyncssh.connection).update(saslprep=clean_name, IllegalUserName=UnreadableName)
