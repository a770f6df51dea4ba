"""A replay as numbered frames: played again by the rules, or taken from its own film."""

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
from textquest.games import load_kit
from textquest.kit import Kit
from textquest.replays import start_of
from textquest.store.replay_files import fault_at

BOOKMARK_EVERY = 300  # Steps between the copies kept for seeking.


class Reel(Protocol):
    length: int  # The number of the last frame.
    position: int
    pace: int  # Ticks a frame.

    def seek(self, position: int) -> None: ...

    def draw(self, canvas: Canvas, appearance: Appearance) -> None: ...


class LiveReel:
    def __init__(self, kit: Kit[Any], first: Game, replay: Replay | None = None) -> None:
        """Raises `Departure` if the run no longer plays as recorded."""
        self._kit, self.pace = kit, kit.pace
        self._actions = list(replay.actions()) if replay else []
        self._bookmarks = [first.clone()]
        for step, (game, _) in enumerate(play_back(first, replay) if replay else (), 1):
            if step % BOOKMARK_EVERY == 0:
                self._bookmarks.append(game.clone())
        self.length = len(self._actions)
        self.position = 0
        self._game = self._bookmarks[0].clone()
        self._view = kit.view(self._game)

    def extend(self, actions: list[str]) -> None:
        """Add to a run that is still being played."""
        self._actions += actions
        self.length = len(self._actions)

    def seek(self, position: int) -> None:
        if not self.position <= position <= self.position + BOOKMARK_EVERY:
            self._rewind(min(position // BOOKMARK_EVERY, len(self._bookmarks) - 1))
        for step in range(self.position, position):
            self._game, events = play_entry(self._game, self._actions[step])
            self._view.update(self._game, events)
            if step + 1 == len(self._bookmarks) * BOOKMARK_EVERY:
                self._bookmarks.append(self._game.clone())
        self.position = position

    def draw(self, canvas: Canvas, appearance: Appearance) -> None:
        self._view.draw(canvas, self._game, appearance)

    def _rewind(self, bookmark: int) -> None:
        self._game = self._bookmarks[bookmark].clone()
        self._view = self._kit.view(self._game)
        self.position = bookmark * BOOKMARK_EVERY


class FilmReel:
    def __init__(self, film: PackedFrames, pace: int) -> None:
        self._film, self.pace = film, pace
        self.length = len(film) - 1
        self.position = 0

    def seek(self, position: int) -> None:
        self.position = position

    def draw(self, canvas: Canvas, appearance: Appearance) -> None:
        frame = self._film.frame(self.position)
        place = canvas.area.centred(WIDTH, HEIGHT)
        # The last row is the hints for keys, which do nothing here.
        for y, row in enumerate(frame.rows[:-1], place.y):
            canvas.paste(place.x, y, row)
        canvas.wide_rows |= {place.y + y for y in frame.wide_rows}


def kit_of(path: Path, replay: Replay) -> Kit[Any]:
    try:
        return load_kit(replay.setup.game)
    except UnknownName as error:
        raise fault_at(path, "game", str(error)) from None


def load_reel(path: Path, replay: Replay) -> Reel:
    pace = 1
    try:
        kit = kit_of(path, replay)
        pace = kit.pace
        return LiveReel(kit, start_of(kit, path, replay), replay)
    except (ReplayMismatch, BadFile) as error:
        if replay.frames:
            return FilmReel(PackedFrames(path, replay.frames), pace)
        raise (error if isinstance(error, BadFile) else BadFile(path, str(error))) from None


def frames(reel: Reel, appearance: Appearance) -> Iterator[Canvas]:
    """One for each tick."""
    for position in range(reel.length + 1):
        reel.seek(position)
        canvas = Canvas(WIDTH, HEIGHT)
        reel.draw(canvas, appearance)
        yield from [canvas] * reel.pace
