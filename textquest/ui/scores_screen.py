"""The screen of high scores and, on a server, of the leaderboard."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from textquest.canvas.canvas import Canvas
from textquest.canvas.text_width import clip
from textquest.core.errors import TextquestError
from textquest.core.geometry import Rect
from textquest.core.text import clock_time, sentence
from textquest.input.events import Input, Mouse
from textquest.store.scores import GUEST, Board, Score, best_scores
from textquest.ui import styles
from textquest.ui.decorations import Hints
from textquest.ui.dialog import MenuScene
from textquest.ui.menu import Item
from textquest.ui.menu_input import is_click, menu_action
from textquest.ui.shell import Shell

ROW = "{:>3} {:>10} {:>6} {:>7}  {}"
NAME_COLUMNS = 20
NONE_YET = "No run has ended yet. Those of Caverns of Serpentile are entered here."


class ScorePage(NamedTuple):
    board: Board
    shared: bool  # The scores are from the server's leaderboard.
    scores: list[Score]


def key_label(key: str) -> str:
    """Return the words that tell two players of one name apart."""
    if key.startswith(GUEST):
        return f"guest {key.removeprefix(GUEST)[:4]}"
    return f"key {key[:8]}" if key else "guest"


class ScoresScene(MenuScene):
    width = 76

    def __init__(self, shell: Shell, latest: str = "") -> None:
        """Open the scores at the run whose digest is `latest`, or else at the latest board."""
        super().__init__(shell)
        shell.writer.finish()
        self.title = "Your best runs"
        self._latest = latest
        self._error = ""
        self._rows: list[Item] = []
        self._heading = Rect(0, 0, 0, 0)
        pages = self._read(shell.leaderboard.scores, shared=True) if shell.leaderboard else []
        pages += self._read(partial(best_scores, shell.folder), shared=False)
        pages.sort(key=lambda page: (page.board.mode, page.board.assisted, not page.shared))
        pages.sort(key=lambda page: (not page.board.day, page.board.day), reverse=True)
        self._pages = pages
        if pages:
            self._turn_to(pages.index(max(pages, key=self._relevance)))
            if self._error:
                shell.notify(self._error)

    def text(self) -> str:
        return "\n" if self._pages else self._error or NONE_YET

    def draw_text(self, canvas: Canvas, inside: Rect, lines: list[str]) -> None:
        if not self._pages:
            super().draw_text(canvas, inside, lines)
            return
        board, shared, _ = self._pages[self._number]
        name = f"{board.mode} runs" + f" of {board.day}" * bool(board.day)
        name += ", assisted by a slower speed" * board.assisted
        if len(self._pages) > 1:
            name = f"◂ {name} ({self._number + 1} of {len(self._pages)}) ▸"
        self._heading = inside._replace(height=1)
        canvas.centre(inside, inside.y, name, styles.VALUE)
        columns = ROW.format("", "Score", "Depth", "Time", "Player" if shared else "Fate")
        canvas.text(inside.x + 2, inside.y + 2, columns, styles.MUTED)

    def items(self) -> Sequence[Item]:
        return self._rows or [Item("Back", self.back)]

    def hints(self) -> Hints:
        hints = [hint for hint in super().hints() if hint[0] != "Enter" or not self._pages]
        if len(self._pages) > 1:
            hints.insert(-2, (self.arrows("←→"), "other boards"))
        return hints

    def handle(self, event: Input) -> None:
        step = {"left": -1, "right": 1}.get(menu_action(event) or "")
        heading = self._heading
        if isinstance(event, Mouse) and is_click(event) and heading.contains(event.x, event.y):
            step = -1 if event.x < heading.x + heading.width // 2 else 1
        if step and self._pages:
            self._turn_to((self._number + step) % len(self._pages))
        else:
            super().handle(event)

    def _read(self, scores: Callable[[], list[Score]], shared: bool) -> list[ScorePage]:
        boards: dict[Board, list[Score]] = {}
        try:
            for score in scores():
                boards.setdefault(score.board, []).append(score)
        except TextquestError as error:
            self._error = sentence(str(error)) if shared else str(error)
        return [ScorePage(board, shared, ranked) for board, ranked in boards.items()]

    def _relevance(self, page: ScorePage) -> tuple[bool, bool, str]:
        has_latest = any(score.digest == self._latest for score in page.scores)
        return has_latest, page.shared, max(score.day for score in page.scores)

    def _turn_to(self, number: int) -> None:
        self._number = number
        _, shared, scores = self._pages[number]
        self.title = "The best players" if shared else "Your best runs"
        self._rows = [_score_item(rank, score, shared) for rank, score in enumerate(scores, 1)]
        digests = [score.digest for score in scores]
        self.menu.index = digests.index(self._latest) if self._latest in digests else 0


def _score_item(rank: int, score: Score, shared: bool) -> Item:
    figures = f"{score.score:,}", score.depth, clock_time(score.ticks)
    last, note = score.fate, f"{score.day}, seed {score.seed}"
    if shared:
        last = f"{clip(score.player, NAME_COLUMNS)} ({key_label(score.key)})"
        note = f"{score.fate}; {note}"
    return Item(ROW.format(rank, *figures, last), note=note)
