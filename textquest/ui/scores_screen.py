"""The screen of a player's own high scores."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from textquest.canvas.canvas import Canvas
from textquest.core.errors import TextquestError
from textquest.core.geometry import Rect
from textquest.core.text import clock_time
from textquest.store.scores import Board, Score, best_scores
from textquest.ui.board_menu import BoardMenu
from textquest.ui.decorations import Hints
from textquest.ui.menu import Item
from textquest.ui.run_files_menu import open_run_files
from textquest.ui.shell import Shell

ROW = "{:>3} {:>10} {:>6} {:>7}  {}"
NONE_YET = "No run has ended yet. Those of Caverns of Serpentile are entered here."


class ScorePage(NamedTuple):
    board: Board
    scores: list[Score]


class ScoresScene(BoardMenu):
    title = "Your best runs"

    def __init__(self, shell: Shell, latest: str = "") -> None:
        """Open the scores at the run whose digest is `latest`, or else at the latest board."""
        super().__init__(shell)
        shell.writer.finish()
        self._latest = latest
        self._error = ""
        self._rows: list[Item] = []
        server = shell.leaderboard
        self._shared = [Item("Everyone's boards", server.show)] if server else []
        pages = self._read()
        pages.sort(key=lambda page: (page.board.mode, page.board.assisted))
        pages.sort(key=lambda page: (not page.board.day, page.board.day), reverse=True)
        self._pages = pages
        if pages:
            self._turn_to(pages.index(max(pages, key=self._relevance)))

    def text(self) -> str:
        return "\n" if self._pages else self._error or NONE_YET

    def draw_text(self, canvas: Canvas, inside: Rect, lines: list[str]) -> None:
        if not self._pages:
            super().draw_text(canvas, inside, lines)
            return
        board = self._pages[self._number].board
        name = f"{board.mode} runs" + f" of {board.day}" * bool(board.day)
        name += ", assisted" * board.assisted
        if len(self._pages) > 1:
            name += f" ({self._number + 1} of {len(self._pages)})"
        self.draw_heading(canvas, inside, name, ROW.format("", "Score", "Depth", "Time", "Fate"))

    def items(self) -> Sequence[Item]:
        return [*self._shared, *(self._rows or [Item("Back", self.back)])]

    def hints(self) -> Hints:
        verb = "open" if self._pages else "choose"
        return [(key, verb if key == "Enter" else meaning) for key, meaning in super().hints()]

    def board_count(self) -> int:
        return len(self._pages)

    def turn(self, step: int) -> None:
        self._turn_to((self._number + step) % len(self._pages))

    def _read(self) -> list[ScorePage]:
        boards: dict[Board, list[Score]] = {}
        try:
            for score in best_scores(self.shell.folder):
                boards.setdefault(score.board, []).append(score)
        except TextquestError as error:
            self._error = str(error)
        return [ScorePage(board, ranked) for board, ranked in boards.items()]

    def _relevance(self, page: ScorePage) -> tuple[bool, str]:
        has_latest = any(score.digest == self._latest for score in page.scores)
        return has_latest, max(score.day for score in page.scores)

    def _turn_to(self, number: int) -> None:
        self._number = number
        scores = self._pages[number].scores
        self._rows = [self._score_item(rank, score) for rank, score in enumerate(scores, 1)]
        digests = [score.digest for score in scores]
        latest = digests.index(self._latest) if self._latest in digests else 0
        self.menu.index = len(self._shared) + latest

    def _score_item(self, rank: int, score: Score) -> Item:
        row = ROW.format(rank, f"{score.score:,}", score.depth, clock_time(score.ticks), score.fate)
        open_files = partial(open_run_files, self.shell, score)
        return Item(row, open_files, note=f"{score.day}, seed {score.seed}")
