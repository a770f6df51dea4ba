"""Waiting for a save before going on, and offering to try again if it fails."""

from collections.abc import Callable
from functools import partial

from textquest.canvas.canvas import Canvas
from textquest.core.errors import BadFile, TextquestError
from textquest.core.text import sentence
from textquest.input.events import Input
from textquest.ui.decorations import draw_hints
from textquest.ui.dialog import show_dialog
from textquest.ui.menu import Item
from textquest.ui.shell import Scene, Shell

QUIET_TICKS = 10  # A quicker save than this shows no sign of waiting.


class SaveAttempt:
    """One try at a write on the background writer, which keeps its error instead of raising it."""

    def __init__(self, shell: Shell, write: Callable[[], object]) -> None:
        self.done = False
        self.error: TextquestError | None = None
        shell.writer.submit(partial(self._run, write))

    def raise_error(self) -> None:
        if self.error:
            raise self.error

    def _run(self, write: Callable[[], object]) -> None:
        try:
            write()
        except TextquestError as error:
            self.error = error
        self.done = True


def save_or_ask(
    shell: Shell, write: Callable[[], object], then: Callable[[], object], anyway: str = ""
) -> None:
    """Run `write` on the background writer, and call `then` only once it has succeeded.

    If it fails, the player is shown why. `anyway` labels an answer that calls `then` regardless.
    """
    attempt = SaveAttempt(shell, write)
    shell.writer.finish()
    if not (error := attempt.error):
        then()
        return
    again = partial(save_or_ask, shell, write, then, anyway)
    answers = [Item("Try again", again), Item("Go back")]
    if anyway:
        answers.append(Item(anyway, then, note="What could not be saved will be lost."))
    text = sentence(str(error))
    if isinstance(error, BadFile):  # A long path would bury the cause.
        text = f"{sentence(error.problem)}\n\n{error.file}"
    shell.toast_ticks = 0  # An earlier report of the same failure would cover the answers.
    show_dialog(shell, "Not saved", text, *answers)


def save_in_background(
    shell: Shell, write: Callable[[], object], then: Callable[[], object]
) -> None:
    """Save as `save_or_ask` does, but keep drawing frames, and hold input until the end."""
    shell.push(SaveInProgress(shell, write, then))


class SaveInProgress(Scene):
    overlay = True

    def __init__(
        self, shell: Shell, write: Callable[[], object], then: Callable[[], object]
    ) -> None:
        super().__init__(shell)
        self._write, self._then = write, then
        self._below = shell.stack[-1]
        self.follows_pointer = self._below.follows_pointer
        self._held: list[Input] = []
        self._ticks = 0
        self._concluded = False
        self._attempt = SaveAttempt(shell, write)

    @property
    def needs_ticks(self) -> bool:
        return True

    def draw(self, canvas: Canvas) -> None:
        self._below.draw(canvas)
        if self._ticks > QUIET_TICKS:
            draw_hints(canvas, [("Saving…", "")])

    def draw_behind(self, canvas: Canvas) -> None:
        pass

    def handle(self, event: Input) -> None:
        self._held.append(event)
        self._conclude_if_done()

    def settle(self) -> None:
        self.shell.writer.finish()
        self._conclude_if_done()

    def tick(self) -> None:
        self._ticks += 1
        self._conclude_if_done()

    def close(self) -> None:
        if not self._concluded:  # The program is ending, and reports the writer's failures.
            self.shell.writer.submit(self._attempt.raise_error)

    def _conclude_if_done(self) -> None:
        if not self._attempt.done:
            return
        shell, self._concluded = self.shell, True
        shell.pop()
        if self._attempt.error:
            save_or_ask(shell, self._write, self._then)
            return
        self._then()
        # Keys that were typed ahead must not answer a question that the player hasn't seen.
        if shell.stack[-1:] == [self._below]:
            for event in self._held:
                shell.without_quitting(partial(shell.stack[-1].handle, event))
