"""Quest Creator's Information menu: help, credits, sound and settings."""

from collections.abc import Sequence
from functools import partial

from textquest.games.tactics.kit import KIT
from textquest.games.tactics.screens.palette import DAWN
from textquest.ui.dialog import MenuScene
from textquest.ui.help_screen import show_help
from textquest.ui.menu import Item
from textquest.ui.pager import Pager
from textquest.ui.settings_screen import SWITCH, SettingsScene

CREDITS = """\
# After Quest Creator
This game follows the shareware Quest Creator. Its rules, and the numbers of its heroes, enemies, \
weapons and armour, come from there, with thanks.

# New in Textquest
The code, the pictures, the maps, the stories, and the tables of items and spells.
"""


class InformationMenu(MenuScene):
    title = "Information"
    width = 48
    sky = DAWN

    def items(self) -> Sequence[Item]:
        shell, titles = self.shell, {KIT.name: "Quest Creator"}
        return [
            Item("How to play", partial(show_help, shell)),
            Item("Credits", lambda: shell.push(Pager(shell, "Credits", CREDITS))),
            self._toggle_item("Sound effects", "sound"),
            *[self._toggle_item("Music", "music")] * (not shell.hosted),
            Item("Settings and keys", lambda: shell.push(SettingsScene(shell, titles))),
            Item("Back", self.back),
        ]

    def _toggle_item(self, label: str, name: str) -> Item:
        on = getattr(self.shell.settings, name)
        change = partial(self.shell.change_settings, **{name: not on})
        return Item(label, value=SWITCH[on], adjust=lambda _: change())
