"""The dialogue of a quest's events: its box under the board, and the reading of it."""

from typing import NamedTuple

from textquest.canvas.canvas import Canvas
from textquest.canvas.text_width import clip, wrap
from textquest.core import limits
from textquest.core.geometry import Rect
from textquest.games.tactics.rules.battlefield import NOBODY, BattleEvent
from textquest.games.tactics.screens.battle_panels import BOTTOM_ROWS
from textquest.input.events import Input, Key, Mouse, Phase
from textquest.ui import styles
from textquest.ui.decorations import draw_panel
from textquest.ui.menu_input import is_click, menu_action

COLUMNS, ROWS = 54, 3  # A page fits under the board in the smallest window.
QUIET_TICKS = 15  # The first page can't be turned until no key has been pressed for this long.
PAGE_TICKS = 6  # A later page stays for at least this long.


class Page(NamedTuple):
    speaker: str  # This is "" for narration.
    lines: list[str]
    unit: int | None  # This unit is the speaker, if the speaker is on the field.


def pages_of(speech: BattleEvent) -> list[Page]:
    speaker, colon, words = speech.what.partition(": ")
    if not colon or len(speaker) > limits.NAME_LENGTH:
        speaker, words = "", speech.what
    lines, unit = wrap(words.strip(), COLUMNS), None if speech.actor == NOBODY else speech.actor
    return [Page(speaker, lines[at : at + ROWS], unit) for at in range(0, len(lines), ROWS)]


def draw_page(canvas: Canvas, frame: Rect, page: Page, prompt: str = "") -> None:
    """Draw a page from the foot of the board's frame down, so that it hides none of the board."""
    box = Rect(frame.x, frame.bottom, frame.width, ROWS + 2)
    canvas.fill(Rect(0, canvas.height - BOTTOM_ROWS, box.x, BOTTOM_ROWS), styles.PANEL)
    canvas.fill(box._replace(height=canvas.height - box.y), styles.PANEL)
    draw_panel(canvas, box, clip(page.speaker, box.width - 8))
    for y, line in enumerate(page.lines, box.y + 1):
        canvas.text(box.x + 2, y, line, styles.TEXT if page.speaker else styles.VALUE)
    if prompt:
        canvas.text(box.right - len(prompt) - 4, box.bottom - 1, f" {prompt} ", styles.TITLE)


class Reading:
    """A page that waits for the player. Keys that were meant for the battle don't turn it."""

    def __init__(self, page: Page, is_first: bool) -> None:
        self.page, self._is_first = page, is_first
        self.ticks_left = QUIET_TICKS if is_first else PAGE_TICKS
        self.answer = ""  # This becomes "next", or "skip" for the rest of the dialogue.

    def handle(self, event: Input) -> None:
        pressed = isinstance(event, Key) and event.phase is not Phase.RELEASE
        if self.ticks_left:
            if self._is_first and (pressed or (isinstance(event, Mouse) and event.kind == "press")):
                self.ticks_left = QUIET_TICKS
        elif menu_action(event) == "confirm" or is_click(event):
            self.answer = "next"
        elif menu_action(event) == "back":
            self.answer = "skip"
