"""A sitting of Crystal: the level being played, and what is kept of it."""

from pathlib import Path

from textquest.canvas.canvas import Canvas
from textquest.canvas.film import HEIGHT, WIDTH, Camcorder
from textquest.core.game import Setup
from textquest.core.recorder import Recorder
from textquest.games.crystal.kit import KIT
from textquest.games.crystal.rules.game import Crystal
from textquest.games.crystal.screens.view import CrystalView
from textquest.store.replays import write_replay
from textquest.ui.shell import Shell


class Run:
    leave_label = "Leave"
    tells_story = False

    def __init__(self, shell: Shell, game: Crystal) -> None:
        self.shell = shell
        self.recorder = Recorder(game)
        self.best_before: int | None = None  # The time to beat, in ticks.

    @property
    def game(self) -> Crystal:
        return self.recorder.game

    def next_setup(self) -> Setup | None:
        return KIT.next_setup(self.game)

    def begin(self, setup: Setup) -> None:
        self.recorder = Recorder(KIT.begin(setup))

    def stepped(self, view: CrystalView) -> None:
        """The game has moved on by one entry of its replay."""

    def keep(self) -> None:
        """Store whatever this kind of run stores, in the background."""

    def close(self) -> None:
        self.keep()


class Practice(Run):
    """Nothing is saved, bar a recording if one was asked for."""

    def __init__(self, shell: Shell, game: Crystal, record: Path | None) -> None:
        super().__init__(shell, game)
        self._record = record
        self._camcorder = Camcorder()

    def next_setup(self) -> Setup | None:
        # A recording is of one level.
        return None if self._record else super().next_setup()

    def stepped(self, view: CrystalView) -> None:
        if self._record:
            canvas = Canvas(WIDTH, HEIGHT)
            view.draw(canvas, self.game, self.shell.look)
            self._camcorder.add(canvas)

    def close(self) -> None:
        if path := self._record:
            frames = self._camcorder.film() if self.game.tick else b""
            replay = KIT.replay_of(self.recorder, frames)
            self.shell.scribe.submit(lambda: write_replay(path, replay))
