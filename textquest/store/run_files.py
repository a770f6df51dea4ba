"""Where the morgue file and the replay of a scored run are kept."""

import contextlib
from pathlib import Path

from textquest.store.replay_files import SUFFIX
from textquest.store.scores import Score

HOSTED_REPLAYS = 20  # A whole run's replay is about 200 kB, and a server's players have a quota.


def morgue_path(folder: Path, score: Score) -> Path:
    return folder / score.game / "morgue" / f"{score.day}-depth{score.depth}-{score.digest[:6]}.txt"


def replay_path(folder: Path, score: Score) -> Path:
    return morgue_path(folder, score).with_suffix(SUFFIX)


def prune_replays(latest: Path) -> None:
    """Delete all but the newest `HOSTED_REPLAYS` replays in the folder of the latest."""
    with contextlib.suppress(OSError):
        older = [path for path in latest.parent.glob(f"*{SUFFIX}") if path != latest]
        older.sort(key=lambda path: path.stat().st_mtime, reverse=True)
        for path in older[HOSTED_REPLAYS - 1 :]:
            path.unlink()
