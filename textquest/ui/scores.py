"""The score table."""

from collections.abc import Sequence

from textquest.canvas.canvas import Canvas
from textquest.core.errors import BadFile
from textquest.core.geometry import Rect
from textquest.core.text import clock_time
from textquest.store.scores import Score, best_scores
from textquest.ui import styles
from textquest.ui.dialog import MenuScene
from textquest.ui.frame import Hints
from textquest.ui.menu import Item
from textquest.ui.shell import Shell

ROW = "{:>3} {:>10} {:>6} {:>7}  {:<8} {}"


class ScoresScene(MenuScene):
    title = "Scores in the endless caverns"
    width = 76

    def __init__(self, shell: Shell, latest: str = "") -> None:
        """`latest` is the digest of the run to start on."""
        super().__init__(shell)
        shell.scribe.finish()
        self._scores: list[Score] = []
        self._trouble = ""
        try:
            self._scores = best_scores(shell.folder)
        except BadFile as fault:
            self._trouble = str(fault)
        digests = [score.digest for score in self._scores]
        self.menu.index = digests.index(latest) if latest in digests else 0

    def text(self) -> str:
        return " " if self._scores else self._trouble or "No run has ended yet."

    def draw_text(self, canvas: Canvas, inside: Rect, lines: list[str]) -> None:
        if self._scores:
            heading = ROW.format("", "Score", "Depth", "Time", "Run", "Fate")
            canvas.text(inside.x + 2, inside.y + 1, heading, styles.QUIET)
        else:
            super().draw_text(canvas, inside, lines)

    def items(self) -> Sequence[Item]:
        return [
            Item(
                ROW.format(rank, f"{s.score:,}", s.depth, clock_time(s.ticks), s.mode, s.fate),
                note=f"{s.day}, seed {s.seed}",
            )
            for rank, s in enumerate(self._scores, 1)
        ] or [Item("Back", self.back)]

    def hints(self) -> Hints:
        return [hint for hint in super().hints() if hint[0] != "Enter" or not self._scores]
