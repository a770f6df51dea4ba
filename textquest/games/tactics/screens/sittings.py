"""A sitting of Quest Creator, and what is kept of it."""

import time
from pathlib import Path

from textquest.canvas.canvas import Canvas
from textquest.canvas.film import HEIGHT, WIDTH, Camcorder
from textquest.core.rng import fresh_seed
from textquest.games.tactics.files.snapshot import Progress, progress_data
from textquest.games.tactics.kit import KIT
from textquest.games.tactics.rules.game import Battle
from textquest.games.tactics.rules.quest import Quest
from textquest.games.tactics.screens.chronicle import to_saved
from textquest.games.tactics.screens.sortie import Sortie
from textquest.games.tactics.screens.view import BattleView
from textquest.store.replays import write_replay
from textquest.store.saves import Save
from textquest.store.slots import Slot
from textquest.ui.shell import Shell


class Sitting:
    def __init__(self, shell: Shell) -> None:
        self.shell = shell
        self._depth = len(shell.stack)  # Its scenes go on top of those that are there now.

    def played(self, sortie: Sortie) -> None:
        """An order has been given, or taken back."""

    def left_field(self, sortie: Sortie) -> None:
        """The battle's scene is closing."""

    def leave(self) -> None:
        self.shell.leave(self.shell.stack[self._depth])


class Practice(Sitting):
    """Nothing is saved, bar a recording if one was asked for."""

    def __init__(self, shell: Shell, record: Path | None) -> None:
        super().__init__(shell)
        self.record = record

    def left_field(self, sortie: Sortie) -> None:
        if path := self.record:
            replay = KIT.replay_of(sortie.recorder(), self._film(sortie))
            self.shell.scribe.submit(lambda: write_replay(path, replay))

    def _film(self, sortie: Sortie) -> bytes:
        battle, camcorder = sortie.first.clone(), Camcorder()
        view = BattleView(battle)
        for command in sortie.commands:
            view.update(battle, battle.step(command))
            view.draw(canvas := Canvas(WIDTH, HEIGHT), battle, self.shell.look)
            camcorder.add(canvas)
        return camcorder.film() if sortie.commands else b""


class Campaign(Sitting):
    """A party going from town to field and back, saved in a slot as it goes."""

    def __init__(self, shell: Shell, progress: Progress, slot: Slot) -> None:
        super().__init__(shell)
        self.progress = progress
        self._slot = slot
        self._turn = 0
        self._kept: object = None

    def move_on(self, progress: Progress) -> None:
        self.progress = progress
        self.keep()

    def take_on(self, level: str, quest: Quest) -> None:
        self.move_on(self.progress._replace(level=level, quest=quest))

    def come_home(self, battle: Battle) -> None:
        level, won = battle.setup.level, self.progress.won
        if battle.status == "won" and level not in won:
            won += (level,)
        self.progress = Progress(level, battle.field.quest, battle.party, won=won)

    def set_out(self) -> Battle:
        battle = self.progress.set_out(seed=fresh_seed())
        self.move_on(self.progress._replace(battle=battle))
        return battle

    def played(self, sortie: Sortie) -> None:
        battle = sortie.battle
        self.progress = self.progress._replace(battle=battle, log=to_saved(sortie.log))
        if battle.field.turn != self._turn or battle.status != "playing":
            self.keep()

    def keep(self) -> None:
        progress = self.frozen()
        self._turn = progress.battle.field.turn if progress.battle else 0
        self.shell.scribe.submit(lambda: self._write(progress))

    def frozen(self) -> Progress:
        """The game as it stands, which play won't change while it is being written."""
        battle = self.progress.battle
        return self.progress._replace(battle=battle and battle.clone())

    def close(self) -> None:
        self.keep()
        self.shell.scribe.submit(self._slot.release)

    def _write(self, progress: Progress) -> None:
        # Writing the same state twice would push out the previous save for nothing.
        if (data := progress_data(progress)) != self._kept:
            self._slot.write(Save(KIT.name, progress.summary, time.time(), data))
            self._kept = data
