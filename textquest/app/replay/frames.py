"""A replay's numbered frames: simulated by the rules, or unpacked from the replay file."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any, Protocol

from textquest.canvas.appearance import Appearance
from textquest.canvas.canvas import Canvas
from textquest.canvas.packed_frames import HEIGHT, WIDTH, PackedFrames
from textquest.core.errors import BadFile, UnknownName
from textquest.core.game import Game
from textquest.core.recorder import ReplayMismatch, play_back, play_entry
from textquest.core.replay import Replay
from textquest.games import load_frontend, load_kit
from textquest.kit import Kit
from textquest.play.frontend import Frontend
from textquest.replays import start_replay
from textquest.store.replay_files import replay_error

SNAPSHOT_STEPS = 300  # A copy of the game is kept this often, so that seeking is quick.


class FrameSource(Protocol):
    length: int  # This is the number of the last frame.
    position: int
    pace: int  # Each frame lasts this many ticks.

    def seek(self, position: int) -> None: ...

    def draw(self, canvas: Canvas, appearance: Appearance) -> None: ...


class SimulatedFrames:
    def __init__(self, frontend: Frontend[Any], first: Game, replay: Replay | None = None) -> None:
        """Play the replay through once, and raise `ReplayMismatch` if it goes differently now."""
        self._frontend, self.pace = frontend, frontend.kit.ticks_per_step
        self._actions = list(replay.actions()) if replay else []
        self._snapshots = [first.clone()]
        for step, (game, _) in enumerate(play_back(first, replay) if replay else (), 1):
            if step % SNAPSHOT_STEPS == 0:
                self._snapshots.append(game.clone())
        self.length = len(self._actions)
        self._rewind(0)

    def _rewind(self, snapshot: int) -> None:
        self.game = self._snapshots[snapshot].clone()
        self._view = self._frontend.view(self.game)
        self.position = snapshot * SNAPSHOT_STEPS

    def extend(self, actions: list[str]) -> None:
        self._actions += actions
        self.length = len(self._actions)

    def seek(self, position: int) -> None:
        if not self.position <= position <= self.position + SNAPSHOT_STEPS:
            self._rewind(min(position // SNAPSHOT_STEPS, len(self._snapshots) - 1))
        for step in range(self.position, position):
            self.game, events = play_entry(self.game, self._actions[step])
            self._view.update(self.game, events)
            if step + 1 == len(self._snapshots) * SNAPSHOT_STEPS:
                self._snapshots.append(self.game.clone())
        self.position = position

    def draw(self, canvas: Canvas, appearance: Appearance) -> None:
        self._view.draw(canvas, self.game, appearance)


class RecordedFrames:
    def __init__(self, packed: PackedFrames, pace: int) -> None:
        self._packed, self.pace = packed, pace
        self.length = len(packed) - 1
        self.position = 0

    def seek(self, position: int) -> None:
        self.position = position

    def draw(self, canvas: Canvas, appearance: Appearance) -> None:
        frame = self._packed.frame(self.position)
        place = canvas.area.centred(WIDTH, HEIGHT)
        # The last row is left out, because its key hints don't apply in the viewer.
        for y, row in enumerate(frame.rows[:-1], place.y):
            canvas.paste(place.x, y, row)
        canvas.wide_rows |= {place.y + y for y in frame.wide_rows}


def kit_of(path: Path, replay: Replay) -> Kit[Any]:
    try:
        return load_kit(replay.setup.game)
    except UnknownName as error:
        raise replay_error(path, "game", str(error)) from None


def load_frames(path: Path, replay: Replay) -> FrameSource:
    pace = 1
    try:
        kit = kit_of(path, replay)
        pace = kit.ticks_per_step
        return SimulatedFrames(load_frontend(kit.name), start_replay(kit, path, replay), replay)
    except (ReplayMismatch, BadFile) as error:
        if replay.frames:
            return RecordedFrames(PackedFrames(path, replay.frames), pace)
        raise (error if isinstance(error, BadFile) else BadFile(path, str(error))) from None


def draw_frames(source: FrameSource, appearance: Appearance) -> Iterator[Canvas]:
    """Yield a canvas for each tick of a replay."""
    for position in range(source.length + 1):
        source.seek(position)
        canvas = Canvas(WIDTH, HEIGHT)
        source.draw(canvas, appearance)
        yield from [canvas] * source.pace
