"""Waiting for a save before going on, and offering to try again if it fails."""

from collections.abc import Callable
from functools import partial

from textquest.core.errors import BadFile, TextquestError
from textquest.core.text import sentence
from textquest.ui.dialog import Dialog
from textquest.ui.menu import Item
from textquest.ui.shell import Shell


def save_or_ask(
    shell: Shell, write: Callable[[], object], then: Callable[[], object], anyway: str = ""
) -> None:
    """Run `write` on the background writer, and call `then` only once it has succeeded.

    If it fails, the player is shown why. `anyway` labels an answer that calls `then` regardless.
    """
    failures: list[TextquestError] = []

    def attempt() -> None:
        try:
            write()
        except TextquestError as error:
            failures.append(error)

    shell.writer.submit(attempt)
    shell.writer.finish()
    if not failures:
        then()
        return
    again = partial(save_or_ask, shell, write, then, anyway)
    answers = [Item("Try again", again), Item("Go back")]
    if anyway:
        answers.append(Item(anyway, then, note="What could not be saved will be lost."))
    (failure,) = failures
    text = sentence(str(failure))
    if isinstance(failure, BadFile):  # A long path would bury the cause.
        text = f"{sentence(failure.problem)}\n\n{failure.file}"
    shell.toast_ticks = 0  # An earlier report of the same failure would cover the answers.
    shell.push(Dialog(shell, "Not saved", text, *answers))
