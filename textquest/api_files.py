"""The public functions that write and read replays and saves from Python."""

import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from textquest.api import PathLike
from textquest.core.argument_checks import as_name_or_path, require
from textquest.core.errors import BadFile, UnknownName
from textquest.core.game import Game, require_game
from textquest.core.replay import RUN_ENTRIES, Replay
from textquest.games import load_kit
from textquest.kit import Kit
from textquest.playback import ReplayMismatch, play_back
from textquest.recorder import RunRecorder
from textquest.replays import make_verified_replay, start_replay, start_run
from textquest.store.atomic_files import write_atomically
from textquest.store.output_checks import (
    check_replay_output,
    check_save_output,
    holds_data,
    is_replay,
)
from textquest.store.replay_files import read_replay, replay_error, write_replay
from textquest.store.save_file import Save, dump_save, read_save


class LoadedReplay:
    """A replay that gives `(game, action)` before each action, through retries and levels."""

    def __init__(self, path: Path) -> None:
        self._path, self._replay = path, read_replay(path)
        self._kit = kit_of(path, self._replay)
        self.start()  # A replay that can't be started fails here, and not at its first use.

    def __repr__(self) -> str:
        setup = self._replay.setup
        return f"<replay of {setup.game} from {setup.level!r}, {self._replay.steps} steps>"

    @property
    def actions(self) -> list[str]:
        """Return all that was played, including `retry`, `next_level` and commands in town."""
        return list(self._replay.actions())

    def start(self) -> Game:
        """Return a new game as the recording began, on the levels and tables that it used."""
        game: Game = start_replay(self._kit, self._path, self._replay)
        return game

    def __iter__(self) -> Iterator[tuple[Game, str]]:
        run = start_run(self._kit, self._path, self._replay)
        steps = play_back(run, self._replay)
        try:
            for entry in self._replay.actions():
                is_action = not run.town and entry not in RUN_ENTRIES
                before = run.game.clone()
                next(steps)
                if is_action:
                    yield before, entry
            next(steps, None)  # This checks the final digest.
        except ReplayMismatch as mismatch:
            raise BadFile(self._path, str(mismatch)) from None


def save_replay(recorder: RunRecorder[Any], path: PathLike) -> None:
    """Write what has been played through `recorder` as a `.replay` file.

    It replaces only another replay, and not even that if nothing has been played.
    """
    require("recorder", recorder, RunRecorder, "a Recorder")
    check_replay_output(file := _as_path(path))
    replay = make_verified_replay(recorder)
    if replay.steps or not holds_data(file):
        write_replay(file, replay)


def load_replay(path: PathLike) -> LoadedReplay:
    return LoadedReplay(_as_path(path))


def save_game(game: Game, path: PathLike) -> None:
    """Write a game at one tick, in the format of a save. It replaces only another save."""
    require_game(game)
    check_save_output(file := _as_path(path))
    kit, summary = load_kit(game), f"Level {game.setup.level}, tick {game.tick:,}"
    write_atomically(file, dump_save(Save(kit.name, summary, time.time(), kit.snapshot(game))))


def load_game(path: PathLike) -> Game:
    """Return the game in a file that `save_game` wrote, or in one of a player's save slots."""
    if is_replay(file := _as_path(path)):
        raise BadFile(file, "this is a replay, and not a save; `load_replay` reads it")
    save = read_save(file)
    try:
        game: Game = load_kit(save.game).restore(file, save.data)
    except UnknownName as error:
        raise BadFile(file, str(error)) from None
    return game


def kit_of(path: Path, replay: Replay) -> Kit[Any]:
    try:
        return load_kit(replay.setup.game)
    except UnknownName as error:
        raise replay_error(path, "game", str(error)) from None


def _as_path(path: PathLike) -> Path:
    return Path(as_name_or_path("path", path, "a path"))
