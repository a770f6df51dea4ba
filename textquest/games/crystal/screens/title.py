"""Crystal's title menu, and the questions before a new game."""

import secrets
from collections.abc import Callable, Sequence
from functools import partial

from textquest.canvas.colour import from_256
from textquest.core.errors import TextquestError
from textquest.core.game import Setup
from textquest.games.crystal.acts import read_act
from textquest.games.crystal.kit import KIT
from textquest.games.crystal.screens.help import help_text
from textquest.store.slots import Slot
from textquest.ui.dialog import Dialog, complain
from textquest.ui.help import show_help
from textquest.ui.menu import Item
from textquest.ui.settings import SettingsScene
from textquest.ui.shell import Shell
from textquest.ui.slots import Resume, SlotsScene, describe, latest_slot, open_slot
from textquest.ui.title import TitleScene

DIFFICULTY_NOTES = {
    "easy": "Slow monsters that seldom shoot.",
    "normal": "The game as it is meant to be played.",
    "hard": "Quicker monsters, with quicker triggers.",
    "nightmare": "They are nearly as quick as you.",
}


class Page(Dialog):
    overlay = False


class CrystalTitle(TitleScene):
    word = "CRYSTAL"
    motto = "Twenty crystals were taken from Goldform. Bring them home."
    inks = tuple(map(from_256, (231, 195, 159, 123, 117, 111, 141, 141)))

    def __init__(
        self, shell: Shell, begin: Callable[[Shell, Setup, Slot], None], resume: Resume
    ) -> None:
        super().__init__(shell)
        self.sky = read_act(1).skies["dawn"]
        self._begin, self._resume = begin, resume
        self.reveal()

    def reveal(self) -> None:
        slot = latest_slot(self.shell, [KIT.name])
        self._latest = (slot, *describe(slot)) if slot else None

    def help(self) -> str:
        return help_text(self.shell)

    def items(self) -> Sequence[Item]:
        shell = self.shell
        items = [
            Item("New game", self._ask_difficulty),
            Item("Settings", lambda: shell.push(SettingsScene(shell, {KIT.name: "Crystal"}))),
            Item("How to play", partial(show_help, shell)),
            Item("Leave", self.back),
        ]
        if self._latest:
            slot, summary, _ = self._latest
            items.insert(0, Item("Continue", partial(self._load, slot), summary))
            items.insert(2, Item("Load a game", self._ask_which_save))
        return items

    def _load(self, slot: Slot) -> None:
        self.menu.index = 0
        open_slot(self.shell, slot, self._resume)

    def _ask_which_save(self) -> None:
        self.shell.push(SlotsScene(self.shell, KIT.name, self._load, new=False))

    def _ask_difficulty(self) -> None:
        answers = [
            Item(name.capitalize(), partial(self._ask_slot, name), note=note)
            for name, note in DIFFICULTY_NOTES.items()
        ]
        page = Page(self.shell, "Difficulty", "", *answers)
        page.width, page.menu.index = 48, list(DIFFICULTY_NOTES).index("normal")
        self.shell.push(page)

    def _ask_slot(self, difficulty: str) -> None:
        tell = partial(self._tell_story, difficulty)
        self.shell.push(SlotsScene(self.shell, KIT.name, tell, new=True))

    def _tell_story(self, difficulty: str, slot: Slot) -> None:
        act = read_act(1)
        go = Item("Set out", partial(self._set_out, difficulty, slot))
        self.shell.push(Page(self.shell, f"Act 1: {act.name}", act.story, go))

    def _set_out(self, difficulty: str, slot: Slot) -> None:
        try:
            slot.claim()
        except TextquestError as error:
            complain(self.shell, "Can't use this slot", error)
            return
        self.menu.index = 0
        setup = Setup(KIT.name, KIT.level_ids()[0], secrets.randbits(32), difficulty)
        self._begin(self.shell, setup, slot)
