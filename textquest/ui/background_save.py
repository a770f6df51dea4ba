"""Waiting for a save without stalling the screen."""

from collections.abc import Callable
from functools import partial

from textquest.canvas.canvas import Canvas
from textquest.core.errors import TextquestError
from textquest.input.events import Input
from textquest.ui.decorations import draw_hints
from textquest.ui.save_retry import save_or_ask
from textquest.ui.shell import Scene, Shell

QUIET_TICKS = 10  # A quicker save than this shows no sign of waiting.


def save_in_background(
    shell: Shell, write: Callable[[], object], then: Callable[[], object]
) -> None:
    """Like `save_or_ask`, but frames are drawn meanwhile and input is held until it is done."""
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
        self._failure: TextquestError | None = None
        self._done = self._concluded = False
        shell.writer.submit(self._attempt)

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

    def tick(self) -> None:
        self._ticks += 1
        self._conclude_if_done()

    def close(self) -> None:
        if not self._concluded:  # The program is ending, and reports the writer's failures.
            self.shell.writer.submit(self._raise_failure)

    def _attempt(self) -> None:
        try:
            self._write()
        except TextquestError as error:
            self._failure = error
        self._done = True

    def _raise_failure(self) -> None:
        if self._failure:
            raise self._failure

    def _conclude_if_done(self) -> None:
        if not self._done:
            return
        shell, self._concluded = self.shell, True
        shell.pop()
        if self._failure:
            save_or_ask(shell, self._write, self._then)
            return
        self._then()
        # Keys that were typed ahead must not answer a question that the player hasn't seen.
        if shell.stack[-1:] == [self._below]:
            for event in self._held:
                shell.without_quitting(partial(shell.stack[-1].handle, event))
