"""The pause menu."""

from collections.abc import Sequence

from textquest.games.crystal.kit import KIT
from textquest.games.crystal.player_records import mode_of
from textquest.games.crystal.rules.game import Crystal
from textquest.input.events import Input
from textquest.play.pause_menu import PauseMenu
from textquest.ui.help_screen import show_help
from textquest.ui.menu import Item
from textquest.ui.menu_input import is_press_of
from textquest.ui.settings_screen import SettingsScene


class PauseScene(PauseMenu[Crystal]):
    def heading(self) -> str:
        game = self.play.session.game
        return f"{game.world.level.title}\n{mode_of(game.setup).capitalize()}"

    def hero_column(self) -> int:
        return self.play.session.game.world.hero.body.x

    def items(self) -> Sequence[Item]:
        shell = self.shell
        return [
            Item("Resume", shell.pop),
            Item("Restart this map", self.restart),
            *self.earlier_win_items(),
            Item("Settings", lambda: shell.push(SettingsScene(shell, {KIT.name: "Crystal"}))),
            Item("Help", lambda: show_help(shell)),
            Item(self.play.session.leave_label, self.play.leave),
        ]

    def handle(self, event: Input) -> None:
        if is_press_of(event, self.shell.keymap(KIT.name), "pause"):
            self.shell.pop()
        else:
            super().handle(event)
