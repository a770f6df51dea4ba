"""The session of `play --record`, which goes from quest to quest by way of town, unsaved."""

from itertools import chain
from pathlib import Path

from textquest.canvas.canvas import Canvas
from textquest.canvas.packed_frames import HEIGHT, WIDTH, FramePacker
from textquest.core.replay import NEXT_LEVEL, TO_TOWN
from textquest.games.tactics.files.snapshot import Progress
from textquest.games.tactics.kit import KIT
from textquest.games.tactics.rules.game import Battle
from textquest.games.tactics.screens.session import Campaign
from textquest.games.tactics.screens.undoable_battle import UndoableBattle
from textquest.games.tactics.screens.view import BattleView
from textquest.play.recording import Recording
from textquest.play.session import PlaySession, Write
from textquest.playthrough import Playthrough
from textquest.ui.shell import Shell


class RecordedRun(Campaign):
    """A campaign whose quests come in order and on one seed, since that is how a replay goes on."""

    recording: Recording[Battle]

    def __init__(self, shell: Shell, battle: Battle, path: Path) -> None:
        super().__init__(shell, Progress.of(battle), None)
        self.recording = Recording(KIT, battle, path)
        self._earlier: list[str] = []  # These entries came before the current battle.
        self._frames: tuple[list[str], bytes] = [], b""

    def next_seed(self) -> int:
        return self.recording.first.setup.seed

    def set_out(self) -> Battle:
        arrival = NEXT_LEVEL if self.recording.entries else TO_TOWN
        stay = arrival, *chain.from_iterable(self.shopping), NEXT_LEVEL
        self._earlier = self.recording.entries = [*self.recording.entries, *stay]
        return super().set_out()

    def on_played(self, undoable: UndoableBattle) -> None:
        self.recording.entries = [*self._earlier, *undoable.commands]
        super().on_played(undoable)

    def prepare_write(self, ending: bool) -> Write | None:
        return PlaySession.prepare_write(self, ending)

    def packed_frames(self, recording: Recording[Battle]) -> bytes:
        # Orders can be taken back, so the frames are drawn at the end and not during play.
        if recording.entries != self._frames[0]:
            run, packer = Playthrough(KIT, recording.first.clone()), FramePacker()
            view = BattleView(run.game)
            for entry in recording.entries:
                events = run.play(entry)
                if entry == NEXT_LEVEL and not run.town:
                    view = BattleView(run.game)
                view.update(run.game, events)
                view.draw(canvas := Canvas(WIDTH, HEIGHT), run.game, self.shell.appearance)
                packer.add(canvas)
            self._frames = recording.entries, packer.packed()
        return self._frames[1]
