"""Crystal's title menu, and the questions before a new game."""

import contextlib
from collections.abc import Sequence
from functools import partial
from pathlib import Path

from textquest.canvas.colour import from_256, parse, parse_each
from textquest.canvas.sky_backdrop import Sky
from textquest.core.errors import BadFile
from textquest.games import look_up_password
from textquest.games.crystal.kit import KIT
from textquest.games.crystal.player_records import RECORDS_FILE
from textquest.games.crystal.rules.game import Crystal
from textquest.games.crystal.screens.best_times import best_times, medal_row
from textquest.games.crystal.screens.bestiary import BestiaryScene
from textquest.games.crystal.screens.help import help_text
from textquest.games.crystal.screens.level_select import LevelSelect
from textquest.games.crystal.screens.story import StoryPage, show_level_story, show_opening
from textquest.play.level_start import play_single_level
from textquest.play.realtime_frontend import RealTimeFrontend
from textquest.play.session import load_records
from textquest.play.title_menu import TitleMenu
from textquest.ui.help_screen import show_help
from textquest.ui.menu import Item
from textquest.ui.settings_screen import SettingsScene
from textquest.ui.shell import Shell

DIFFICULTY_NOTES = {
    "easy": "Slow monsters that seldom shoot.",
    "normal": "The game as it is meant to be played.",
    "hard": "Quicker monsters, with quicker triggers.",
    "nightmare": "They are nearly as quick as you.",
}
TITLE_SKY = Sky(
    bands=parse_each(
        "#0c1030/17 #0f1336/17 #12163d/17 #151944/17 #181c4a/17 #1b1f50/17 "
        "#1e2257/17 #21255e/17 #242864/17 #343474/18 #444084/19 #544c94/55 "
        "#6458a4/61 #8570b5/104 #a788c7/147 #c8a0d8/183"
    ),
    hills=parse_each("#40387c/60 #242456/17 #0c0c24/16"),
    stars=parse("#b8d8f0/153"),
    ruggedness=4,
)


class CrystalTitle(TitleMenu[RealTimeFrontend[Crystal]]):
    logo_text = "CRYSTAL"
    tagline = "Twenty crystals were taken from Goldform. Bring them home."
    logo_colours = tuple(map(from_256, (231, 195, 159, 123, 117, 111, 141, 141)))
    sky = TITLE_SKY

    def on_uncovered(self) -> None:
        super().on_uncovered()
        self._records = records = load_records(self.shell, RECORDS_FILE)
        self._campaign = pack = self.pack or KIT.built_in_packs()[0]
        self._has_finished = records.has_finished(pack)
        self._has_cleared_any = any(records.has_cleared(level, pack) for level in pack.levels)

    def help(self) -> str:
        return help_text(self.shell)

    def items(self) -> Sequence[Item]:
        shell, records = self.shell, self._records
        campaign, ask = self._campaign, self._ask_difficulty
        items = [*self.continue_items(), Item("New game", self.reporting_faults(ask))]
        if self._has_finished:
            items.append(Item("New Game+", self.reporting_faults(partial(ask, plus=True))))
        items += *self.load_items(), self.password_item(look_up_password)
        if self._has_cleared_any:
            select = partial(LevelSelect, shell, self._play_level, campaign)
            items.append(Item("Level select", lambda: shell.push(select())))
        if not self.pack:
            items += *self.pack_items(), Item("Your levels", self._open_own_levels)
            items.append(Item("Level editor", lambda: self.frontend.editors()[0].open_menu(shell)))
        bestiary = partial(BestiaryScene, shell, records.met, self.content)
        return [
            *items,
            Item("Bestiary", self.reporting_faults(lambda: shell.push(bestiary()))),
            Item("Settings", lambda: shell.push(SettingsScene(shell, {KIT.name: "Crystal"}))),
            Item("How to play", partial(show_help, shell)),
            Item("Leave", self.back),
        ]

    def _open_own_levels(self) -> None:
        from textquest.editor.levels.level_list import LevelList

        best_time = self._best_on_own_level
        self.shell.push(LevelList(self.shell, self.frontend, self._play_level, best_time))

    def _play_level(self, shell: Shell, game: Crystal) -> None:
        story = partial(show_level_story, shell, game)
        play_single_level(shell, self.frontend, game, story)

    def _best_on_own_level(self, path: Path) -> str:
        if self._records.has_cleared(f"./{path.name}"):
            with contextlib.suppress(BadFile):
                records, game = self._records, KIT.new_game(path, 0, "normal")
                if times := best_times(records, game):
                    medals = medal_row(records, game, self.shell.appearance.unicode)
                    return "   ".join([medals, *times])
        return ""

    def _ask_difficulty(self, plus: bool = False) -> None:
        carry = {"plus": 1} if plus else {}
        first = self.first_setup()._replace(carry=carry)
        story = partial(show_opening, self.shell, KIT.begin(first))
        answers = [
            Item(
                name.capitalize(),
                partial(self.ask_for_slot, first._replace(difficulty=name), story),
                note=note,
            )
            for name, note in DIFFICULTY_NOTES.items()
        ]
        page = StoryPage(self.shell, 1, "Difficulty", "", *answers)
        page.width, page.menu.index = 48, list(DIFFICULTY_NOTES).index("normal")
        self.shell.push(page)
