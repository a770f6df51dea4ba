"""Where the morgue file and the replay of a scored run are kept."""

from pathlib import Path

from textquest.store.replay_files import SUFFIX
from textquest.store.scores import Score


def morgue_path(folder: Path, score: Score) -> Path:
    return folder / score.game / "morgue" / f"{score.day}-depth{score.depth}-{score.digest[:6]}.txt"


def replay_path(folder: Path, score: Score) -> Path:
    return morgue_path(folder, score).with_suffix(SUFFIX)
