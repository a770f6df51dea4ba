"""Replay files."""

from pathlib import Path

from textquest.core import limits, replay
from textquest.store.files import write_atomically
from textquest.store.text import read_text

SUFFIX = ".replay"


def read_replay(path: Path) -> replay.Replay:
    return replay.loads(path, read_text(path, limits.REPLAY_BYTES))


def write_replay(path: Path, run: replay.Replay, keep_previous: bool = True) -> None:
    write_atomically(path, replay.dumps(run).encode(), keep_previous)
