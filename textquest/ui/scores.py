"""The score table and, on a server, the leaderboard."""

from collections.abc import Sequence

from textquest.canvas.canvas import Canvas
from textquest.canvas.width import clip
from textquest.core.errors import BadFile
from textquest.core.geometry import Rect
from textquest.core.text import clock_time
from textquest.input.events import Input
from textquest.store.scores import Score, add_score, best_scores
from textquest.ui import styles
from textquest.ui.dialog import MenuScene
from textquest.ui.frame import Hints
from textquest.ui.menu import Item
from textquest.ui.scene import menu_action
from textquest.ui.shell import Shell

ROW = "{:>3} {:>10} {:>6} {:>7}  {:<8} {}"
NAME_COLUMNS = 12
NONE_YET = "No run has ended yet. Those of Caverns of Serpentile are entered here."


def keep_score(shell: Shell, score: Score) -> None:
    shell.scribe.submit(lambda: add_score(shell.folder, score))
    if board := shell.leaderboard:
        shell.scribe.submit(lambda: board.add(score))


def key_mark(key: str) -> str:
    """What tells two players of one name apart."""
    return f"key {key[:8]}" if key else "guest"


class ScoresScene(MenuScene):
    width = 76

    def __init__(self, shell: Shell, latest: str = "") -> None:
        """`latest` is the digest of the run to start on."""
        super().__init__(shell)
        shell.scribe.finish()
        self._latest = latest
        self._open(shared=True)
        if latest and latest not in (score.digest for score in self._scores):
            self._open(shared=False)

    def text(self) -> str:
        return " " if self._scores else self._trouble or NONE_YET

    def draw_text(self, canvas: Canvas, inside: Rect, lines: list[str]) -> None:
        if self._scores:
            last = "Player" if self._shared else "Fate"
            heading = ROW.format("", "Score", "Depth", "Time", "Run", last)
            canvas.text(inside.x + 2, inside.y + 1, heading, styles.QUIET)
        else:
            super().draw_text(canvas, inside, lines)

    def items(self) -> Sequence[Item]:
        return self._rows or [Item("Back", self.back)]

    def hints(self) -> Hints:
        hints = [hint for hint in super().hints() if hint[0] != "Enter" or not self._scores]
        if self.shell.leaderboard:
            arrows = "←→" if self.shell.look.unicode else "Left Right"
            hints.insert(-2, (arrows, "your own" if self._shared else "everyone's"))
        return hints

    def handle(self, event: Input) -> None:
        if self.shell.leaderboard and menu_action(event) in ("left", "right"):
            self._open(shared=not self._shared)
        else:
            super().handle(event)

    def _open(self, shared: bool) -> None:
        board = self.shell.leaderboard if shared else None
        self._shared = board is not None
        self.title = "The best players" if board else "Your best runs"
        self._scores: list[Score] = []
        self._trouble = ""
        try:
            self._scores = best_scores(board.folder if board else self.shell.folder)
        except BadFile as fault:
            self._trouble = str(fault)
        self._rows = [self._row(rank, score) for rank, score in enumerate(self._scores, 1)]
        digests = [score.digest for score in self._scores]
        self.menu.index = digests.index(self._latest) if self._latest in digests else 0

    def _row(self, rank: int, score: Score) -> Item:
        figures = f"{score.score:,}", score.depth, clock_time(score.ticks), score.mode
        last, note = score.fate, f"{score.day}, seed {score.seed}"
        if self._shared:
            last = f"{clip(score.player, NAME_COLUMNS)} ({key_mark(score.key)})"
            note = f"{score.fate}; {note}"
        return Item(ROW.format(rank, *figures, last), note=note)
