"""A sitting of Quest Creator, and what is kept of it."""

import time
from functools import partial
from pathlib import Path

from textquest.canvas.canvas import Canvas
from textquest.canvas.packed_frames import HEIGHT, WIDTH, FramePacker
from textquest.core.rng import fresh_seed
from textquest.games.tactics.files.snapshot import Progress, progress_data
from textquest.games.tactics.kit import KIT
from textquest.games.tactics.rules.game import Battle
from textquest.games.tactics.rules.quest import Quest
from textquest.games.tactics.screens.combat_log import to_saved
from textquest.games.tactics.screens.undoable_battle import Sortie
from textquest.games.tactics.screens.view import BattleView
from textquest.play.autosave import Autosaver, Write
from textquest.play.recording import Recording
from textquest.store.save_file import Save
from textquest.store.slots import Slot
from textquest.ui.shell import Shell


class Sitting:
    def __init__(self, shell: Shell) -> None:
        self.shell = shell
        self.saver = Autosaver(shell, self.prepare_write)
        self._depth = len(shell.stack)  # Its scenes go on top of those that are there now.

    def prepare_write(self, ending: bool) -> Write | None:
        """Copy whatever this kind of sitting stores, and return the job that stores the copy."""
        return None

    def on_played(self, sortie: Sortie) -> None:
        """An order has been given, or taken back."""

    def left_field(self, sortie: Sortie) -> None:
        """The battle's scene is closing."""

    def leave(self) -> None:
        """Leave the game once it is saved. If that fails, the player is asked."""
        self.saver.save_then(lambda: self.shell.leave(self.shell.stack[self._depth]))


class Practice(Sitting):
    """Nothing is saved, bar a recording if one was asked for."""

    def __init__(self, shell: Shell, record: Path | None) -> None:
        super().__init__(shell)
        self.record = record
        self._recorded: tuple[Sortie, Recording[Battle]] | None = None
        self._filmed: tuple[list[str], bytes] = [], b""

    def on_played(self, sortie: Sortie) -> None:
        self._save(sortie, ending=False)

    def left_field(self, sortie: Sortie) -> None:
        self._save(sortie, ending=True)

    def prepare_write(self, ending: bool) -> Write | None:
        if not self._recorded:
            return None
        sortie, recording = self._recorded
        frames = self._film(sortie) if ending else None
        return partial(recording.write, sortie.commands.copy(), frames)

    def _save(self, sortie: Sortie, ending: bool) -> None:
        if self.record and not self._recorded:
            self._recorded = sortie, Recording(KIT, sortie.first, self.record)
        self.saver.save(ending)

    def _film(self, sortie: Sortie) -> bytes:
        if sortie.commands != self._filmed[0]:
            battle, camcorder = sortie.first.clone(), FramePacker()
            view = BattleView(battle)
            for command in sortie.commands:
                view.update(battle, battle.step(command))
                view.draw(canvas := Canvas(WIDTH, HEIGHT), battle, self.shell.appearance)
                camcorder.add(canvas)
            self._filmed = sortie.commands.copy(), camcorder.packed() if sortie.commands else b""
        return self._filmed[1]


class Campaign(Sitting):
    """A party going from town to field and back, saved in a slot as it goes."""

    def __init__(self, shell: Shell, progress: Progress, slot: Slot) -> None:
        super().__init__(shell)
        self.progress = progress
        self._slot = slot
        self._kept: object = None

    def move_on(self, progress: Progress) -> None:
        self.progress = progress
        self.save()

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

    def on_played(self, sortie: Sortie) -> None:
        battle = sortie.battle
        self.progress = self.progress._replace(battle=battle, log=to_saved(sortie.log))
        self.save()

    def save(self) -> None:
        self.saver.save()

    def prepare_write(self, ending: bool) -> Write:
        return partial(self._write, self.frozen())

    def frozen(self) -> Progress:
        """The game as it stands, which play won't change while it is being written."""
        battle = self.progress.battle
        return self.progress._replace(battle=battle and battle.clone())

    def close(self) -> None:
        self.saver.save(ending=True)
        self.shell.writer.submit(self._slot.release)

    def _write(self, progress: Progress) -> None:
        # Writing the same state twice would push out the previous save for nothing.
        if (data := progress_data(progress)) != self._kept:
            self._slot.write(Save(KIT.name, progress.summary, time.time(), data))
            self._kept = data
