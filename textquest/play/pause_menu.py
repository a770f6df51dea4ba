"""The base class for a real-time game's pause menu."""

from abc import abstractmethod
from typing import Generic

from textquest.canvas.canvas import Canvas
from textquest.core.geometry import Rect, clamp
from textquest.input.events import Input
from textquest.kit import G
from textquest.play.realtime_scene import RealTimeScene
from textquest.ui import styles
from textquest.ui.decorations import Hints
from textquest.ui.dialog import MenuScene
from textquest.ui.menu import Item
from textquest.ui.menu_input import key_name, menu_action
from textquest.ui.shell import Shell

CLEARANCE = 16  # The box keeps this many columns from the hero, if there is room.


class PauseMenu(MenuScene, Generic[G]):
    overlay = True
    title = "Paused"
    width = 30
    pad_back_hint = "resume"

    def __init__(self, shell: Shell, play: RealTimeScene[G]) -> None:
        super().__init__(shell)
        self.play = play
        self._password = play.session.kit.password(play.session.game.setup) or ""
        self.width = max(self.width, len(self._password) + 6)  # A pack's may need a line to itself.
        self.back_hint = play.session.leave_label.lower()

    @abstractmethod
    def heading(self) -> str: ...

    @abstractmethod
    def hero_column(self) -> int:
        """Return the hero's column in the whole map, which may be wider than the screen."""

    def text(self) -> str:
        session = self.play.session
        setup = session.game.setup
        if setup.level in session.kit.generated_ids:
            return f"{self.heading()}\nSeed: {setup.seed}"
        gap = " " if len(f"Password: {self._password}") <= self.width - 6 else "\n"
        return self.heading() + f"\nPassword:{gap}{self._password}" * bool(self._password)

    def hints(self) -> Hints:
        """Return the hints, which say what resumes, since a player may expect Esc to."""
        if self.menu.index:
            return super().hints()
        return [(key, "resume" if key == "Enter" else meaning) for key, meaning in super().hints()]

    def handle(self, event: Input) -> None:
        # Only Esc leaves the game. The pad's B is pressed all through play, so it resumes.
        if menu_action(event) != "back":
            super().handle(event)
        elif key_name(event) == "esc":
            self.play.leave()
        else:
            self.shell.pop()

    def restart(self) -> None:
        self.shell.pop()
        self.play.retry()

    def earlier_win_items(self) -> list[Item]:
        """Return the item that gives up a retry, if a won level is being played again."""

        def give_up() -> None:
            self.shell.pop()
            self.play.return_to_win()

        return [Item("Back to your win", give_up)] if self.play.session.earlier_win else []

    def draw_box(self, canvas: Canvas, room: Rect) -> None:
        """Draw the menu beside the hero, so that the player can see what is around him."""
        hero = self.hero_column() - (canvas.viewport.x if canvas.viewport else 0)
        left = hero + CLEARANCE if hero < room.width // 2 else hero - CLEARANCE - self.width
        left = clamp(left, 1, room.width - self.width - 1)
        super().draw_box(canvas, room._replace(x=left, width=self.width))

    def draw_text(self, canvas: Canvas, inside: Rect, lines: list[str]) -> None:
        for y, line in enumerate(lines, inside.y):
            is_figure = line.startswith(("Password:", "Seed: ")) or line == self._password
            style = styles.VALUE if is_figure else styles.TEXT
            canvas.centre(inside, y, line, style)
