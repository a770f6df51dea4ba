"""The pause menu."""

from collections.abc import Callable, Sequence

from textquest.canvas.canvas import Canvas
from textquest.core.geometry import Rect, clamp
from textquest.games.crystal.kit import KIT
from textquest.games.crystal.screens.run import Run
from textquest.input.events import Input, Key, Phase
from textquest.ui import styles
from textquest.ui.dialog import MenuScene
from textquest.ui.help import show_help
from textquest.ui.menu import Item
from textquest.ui.scene import menu_action
from textquest.ui.settings import SettingsScene
from textquest.ui.shell import Shell

CLEARANCE = 16  # Columns between the hero and the box, where there is room.


class PauseScene(MenuScene):
    overlay = True
    title = "Paused"
    width = 30

    def __init__(
        self, shell: Shell, run: Run, retry: Callable[[], None], leave: Callable[[], None]
    ) -> None:
        super().__init__(shell)
        self._run, self._retry, self._leave = run, retry, leave
        self.back_hint = run.leave_label.lower()

    def text(self) -> str:
        game = self._run.game
        password = KIT.password(game.setup)
        plus = "+" if game.setup.carry.get("plus") else ""
        heading = f"{game.world.level.title}\n{game.setup.difficulty.capitalize()}{plus}"
        return heading + (f"\nPassword: {password}" if password else "")

    def draw_box(self, canvas: Canvas, room: Rect) -> None:
        """Beside the hero, so that the player can see what he will resume into."""
        hero = self._run.game.world.hero.body.x - (canvas.viewport.x if canvas.viewport else 0)
        left = hero + CLEARANCE if hero < room.width // 2 else hero - CLEARANCE - self.width
        left = clamp(left, 1, room.width - self.width - 1)
        super().draw_box(canvas, room._replace(x=left, width=self.width))

    def draw_text(self, canvas: Canvas, inside: Rect, lines: list[str]) -> None:
        for y, line in enumerate(lines, inside.y):
            canvas.centre(
                inside, y, line, styles.VALUE if line.startswith("Password") else styles.TEXT
            )

    def items(self) -> Sequence[Item]:
        shell = self.shell
        return [
            Item("Resume", shell.pop),
            Item("Restart this map", self._restart),
            Item("Settings", lambda: shell.push(SettingsScene(shell, {KIT.name: "Crystal"}))),
            Item("Help", lambda: show_help(shell)),
            Item(self._run.leave_label, self._leave),
        ]

    def handle(self, event: Input) -> None:
        if isinstance(event, Key) and event.phase is Phase.PRESS and not menu_action(event):
            action = self.shell.keymap(KIT.name).action(event.name)
            if action and action.name == "pause":
                self.shell.pop()
        else:
            super().handle(event)

    def back(self) -> None:
        self._leave()

    def _restart(self) -> None:
        self.shell.pop()
        self._retry()
