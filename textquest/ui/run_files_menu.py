"""Opening the morgue file and the replay of one of the player's scored runs."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from textquest.canvas.canvas import Canvas
from textquest.canvas.text_width import clip
from textquest.core.limits import FILE_BYTES, SMALLEST_SCREEN
from textquest.core.text import printable_lines
from textquest.store.run_files import morgue_path, replay_path
from textquest.store.scores import Score
from textquest.store.text_files import read_text
from textquest.ui import styles
from textquest.ui.decorations import above_hints, draw_hints
from textquest.ui.dialog import reporting_errors, show_dialog
from textquest.ui.menu import Item
from textquest.ui.pager import Pager, ScrollingText
from textquest.ui.shell import Shell


class MorguePager(Pager):
    """A pager with no border, since a morgue file holds a picture of the whole screen."""

    def __init__(self, shell: Shell, text: str) -> None:
        without_picture = text.rpartition("\n\n")[0]  # This is what word mode reads out.
        super().__init__(shell, "Morgue file", without_picture or text)
        first, *rest = text.rstrip().split("\n")
        self._text = ScrollingText([[(first, styles.TITLE)], *([(x, styles.TEXT)] for x in rest)])

    def draw(self, canvas: Canvas) -> None:
        room = above_hints(canvas)
        canvas.fill(room, styles.PANEL)
        left = max(room.width - SMALLEST_SCREEN[0], 0) // 2
        for y, ((line, paint),) in enumerate(self._text.visible_lines(room.height)):
            canvas.text(left, y, clip(line, room.width - left), paint)
        scrolling = [(self.arrows("↑↓"), "scroll"), ("Space", "next page")]
        draw_hints(canvas, [*scrolling * self._text.overflows, ("Esc", "back")])


def run_file_items(shell: Shell, score: Score) -> list[Item]:
    """Return an item for each of a run's files that is there."""
    morgue, replay = morgue_path(shell.folder, score), replay_path(shell.folder, score)
    show_morgue = reporting_errors(shell, partial(_show_morgue, shell, morgue))
    offers: dict[Path, tuple[str, Callable[[], object]]] = {
        morgue: ("Read the morgue file", show_morgue),
        replay: ("Watch the replay", partial(shell.watch_replay, replay)),
    }
    return [
        Item(label, choose, note="" if shell.guest else str(path))
        for path, (label, choose) in offers.items()
        if path.is_file()
    ]


def open_run_files(shell: Shell, score: Score) -> None:
    items = run_file_items(shell, score)
    text = f"{score.fate}, at depth {score.depth}, with {score.score:,} points."
    text += "" if items else "\n\nNo morgue file or replay of this run is kept."
    show_dialog(shell, f"Run of {score.day}", text, *items)


def _show_morgue(shell: Shell, path: Path) -> None:
    shell.push(MorguePager(shell, printable_lines(read_text(path, FILE_BYTES))))
