"""Finding a pack's own tunes: `sound/tune.toml` for all of it, and `sound/ID.toml` for a level."""

import contextlib

from textquest.core.errors import BadFile
from textquest.core.pack import SOUND, Pack

USUAL = "tune"


def tune_names(pack: Pack) -> list[str]:
    names = dict.fromkeys(_file_of(stem) for stem in (USUAL, *pack.levels))
    return [name for name in names if name in pack.files]


def tune_of(pack: Pack | None, level: str = USUAL) -> str:
    """Return the text of the tune for a pack's level, or "" for the game's own tune."""
    for name in map(_file_of, (level, USUAL)):
        if pack and name in pack.files:
            with contextlib.suppress(BadFile):  # `check` reports this, and play needn't stop.
                return pack.files.read(name)[1]
    return ""


def _file_of(stem: str) -> str:
    return f"{SOUND}{stem}.toml"
