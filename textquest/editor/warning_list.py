"""A document's warnings: finding them in the background, and the popup that lists them."""

from collections.abc import Callable, Sequence
from concurrent import futures
from typing import Generic, NamedTuple

from textquest.canvas.canvas import Canvas
from textquest.canvas.text_width import width, wrap
from textquest.core.geometry import Rect
from textquest.editor.undo_history import D, MapSpot
from textquest.input.events import Input
from textquest.ui import styles
from textquest.ui.background_jobs import Job
from textquest.ui.buttons import Button
from textquest.ui.list_picker import ListPicker, ListRow
from textquest.ui.popup import PopupBox
from textquest.ui.shell import Shell

FRAME_WAIT = 0.01  # Seconds that a frame will wait for a check.
WIDTH = 74


class EditorWarning(NamedTuple):
    text: str
    spot: MapSpot | None = None
    fatal: bool = False  # The game would refuse to load the document.


Warnings = Sequence[EditorWarning]
GoToWarning = Callable[[EditorWarning], None]


class BackgroundChecker(Generic[D]):
    def __init__(self, check: Callable[[D], Warnings]) -> None:
        self._check = check
        self._checked: D | None = None
        self._job: Job[Warnings] | None = None
        self.latest: Warnings = ()  # These may belong to an earlier version of the document.

    def is_behind(self, document: D) -> bool:
        return self._job is not None or document is not self._checked

    def catch_up(self, document: D, wait: float | None = FRAME_WAIT) -> None:
        """Update the warnings, waiting up to `wait` seconds. Only one check runs at a time."""
        while self.is_behind(document):
            if self._job is None:
                self._checked, self._job = document, Job(lambda _: self._check(document))
            if not futures.wait([self._job], wait).done:
                return
            job, self._job = self._job, None
            self.latest = sorted(job.result(), key=lambda warning: not warning.fatal)


class WarningList(PopupBox):
    def __init__(self, shell: Shell, title: str, warnings: Warnings, go: GoToWarning) -> None:
        super().__init__(shell, title)
        self._warnings, self._go = warnings, go
        rows = [ListRow(each.text, self._choose, "must fix" * each.fatal) for each in warnings]
        self._picker = ListPicker(lambda: rows)
        longest = max(len(_overflow_lines(warning)) for warning in warnings)
        self._footer_height = longest + bool(longest)

    def size(self) -> tuple[int, int]:
        return WIDTH, min(len(self._warnings), 12) + self._footer_height

    def buttons(self) -> Sequence[Button]:
        placed = self._warnings[self._picker.index].spot is not None
        return [
            Button(self.arrows("↑↓"), "select"),
            Button("Enter", "go there", self._choose, enabled=placed),
            Button("Esc", "back", self.back),
        ]

    def draw_inside(self, canvas: Canvas, inside: Rect) -> None:
        self._picker.draw(canvas, inside._replace(height=inside.height - self._footer_height))
        lines = _overflow_lines(self._warnings[self._picker.index])
        for y, line in enumerate(lines, inside.bottom - self._footer_height + 1):
            canvas.text(inside.x + 2, y, line, styles.MUTED)

    def handle_other(self, event: Input) -> None:
        self._picker.handle(event)

    def _choose(self) -> None:
        self.shell.pop()
        self._go(self._warnings[self._picker.index])


def _overflow_lines(warning: EditorWarning) -> list[str]:
    """Return a warning's wrapped text if its row may be too narrow for it, or else nothing."""
    return wrap(warning.text, WIDTH - 4)[:3] if width(warning.text) > WIDTH - 12 else []
