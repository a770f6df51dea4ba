"""What is wrong with a document, kept up to date in the background, and the list that shows it."""

from collections.abc import Callable, Sequence
from typing import Generic, NamedTuple

from textquest.canvas.canvas import Canvas
from textquest.canvas.text_width import width, wrap
from textquest.core.geometry import Rect
from textquest.editor.undo_history import D, Spot
from textquest.input.events import Input
from textquest.ui import styles
from textquest.ui.background_jobs import Job
from textquest.ui.buttons import Button
from textquest.ui.list_picker import ListPicker, ListRow
from textquest.ui.popup import PopupBox
from textquest.ui.shell import Shell

PATIENCE = 0.01  # Seconds that a frame will wait for a check.
WIDTH = 74


class Caution(NamedTuple):
    text: str
    spot: Spot | None = None
    fatal: bool = False  # The game would refuse it as it is.


class Inspector(Generic[D]):
    def __init__(self, check: Callable[[D], Sequence[Caution]]) -> None:
        self._check = check
        self._checked: D | None = None
        self._job: Job[Sequence[Caution]] | None = None
        self.latest: Sequence[Caution] = ()  # Perhaps of a moment ago.

    def is_behind(self, document: D) -> bool:
        return self._job is not None or document is not self._checked

    def catch_up(self, document: D, wait: float | None = PATIENCE) -> None:
        """One check runs at a time, so a burst of edits costs two at most."""
        while self.is_behind(document):
            if self._job is None:
                self._checked, self._job = document, Job(lambda _: self._check(document))
            if not self._job.done(wait):
                return
            job, self._job = self._job, None
            self.latest = sorted(job.result(), key=lambda caution: not caution.fatal)


class CautionList(PopupBox):
    def __init__(
        self, shell: Shell, title: str, cautions: Sequence[Caution], go: Callable[[Caution], None]
    ) -> None:
        super().__init__(shell, title)
        self._cautions = cautions
        self._go = go
        rows = [
            ListRow(caution.text, self._choose, "must fix" if caution.fatal else "")
            for caution in cautions
        ]
        self._picker = ListPicker(lambda: rows)
        longest = max(len(_in_full(caution)) for caution in cautions)
        self._foot = longest + bool(longest)

    def size(self) -> tuple[int, int]:
        return WIDTH, min(len(self._cautions), 12) + self._foot

    def buttons(self) -> Sequence[Button]:
        placed = self._cautions[self._picker.index].spot is not None
        return [
            Button(self.arrows("↑↓"), "select"),
            Button("Enter", "go there", self._choose, enabled=placed),
            Button("Esc", "back", self.back),
        ]

    def draw_inside(self, canvas: Canvas, inside: Rect) -> None:
        self._picker.draw(canvas, inside._replace(height=inside.height - self._foot))
        lines = _in_full(self._cautions[self._picker.index])
        for y, line in enumerate(lines, inside.bottom - self._foot + 1):
            canvas.text(inside.x + 2, y, line, styles.MUTED)

    def handle_other(self, event: Input) -> None:
        self._picker.handle(event)

    def _choose(self) -> None:
        self.shell.pop()
        self._go(self._cautions[self._picker.index])


def _in_full(caution: Caution) -> list[str]:
    """Its text, if its row may have cut it short."""
    return wrap(caution.text, WIDTH - 4)[:3] if width(caution.text) > WIDTH - 12 else []
