"""Keeping an author's latest win of a level, so that a copy of it in a pack is proved too."""

import contextlib
from pathlib import Path

from textquest.core.errors import BadFile
from textquest.core.pack import SOLUTIONS
from textquest.core.replay import Replay
from textquest.store.replay_files import SUFFIX, read_replay, write_replay

FOLDER = "wins"  # This is a subfolder of the player's own levels.


def store_win(level: Path, win: Replay) -> None:
    with contextlib.suppress(BadFile):  # Without it, the author wins the copy again.
        write_replay(_path_of(level), win.on_installed_content(), keep_previous=False)


def copy_win(level: Path, copy: Path) -> None:
    """Give a level's copy in a pack the level's win, which counts only if it wins there too."""
    with contextlib.suppress(BadFile):  # The level may never have been won.
        win = read_replay(_path_of(level))
        proof = win._replace(setup=win.setup._replace(level=copy.stem))
        write_replay(
            copy.parent / SOLUTIONS / f"{copy.stem}.win{SUFFIX}", proof, keep_previous=False
        )


def _path_of(level: Path) -> Path:
    return level.parent / FOLDER / (level.stem + SUFFIX)
