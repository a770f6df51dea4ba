"""Checking that a replay still plays as it was recorded."""

from pathlib import Path
from typing import Any, NamedTuple

from textquest.app.replay.frames import kit_of
from textquest.core.errors import BadFile
from textquest.core.game import Game
from textquest.core.recorder import ReplayMismatch, play_back
from textquest.core.replay import Replay
from textquest.kit import Kit
from textquest.replays import start_replay


class Verification(NamedTuple):
    kit: Kit[Any]
    game: Game  # This is the state in which playback stopped.
    error: BadFile | None


def verify(path: Path, replay: Replay) -> Verification:
    kit = kit_of(path, replay)
    game = start_replay(kit, path, replay)
    try:
        for latest, _ in play_back(game, replay):
            game = latest
    except ReplayMismatch as mismatch:
        problem = str(mismatch)
        if replay.rules > kit.rules_version:
            problem += "; it was made by a later version of Textquest, so update Textquest"
        return Verification(kit, mismatch.game, BadFile(path, problem))
    return Verification(kit, game, None)
