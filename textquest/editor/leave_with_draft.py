"""Leaving an editor only once its unsaved work is stored as a draft."""

from collections.abc import Callable

from textquest.ui.background_save import save_or_ask
from textquest.ui.shell import Shell


def leave_with_draft(
    shell: Shell, write: Callable[[], object], leave: Callable[[], object], message: str
) -> None:
    """Call `leave` and show `message` once `write` has stored a draft. Otherwise ask what to do."""
    stored = False

    def store() -> None:
        nonlocal stored
        write()
        stored = True

    def go() -> None:
        if stored and message:
            shell.notify(message)
        leave()

    save_or_ask(shell, store, go, anyway="Leave anyway")
