"""Crystal's title menu, and the questions before a new game."""

import os
from collections.abc import Callable, Sequence
from functools import partial

from textquest.canvas.colour import from_256
from textquest.core.errors import TextquestError
from textquest.core.game import Setup
from textquest.games.crystal.acts import read_act
from textquest.games.crystal.kit import KIT
from textquest.games.crystal.screens.bestiary import BestiaryScene
from textquest.games.crystal.screens.campaign import load_records
from textquest.games.crystal.screens.help import help_text
from textquest.games.crystal.screens.level_select import LevelSelect
from textquest.games.crystal.screens.story import Page, tell_act
from textquest.store.slots import Slot
from textquest.ui.dialog import complain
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


class CrystalTitle(TitleScene):
    word = "CRYSTAL"
    motto = "Twenty crystals were taken from Goldform. Bring them home."
    inks = tuple(map(from_256, (231, 195, 159, 123, 117, 111, 141, 141)))

    def __init__(
        self, shell: Shell, begin: Callable[[Shell, Setup, Slot], None], resume: Resume
    ) -> None:
        super().__init__(shell)
        self.sky = next(iter(read_act(1).skies.values()))
        self._begin, self._resume = begin, resume
        self.reveal()

    def reveal(self) -> None:
        slot = latest_slot(self.shell, [KIT.name])
        self._latest = (slot, *describe(slot)) if slot else None
        self._records = load_records(self.shell)

    def help(self) -> str:
        return help_text(self.shell)

    def items(self) -> Sequence[Item]:
        shell = self.shell
        records = self._records
        items = []
        if self._latest:
            slot, summary, _ = self._latest
            items.append(Item("Continue", partial(self._load, slot), summary))
        items.append(Item("New game", partial(self._ask_difficulty, plus=False)))
        if records.has_cleared(KIT.level_ids()[-1]):
            items.append(Item("New Game+", partial(self._ask_difficulty, plus=True)))
        if self._latest:
            items.append(Item("Load a game", self._ask_which_save))
        if records.bests:
            items.append(Item("Level select", lambda: shell.push(LevelSelect(shell))))
        return [
            *items,
            Item("Bestiary", lambda: shell.push(BestiaryScene(shell, records.met))),
            Item("Settings", lambda: shell.push(SettingsScene(shell, {KIT.name: "Crystal"}))),
            Item("How to play", partial(show_help, shell)),
            Item("Leave", self.back),
        ]

    def _load(self, slot: Slot) -> None:
        self.menu.index = 0
        open_slot(self.shell, slot, self._resume)

    def _ask_which_save(self) -> None:
        self.shell.push(SlotsScene(self.shell, KIT.name, self._load, new=False))

    def _ask_difficulty(self, plus: bool) -> None:
        carry = {"plus": 1} if plus else {}
        first = Setup(KIT.name, KIT.level_ids()[0], int.from_bytes(os.urandom(4)), carry=carry)
        answers = [
            Item(
                name.capitalize(),
                partial(self._ask_slot, first._replace(difficulty=name)),
                note=note,
            )
            for name, note in DIFFICULTY_NOTES.items()
        ]
        page = Page(self.shell, 1, "Difficulty", "", *answers)
        page.width, page.menu.index = 48, list(DIFFICULTY_NOTES).index("normal")
        self.shell.push(page)

    def _ask_slot(self, setup: Setup) -> None:
        def tell_story(slot: Slot) -> None:
            tell_act(self.shell, 1, partial(self._set_out, setup, slot))

        self.shell.push(SlotsScene(self.shell, KIT.name, tell_story, new=True))

    def _set_out(self, setup: Setup, slot: Slot) -> None:
        try:
            slot.claim()
        except TextquestError as error:
            complain(self.shell, "Can't use this slot", error)
            return
        self.menu.index = 0
        self._begin(self.shell, setup, slot)
