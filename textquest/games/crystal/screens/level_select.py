"""Choosing a cleared level to play again, against its par and the best time."""

from collections.abc import Sequence
from functools import partial

from textquest.arcade.run import load_records
from textquest.core.game import Setup
from textquest.core.limits import TICKS_PER_SECOND
from textquest.core.text import clock_time
from textquest.games.crystal.acts import read_act
from textquest.games.crystal.kit import KIT
from textquest.games.crystal.loader import built_in_level
from textquest.games.crystal.records import FINALE, LEDGER, course
from textquest.games.crystal.screens.campaign import Trial
from textquest.games.crystal.screens.play import PlayScene
from textquest.ui.dialog import MenuScene
from textquest.ui.menu import Item
from textquest.ui.shell import Shell

NOTE = "Race the ghost of your best run. A ♦ marks a time within par."


class LevelSelect(MenuScene):
    title = "Level select"
    width = 72

    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self.sky = read_act(1).sky
        self.reveal()
        played = [name.split()[-1] for name in self._records.bests]
        self._mode = max(self._modes(), key=played.count)
        self.menu.index = 1

    def reveal(self) -> None:
        self._records = load_records(self.shell, LEDGER)

    def items(self) -> Sequence[Item]:
        items = [Item("Difficulty", value=self._mode.capitalize(), adjust=self._change_mode)]
        for name in filter(self._records.has_cleared, KIT.level_ids()):
            level = built_in_level(name)
            carry = {"plus": 1} if self._mode.endswith("+") else {}
            setup = Setup(KIT.name, name, 0, self._mode.rstrip("+"), carry)
            times = f"par {clock_time(level.par * TICKS_PER_SECOND)}"
            if best := self._records.bests.get(course(setup)):
                beaten = best.ticks <= level.par * TICKS_PER_SECOND
                times += f"   best {clock_time(best.ticks)}" + " ♦" * beaten
            play = partial(self._play, setup)
            items.append(Item(f"{name}  {level.title}", play, times, note=NOTE))
        return items

    def _modes(self) -> list[str]:
        finished = self._records.has_cleared(FINALE)
        return [name + plus for plus in ("", "+")[: 1 + finished] for name in KIT.difficulties]

    def _change_mode(self, step: int) -> None:
        modes = self._modes()
        self._mode = modes[(modes.index(self._mode) + step) % len(modes)]

    def _play(self, setup: Setup) -> None:
        self.shell.push(PlayScene(self.shell, Trial(self.shell, KIT.begin(setup))))
