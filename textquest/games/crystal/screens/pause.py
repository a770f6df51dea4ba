"""The pause menu."""

from collections.abc import Callable, Sequence

from textquest.canvas.canvas import Canvas
from textquest.core.geometry import Rect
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


class PauseScene(MenuScene):
    overlay = True
    title = "Paused"
    width = 46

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
        heading = f"{game.world.level.title} · {game.setup.difficulty.capitalize()}{plus}"
        return heading + (f"\nPassword: {password}" if password else "")

    def draw_text(self, canvas: Canvas, inside: Rect, lines: list[str]) -> None:
        for y, line in enumerate(lines, inside.y):
            canvas.centre(inside, y, line, styles.TEXT if y == inside.y else styles.VALUE)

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
