"""The dungeon's options menu, which is also its pause screen."""

from collections.abc import Sequence

from textquest.canvas.tiles import TILE_WIDTH
from textquest.games.dungeon.kit import KIT
from textquest.games.dungeon.rules.game import Dungeon
from textquest.games.dungeon.screens.bestiary import BestiaryScene
from textquest.games.dungeon.screens.campaign import Campaign
from textquest.games.dungeon.screens.codex import CodexMenu
from textquest.games.dungeon.screens.equipment import EquipmentScene
from textquest.games.dungeon.screens.map_screen import MapScene
from textquest.games.dungeon.screens.run_end import end_run
from textquest.games.dungeon.screens.view import heading
from textquest.input.events import Input
from textquest.play.pause_menu import PauseMenu
from textquest.ui.dialog import show_dialog
from textquest.ui.help_screen import show_help
from textquest.ui.menu import Item
from textquest.ui.menu_input import is_press_of
from textquest.ui.settings_screen import SettingsScene


class OptionsScene(PauseMenu[Dungeon]):
    width = 34

    def heading(self) -> str:
        return heading(self.play.session.game)

    def hero_column(self) -> int:
        return self.play.session.game.world.hero.x * TILE_WIDTH

    def items(self) -> Sequence[Item]:
        shell, play, session = self.shell, self.play, self.play.session
        learnt = session.learnt if isinstance(session, Campaign) else None
        content = session.game.setup.content
        if session.game.endless:
            question, text = "Give up this run", "It will be scored as it stands, and be over."
        else:
            question, text = "Restart this level", "You will have only what you brought into it."
        confirm = Item(question, self._give_up if session.game.endless else self.restart)
        answers = Item("Play on"), confirm
        return [
            Item("Resume", shell.pop),
            Item("Equipment", lambda: shell.push(EquipmentScene(shell, play))),
            Item("Map", lambda: shell.push(MapScene(shell, play))),
            Item("Codex", lambda: shell.push(CodexMenu(shell, learnt)))
            if session.game.endless
            else Item("Bestiary", lambda: shell.push(BestiaryScene(shell, learnt, content))),
            Item("Settings", lambda: shell.push(SettingsScene(shell, {KIT.name: "Caverns"}))),
            Item("Help", lambda: show_help(shell)),
            Item(question, lambda: show_dialog(shell, f"{question}?", text, *answers)),
            *self.earlier_win_items(),
            *([] if session.slot else [Item("Main menu", play.leave_for_title)]),
            Item(session.leave_label, play.leave),
            Item("Quit Textquest", self._quit),
        ]

    def handle(self, event: Input) -> None:
        if is_press_of(event, self.shell.keymap(KIT.name), "select"):
            self.shell.pop()
        else:
            super().handle(event)

    def _quit(self) -> None:
        self.play.session.save_then(self.shell.quit, "Quit anyway")

    def _give_up(self) -> None:
        self.shell.pop()
        end_run(self.shell, self.play)
