"""The checks that `textquest check` runs on Quest Creator's place files and art files."""

from pathlib import Path

from textquest.core.errors import BadFile
from textquest.core.text import counted
from textquest.games.tactics import pictures, places
from textquest.store.built_in_content import list_built_in, read_built_in
from textquest.store.content_format import ContentFormat


def _check_place(path: Path, text: str) -> str:
    return places.parse_place(path.stem, str(path), text).name


def _check_art(path: Path, text: str) -> str:
    """Load all the art, with the file at `path` in place of the built-in file of that name."""
    stems = list_built_in(*pictures.FOLDER, suffix=".toml")
    others = [
        read_built_in(*pictures.FOLDER, f"{stem}.toml")
        for stem in stems
        if stem != path.name.lower().partition(".")[0]
    ]
    try:
        found = pictures.parse_pictures([*others, (str(path), text)])
    except BadFile as fault:
        if fault.file == str(path):
            raise
        raise BadFile(path, f"it doesn't fit the other art: {fault}") from None
    if pictures.DEFAULT_PICTURE not in found:
        problem = f"there is no picture called {pictures.DEFAULT_PICTURE!r}"
        raise BadFile(path, f"{problem}, which stands in for unknown ones")
    return f"with the other files, it makes {counted(len(found), 'picture')}"


FORMATS = (
    ContentFormat("place", "places/*.toml", places.KEYS, _check_place),
    ContentFormat("art", "art/*.toml", pictures.KEYS, _check_art),
)
