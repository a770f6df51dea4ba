"""The dungeon's main menu."""

from collections.abc import Sequence
from functools import partial

from textquest.canvas.colour import from_256
from textquest.core.pack import Pack
from textquest.games import look_up_password
from textquest.games.dungeon.kit import KIT
from textquest.games.dungeon.rules.game import Dungeon
from textquest.games.dungeon.screens.bestiary import BestiaryScene
from textquest.games.dungeon.screens.help import help_text
from textquest.games.dungeon.screens.story import CAVE, show_level_story, show_opening
from textquest.games.dungeon.screens.view import heading
from textquest.play.level_start import play_single_level
from textquest.play.realtime_frontend import RealTimeFrontend
from textquest.play.realtime_session import RealTimeSession
from textquest.play.title_menu import TitleMenu
from textquest.ui.help_screen import show_help
from textquest.ui.menu import Item
from textquest.ui.scores_screen import ScoresScene
from textquest.ui.settings_screen import SettingsScene
from textquest.ui.shell import Shell


class DungeonTitle(TitleMenu[RealTimeFrontend[Dungeon]]):
    logo_text = "CAVERNS"
    tagline = "o f   S e r p e n t i l e"
    logo_colours = tuple(map(from_256, (230, 193, 156, 120, 84, 42, 36, 36)))
    sky = CAVE

    def __init__(
        self, shell: Shell, frontend: RealTimeFrontend[Dungeon], pack: Pack | None = None
    ) -> None:
        self.practice: RealTimeSession[Dungeon] | None = None  # Practice isn't saved.
        super().__init__(shell, frontend, pack)

    def help(self) -> str:
        return help_text(self.shell)

    def items(self) -> Sequence[Item]:
        shell, resume = self.shell, []
        if session := self.practice:
            resume = [Item("Resume", partial(self._resume, session), heading(session.game))]
        own_levels = [
            Item("Your levels", self._open_level_list),
            Item("Level editor", lambda: self.frontend.editors()[0].open_menu(shell)),
        ]
        bestiary = partial(BestiaryScene, shell, content=self.content)
        return [
            *resume,
            *self.continue_items(),
            Item("New game", self.reporting_faults(self._begin)),
            *([] if self.pack else [Item("Endless caverns", self._show_endless_menu)]),
            *self.load_items(),
            self.password_item(look_up_password),
            *self.pack_items(),
            *(
                [Item("Scores", lambda: shell.push(ScoresScene(shell)))]
                if self.pack
                else own_levels
            ),
            Item("Bestiary", self.reporting_faults(lambda: shell.push(bestiary()))),
            Item("Settings", lambda: shell.push(SettingsScene(shell, {KIT.name: "Caverns"}))),
            Item("How to play", partial(show_help, shell)),
            Item("Leave", self.back),
        ]

    def _open_level_list(self) -> None:
        from textquest.editor.levels.level_list import LevelList

        self.shell.push(LevelList(self.shell, self.frontend, self._play_own_level))

    def _resume(self, session: RealTimeSession[Dungeon]) -> None:
        self.practice = None
        self.shell.push(self.frontend.play_scene(self.shell, session))

    def _begin(self) -> None:
        first = self.first_setup()
        self.ask_for_slot(first, partial(show_opening, self.shell, KIT.begin(first)))

    def _show_endless_menu(self) -> None:
        from textquest.games.dungeon.screens.endless_menu import EndlessMenu

        self.shell.push(EndlessMenu(self.shell, self.frontend))

    def _play_own_level(self, shell: Shell, game: Dungeon) -> None:
        play_single_level(shell, self.frontend, game, partial(show_level_story, shell, game))


def show_main_menu(
    shell: Shell, frontend: RealTimeFrontend[Dungeon], left: RealTimeSession[Dungeon]
) -> None:
    """Show the dungeon's main menu after play, offering to resume an unfinished practice."""
    title = shell.stack[-1] if shell.stack else None
    if not isinstance(title, DungeonTitle):
        shell.push(title := DungeonTitle(shell, frontend))
    if left.slot is None and left.game.status != "won":
        title.practice = left
    title.menu.index = 0
