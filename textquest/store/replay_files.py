"""Reading and writing replay files."""

import contextlib
from pathlib import Path

from textquest.core import limits, replay
from textquest.core.errors import BadFile
from textquest.core.toml_document import TomlTable
from textquest.store.atomic_files import write_atomically
from textquest.store.text_files import read_text

SUFFIX = ".replay"


def read_replay(path: Path) -> replay.Replay:
    return replay.loads(path, read_text(path, limits.REPLAY_BYTES))


def replay_error(file: object, key: str, problem: str) -> BadFile:
    """Return an error about a replay that was read earlier, with the line of `key` if known."""
    if isinstance(file, Path) and file.is_file():
        with contextlib.suppress(BadFile):
            return TomlTable.parse(file, read_text(file, limits.REPLAY_BYTES)).error(key, problem)
    return BadFile(file, problem)


def write_replay(path: Path, run: replay.Replay, keep_previous: bool = True) -> None:
    write_atomically(path, replay.dumps(run).encode(), keep_previous)
