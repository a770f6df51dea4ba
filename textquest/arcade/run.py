"""A sitting of a game: the level being played, and what is kept of it."""

import time
from collections.abc import Callable
from pathlib import Path
from typing import Generic, TypeVar

from textquest.canvas.canvas import Canvas
from textquest.canvas.film import HEIGHT, WIDTH, Camcorder
from textquest.core.game import Setup
from textquest.core.recorder import Recorder
from textquest.kit import G, Kit, View
from textquest.store.ledger import Ledger
from textquest.store.replays import write_replay
from textquest.store.saves import Save
from textquest.store.slots import Slot
from textquest.ui.shell import Shell

T = TypeVar("T")


class Run(Generic[G]):
    leave_label = "Leave"

    def __init__(self, shell: Shell, kit: Kit[G], game: G) -> None:
        self.shell = shell
        self.kit = kit
        self.recorder = Recorder(game)
        self.autosave: Autosave[G] | None = None

    @property
    def game(self) -> G:
        return self.recorder.game

    def next_setup(self) -> Setup | None:
        return self.kit.next_setup(self.game)

    def begin(self, setup: Setup) -> None:
        self.recorder = Recorder(self.kit.begin(setup))

    def stepped(self, view: View[G]) -> None:
        """The game has moved on by one entry of its replay."""

    def keep(self) -> None:
        """Store whatever this kind of run stores, in the background."""
        if self.autosave:
            self.autosave.keep(self.game)

    def close(self) -> None:
        self.keep()
        if self.autosave:
            self.autosave.release()


class Practice(Run[G]):
    """Nothing is saved, bar a recording if one was asked for."""

    def __init__(self, shell: Shell, kit: Kit[G], game: G, record: Path | None) -> None:
        super().__init__(shell, kit, game)
        self._record = record
        self._camcorder = Camcorder()

    def next_setup(self) -> Setup | None:
        # A recording is of one level.
        return None if self._record else super().next_setup()

    def stepped(self, view: View[G]) -> None:
        if self._record:
            canvas = Canvas(WIDTH, HEIGHT)
            view.draw(canvas, self.game, self.shell.look)
            self._camcorder.add(canvas)

    def close(self) -> None:
        if path := self._record:
            frames = self._camcorder.film() if self.game.tick else b""
            replay = self.kit.replay_of(self.recorder, frames)
            self.shell.scribe.submit(lambda: write_replay(path, replay))


class Autosave(Generic[G]):
    """Keeps a game in a slot, in the background."""

    def __init__(self, shell: Shell, kit: Kit[G], slot: Slot, summary: Callable[[G], str]) -> None:
        self._shell, self._kit, self._slot, self._summary = shell, kit, slot, summary
        self._kept = ""
        self._erased = False

    def keep(self, game: G) -> None:
        if not self._erased:
            copy = game.clone()
            self._shell.scribe.submit(lambda: self._write(copy))

    def erase(self) -> None:
        """For good: nothing more is kept."""
        self._erased = True
        self._shell.scribe.submit(self._slot.erase)

    def release(self) -> None:
        self._shell.scribe.submit(self._slot.release)

    def _write(self, game: G) -> None:
        # Writing the same state twice would push out the previous save for nothing.
        state = game.setup.level + game.digest()
        if state != self._kept:
            data = self._kit.snapshot(game)
            self._slot.write(Save(self._kit.name, self._summary(game), time.time(), data))
            self._kept = state


def load_records(shell: Shell, ledger: Ledger[T]) -> T:
    shell.scribe.finish()
    records, trouble = ledger.read(shell.folder)
    if trouble:
        shell.say(trouble)
    return records
