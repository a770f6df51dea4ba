"""Where the morgue file and the replay of a scored run are kept."""

import contextlib
import re
from pathlib import Path

from textquest.core.replay import Replay
from textquest.store.replay_files import SUFFIX, read_replay
from textquest.store.scores import Score
from textquest.store.user_files import UserFiles

HOSTED_REPLAYS = 20  # A whole run's replay is about 200 kB, and a server's players have a quota.


def run_replays(game: str) -> UserFiles[Replay]:
    return UserFiles(f"{game}/morgue", SUFFIX, read_replay)


def morgue_path(folder: Path, score: Score) -> Path:
    return folder / score.game / "morgue" / f"{score.day}-depth{score.depth}-{score.digest[:6]}.txt"


def replay_path(folder: Path, score: Score) -> Path:
    return morgue_path(folder, score).with_suffix(SUFFIX)


def describe_run_file(path: Path) -> str:
    """Return the day and the depth that a run's file is named for."""
    return re.sub(r"-depth(\d+)-\w+$", r", depth \1", path.stem)


def prune_replays(latest: Path) -> None:
    """Delete all but the newest `HOSTED_REPLAYS` replays in the folder of the latest."""
    with contextlib.suppress(OSError):
        older = [path for path in latest.parent.glob(f"*{SUFFIX}") if path != latest]
        older.sort(key=lambda path: path.stat().st_mtime, reverse=True)
        for path in older[HOSTED_REPLAYS - 1 :]:
            path.unlink()
