"""A replay's numbered frames: simulated by the rules, or unpacked from the replay file."""

from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any, Protocol

from textquest.api_files import kit_of
from textquest.canvas.appearance import Appearance
from textquest.canvas.canvas import Canvas
from textquest.canvas.packed_frames import HEIGHT, WIDTH, PackedFrames
from textquest.core.errors import BadFile
from textquest.core.game import Game
from textquest.core.replay import NEXT_LEVEL, Replay
from textquest.games import load_frontend
from textquest.play.frontend import Frontend
from textquest.playback import ReplayMismatch, play_back
from textquest.playthrough import Playthrough
from textquest.replays import start_replay

SNAPSHOT_STEPS = 300  # A copy of the game is kept this often, so that seeking is quick.

OnProgress = Callable[[float], object]  # It takes the fraction of a replay that has been checked.


class FrameSource(Protocol):
    length: int  # This is the number of the last frame.
    position: int
    pace: int  # Each frame lasts this many ticks.
    level_starts: list[int]  # Each level that is known so far begins at one of these frames.

    def game_to_take_over(self) -> Game | None:
        """Return a copy of the current frame's game, if there are rules to play it by."""

    def caption(self) -> str:
        """Return the current frame's level and tick, and the input that led to it."""

    def seek(self, position: int) -> None: ...

    def draw(self, canvas: Canvas, appearance: Appearance) -> None: ...


class SimulatedFrames:
    position: int

    def __init__(
        self,
        frontend: Frontend[Any],
        first: Game,
        replay: Replay | None = None,
        on_progress: OnProgress = lambda done: None,
    ) -> None:
        """Play the replay through once, and raise `ReplayMismatch` if it goes differently now."""
        self._frontend, self.pace = frontend, frontend.kit.ticks_per_step
        self._actions = list(replay.actions()) if replay else []
        run = Playthrough(frontend.kit, first)
        self._snapshots, self.level_starts = [run.clone()], [0]
        for step, _ in enumerate(play_back(run, replay) if replay else (), 1):
            self._note_step(run, step)
            on_progress(step / len(self._actions))
        self.length = len(self._actions)
        self._rewind(0)

    def extend(self, actions: list[str]) -> None:
        self._actions += actions
        self.length = len(self._actions)

    def seek(self, position: int) -> None:
        if not self.position <= position <= self.position + SNAPSHOT_STEPS:
            self._rewind(min(position // SNAPSHOT_STEPS, len(self._snapshots) - 1))
        run = self._run
        for step in range(self.position, position):
            events = run.play(self._actions[step])
            if self._note_step(run, step + 1):
                self._view = self._frontend.view(run.game)
            self._view.update(run.game, events)
        self.position = position

    def game_to_take_over(self) -> Game | None:
        run: Playthrough[Game] = self._run.clone()
        if run.town:  # The party sets out with what it has bought so far.
            run.play(NEXT_LEVEL)
        return run.game

    def caption(self) -> str:
        run, entry = self._run, self._actions[self.position - 1] if self.position else ""
        depth = run.kit.depth(run.game)
        level = f"depth {depth}" if depth else run.level.removeprefix("./")
        when = "in town" if run.town else f"tick {run.game.tick}"
        return " · ".join(filter(None, (level, when, entry and f"input: {entry}")))

    def draw(self, canvas: Canvas, appearance: Appearance) -> None:
        self._view.draw(canvas, self._run.game, appearance)

    def _rewind(self, snapshot: int) -> None:
        self._run = self._snapshots[snapshot].clone()
        self._view = self._frontend.view(self._run.game)
        self.position = snapshot * SNAPSHOT_STEPS

    def _note_step(self, run: Playthrough[Any], step: int) -> bool:
        """Remember what seeking needs of a step, and return whether it began a level."""
        if step == len(self._snapshots) * SNAPSHOT_STEPS:
            self._snapshots.append(run.clone())
        begins = self._actions[step - 1] == NEXT_LEVEL and not run.town
        # A run that opens in town is still in its first level when it sets out.
        if begins and step > self.level_starts[-1] and run.report()["ticks"]:
            self.level_starts.append(step)
        return begins


class RecordedFrames:
    def __init__(self, packed: PackedFrames, pace: int) -> None:
        self._packed, self.pace = packed, pace
        self.length = len(packed) - 1
        self.position, self.level_starts = 0, [0]

    def seek(self, position: int) -> None:
        self.position = position

    def game_to_take_over(self) -> Game | None:
        return None

    def caption(self) -> str:
        return f"frame {self.position}"

    def draw(self, canvas: Canvas, appearance: Appearance) -> None:
        frame = self._packed.frame(self.position)
        place = canvas.area.centred(WIDTH, HEIGHT)
        # The last row is left out, because its key hints don't apply in the viewer.
        for y, row in enumerate(frame.rows[:-1], place.y):
            canvas.paste(place.x, y, row)
        canvas.wide_rows |= {place.y + y for y in frame.wide_rows}


def load_frames(
    path: Path, replay: Replay, on_progress: OnProgress = lambda done: None
) -> FrameSource:
    pace = 1
    try:
        kit = kit_of(path, replay)
        pace = kit.ticks_per_step
        first = start_replay(kit, path, replay)
        return SimulatedFrames(load_frontend(kit.name), first, replay, on_progress)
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
