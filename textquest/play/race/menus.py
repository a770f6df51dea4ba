"""The boxes that cover a race: its countdown, its pause menu and its results."""

from collections.abc import Callable, Sequence

from textquest.canvas.canvas import Canvas
from textquest.canvas.text_width import clip, pad
from textquest.core.geometry import Rect
from textquest.core.limits import TICKS_PER_SECOND
from textquest.core.text import ordinal
from textquest.input.events import Input
from textquest.play.race.standings import Standing
from textquest.ui import styles
from textquest.ui.decorations import draw_panel
from textquest.ui.dialog import MenuScene
from textquest.ui.help_screen import show_help
from textquest.ui.menu import Item
from textquest.ui.menu_input import is_press_of, key_name
from textquest.ui.results_screen import MenuAfterPlay
from textquest.ui.shell import Scene, Shell

NAME_COLUMNS = 24


class Countdown(Scene):
    """A box that counts down, and leaves the game's own key hints in view."""

    overlay = True

    def __init__(
        self, shell: Shell, title: str, text: str, seconds: int, leave: Callable[[], object]
    ) -> None:
        super().__init__(shell)
        self._title, self._lines, self._leave = title, text.split("\n"), leave
        self._ticks = seconds * TICKS_PER_SECOND

    @property
    def needs_ticks(self) -> bool:
        return True

    def tick(self) -> None:
        self._ticks -= 1
        if self._ticks <= 0:
            self.shell.pop()

    def settle(self) -> None:
        self.shell.announce(f"{self._title}. {self._lines[0]}")
        self.shell.pop()

    def handle(self, event: Input) -> None:
        if key_name(event) == "esc":  # The pad's B is a button of play, and may be held ready.
            self._leave()

    def draw(self, canvas: Canvas) -> None:
        box = canvas.area.centred(52, len(self._lines) + 5)._replace(y=1)
        inside = draw_panel(canvas, box, self._title).inset(0, 1)
        seconds = -(-self._ticks // TICKS_PER_SECOND)
        canvas.centre(inside, inside.y, f"  Starts in {seconds}  ", styles.SELECTED)
        for y, line in enumerate(self._lines, inside.y + 2):
            canvas.centre(inside, y, line, styles.TEXT)


class RacePause(MenuScene):
    overlay = True
    title = "Paused"
    width = 30
    back_hint = "resume"

    def __init__(
        self,
        shell: Shell,
        game: str,
        restart: Callable[[], object] | None,
        leave: Callable[[], object],
    ) -> None:
        super().__init__(shell)
        self._game, self._restart, self._leave = game, restart, leave

    def text(self) -> str:
        return "Your clock has stopped."

    def items(self) -> Sequence[Item]:
        return [
            Item("Resume", self.back),
            *([Item("Restart this map", self._restart_map)] if self._restart else []),
            Item("Help", lambda: show_help(self.shell)),
            Item("Leave the race", self._leave),
        ]

    def handle(self, event: Input) -> None:
        if is_press_of(event, self.shell.keymap(self._game), "pause"):
            self.back()
        else:
            super().handle(event)

    def draw_box(self, canvas: Canvas, room: Rect) -> None:
        """Draw the menu at the left, since the hero is usually in the middle."""
        super().draw_box(canvas, room._replace(x=1, width=self.width))

    def _restart_map(self) -> None:
        self.back()
        if self._restart:
            self._restart()


class RaceResults(MenuAfterPlay):
    """The standings, which go on changing while others race. The last item leaves."""

    width = 58
    back_hint = "leave"

    def __init__(
        self,
        shell: Shell,
        title: str,
        standings: Callable[[], list[tuple[Standing, bool]]],
        items: Sequence[Item],
    ) -> None:
        super().__init__(shell)
        self.title, self._standings, self._items = title, standings, items

    def text(self) -> str:
        return "\n".join(line for line, _ in self._rows())

    def items(self) -> Sequence[Item]:
        return self._items

    def back(self) -> None:
        if leave := self._items[-1].choose:
            leave()

    def draw_text(self, canvas: Canvas, inside: Rect, lines: list[str]) -> None:
        for y, (line, is_own) in enumerate(self._rows(), inside.y):
            canvas.text(inside.x + 2, y, line, styles.TITLE if is_own else styles.TEXT)

    def _rows(self) -> list[tuple[str, bool]]:
        racers, rows = self._standings(), []
        orders = [standing.order for standing, _ in racers]
        for standing, is_own in racers:
            is_placed = standing.state in ("finished", "out")
            place = ordinal(orders.index(standing.order) + 1) * is_placed  # A tie shares a place.
            name = pad(clip(standing.name, NAME_COLUMNS), NAME_COLUMNS + 2)
            rows.append((f"{place:<5}{name}{standing.text}", is_own))
        return rows
