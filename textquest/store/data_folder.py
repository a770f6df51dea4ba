"""Finding the folder that holds a player's data."""

import os
from pathlib import Path

SAVES_VARIABLE = "TEXTQUEST_SAVES"


def expand_home(path: str | Path) -> Path:
    """Expand `~` in a path. Unlike `Path.expanduser`, leave `~name` if there is no such user."""
    return Path(os.path.expanduser(path))  # noqa: PTH111


def current_saves() -> Path:
    """Return the data folder of this process's player, for code that is given none."""
    chosen = os.environ.get(SAVES_VARIABLE)
    return data_folder(Path(chosen) if chosen else None)


def data_folder(chosen: Path | None = None) -> Path:
    if chosen is not None:
        return expand_home(chosen)
    from platformdirs import user_data_path

    return user_data_path("textquest", appauthor=False)
