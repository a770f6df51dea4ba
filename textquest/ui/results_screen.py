"""The base of the screens that show a player's results at the end of a level or a life."""

from collections.abc import Sequence

from textquest.canvas.canvas import Canvas
from textquest.core.geometry import Rect
from textquest.input.events import Input, Key
from textquest.ui import styles
from textquest.ui.dialog import MenuScene
from textquest.ui.shell import Shell

IGNORE_KEYS_TICKS = 10  # Keys are ignored until none has been pressed for this long.
NAME_WIDTH, FIGURES_WIDTH = 17, 32
PASSWORD = "Next password"

Figures = Sequence[tuple[str, str]]


class MenuAfterPlay(MenuScene):
    """A menu that opens by itself during play, and so ignores the keys that are still held."""

    overlay = True
    most_ignored_ticks: int | None = 60  # Keys are never ignored for longer than this.

    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self._ignore_ticks, self._age = IGNORE_KEYS_TICKS, 0

    @property
    def needs_ticks(self) -> bool:
        return self._ignore_ticks > 0

    def settle(self) -> None:
        self._ignore_ticks = 0

    def tick(self) -> None:
        self._age += 1
        is_patient = self.most_ignored_ticks is None or self._age < self.most_ignored_ticks
        self._ignore_ticks = max(self._ignore_ticks - 1, 0) * is_patient

    def handle(self, event: Input) -> None:
        if self._ignore_ticks and isinstance(event, Key):
            self._ignore_ticks = IGNORE_KEYS_TICKS
        elif not (isinstance(event, Key) and event.name == "space"):
            super().handle(event)


class BaseResultsScene(MenuAfterPlay):
    width = 52
    highlighted: frozenset[str] = frozenset()  # The figures with these names stand out.

    def __init__(self, shell: Shell, heading: str, figures: Figures, password: str | None) -> None:
        super().__init__(shell)
        self._heading = heading
        self._figures_width = max(FIGURES_WIDTH, NAME_WIDTH + len(password or ""))
        self._figures = [*figures, *([("", ""), (PASSWORD, password)] if password else [])]

    def text(self) -> str:
        return "\n" * (len(self._figures) + 1)

    def draw_text(self, canvas: Canvas, inside: Rect, lines: list[str]) -> None:
        canvas.centre(inside, inside.y, self._heading, styles.TEXT)
        left = inside.x + (inside.width - self._figures_width) // 2
        for y, (name, figure) in enumerate(self._figures, inside.y + 2):
            lit = name in self.highlighted
            canvas.text(left, y, name, styles.TITLE if lit else styles.MUTED)
            style = styles.TITLE if lit or name == PASSWORD else styles.VALUE
            canvas.text(left + NAME_WIDTH, y, figure, style)
