"""Where a player's data lives."""

from pathlib import Path


def data_folder(chosen: Path | None = None) -> Path:
    if chosen is not None:
        return chosen.expanduser()
    from platformdirs import user_data_path

    return user_data_path("textquest", appauthor=False)
