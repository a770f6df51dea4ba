"""Choosing a cleared level to play again, for its medals and the best time."""

from collections.abc import Callable, Sequence
from functools import partial

from textquest.core.errors import BadFile
from textquest.core.game import Content, Setup
from textquest.core.limits import TICKS_PER_SECOND
from textquest.core.pack import Pack
from textquest.core.text import clock_time
from textquest.games.crystal.acts import read_act
from textquest.games.crystal.kit import KIT
from textquest.games.crystal.medals import MEDALS
from textquest.games.crystal.player_records import RECORDS_FILE
from textquest.games.crystal.rules.game import Crystal
from textquest.games.crystal.screens.best_times import best_times, medal_row
from textquest.play.session import load_records
from textquest.ui.dialog import MenuScene, show_error
from textquest.ui.menu import Item, cycled
from textquest.ui.shell import Shell

NOTE = "Race the ghost of your best run."


class LevelSelect(MenuScene):
    title = "Level select"
    width = 76

    def __init__(
        self, shell: Shell, play_level: Callable[[Shell, Crystal], None], pack: Pack
    ) -> None:
        super().__init__(shell)
        self._play_level, self._pack = play_level, pack
        self.sky = read_act(1).sky
        self._records = load_records(shell, RECORDS_FILE)
        played = [word for name in self._records.bests for word in name.split()[1:2]]
        self._mode = max(self._modes(), key=played.count)
        self._list_levels()
        self.menu.index = 1

    def on_uncovered(self) -> None:
        self._records = load_records(self.shell, RECORDS_FILE)
        self._list_levels()

    def text(self) -> str:
        unicode = self.shell.appearance.unicode
        return "Medals: " + ", ".join(f"{m.glyph(unicode)} {m.label.lower()}" for m in MEDALS)

    def items(self) -> Sequence[Item]:
        mode = Item("Difficulty", value=self._mode.capitalize(), adjust=self._change_mode)
        return [mode, *self._levels]

    def _list_levels(self) -> None:
        self._levels = []
        carry = {"plus": 1} if self._mode.endswith("+") else {}
        mode, content = self._mode.rstrip("+"), Content.of(self._pack)
        for name in self._pack.levels:
            if not self._records.has_cleared(name, self._pack):
                continue
            try:
                game = KIT.begin(Setup(KIT.name, name, 0, mode, carry, content))
            except BadFile as error:
                why = partial(show_error, self.shell, "Can't open this level", error)
                self._levels.append(Item(name, why, "can't be read", alarm=True))
                continue
            level, play = game.world.level, partial(self._play, game.setup)
            par = clock_time(level.par * TICKS_PER_SECOND)
            first, *others = best_times(self._records, game) or [""]
            medals = medal_row(self._records, game, self.shell.appearance.unicode)
            times = f"{medals}   par {par}   {first}".rstrip()
            note = f"Your other time: {others[0]}" if others else NOTE
            self._levels.append(
                Item(f"{KIT.level_label(game.setup)}  {level.title}", play, times, note=note)
            )

    def _modes(self) -> list[str]:
        finished = self._records.has_finished(self._pack)
        return [name + plus for plus in ("", "+")[: 1 + finished] for name in KIT.difficulties]

    def _change_mode(self, step: int) -> None:
        self._mode = cycled(self._modes(), self._mode, step)
        self._list_levels()

    def _play(self, setup: Setup) -> None:
        self._play_level(self.shell, KIT.begin(setup))
