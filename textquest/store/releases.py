"""Reading a game's levels and tables as they are installed, or as a replay was made on them.

`levels/GAME/releases/N.zip` holds them as they were in release N. A replay names a release, and
carries each file that it needs and that differs from that release's. Wherever a function takes a
`Content`, None stands for what is installed.
"""

from collections.abc import Callable, Iterable
from functools import cache, lru_cache, wraps
from pathlib import PurePosixPath
from typing import Any, TypeVar, cast

from textquest.core.errors import BadFile
from textquest.core.game import Content
from textquest.store.built_in_content import built_in_path, list_built_in, read_built_in
from textquest.store.built_in_packs import built_in_levels
from textquest.store.text_files import decode_own

F = TypeVar("F", bound=Callable[..., Any])

TABLES = "tables"
RELEASES = "releases"
TABLE_SUFFIXES = (".csv", ".toml")


def cached_by_content(load: F) -> F:
    """Cache a loader whose keyword `content` may be left out to mean None."""
    cached = lru_cache(maxsize=128)(load)

    @wraps(load)
    def wrapper(*arguments: object, content: Content | None = None) -> object:
        return cached(*arguments, content=content)

    return cast(F, wrapper)


def is_pinned(content: Content | None) -> bool:
    """Return whether the built-in levels and tables are those of a release, as in a replay."""
    return content is not None and content.release is not None


def read_level(game: str, level: str, content: Content | None) -> tuple[str, str]:
    """Return a label for messages and the text of a level of the campaign in `content`."""
    if content and content.pack:
        return content.pack.read_level(level)
    return read_content(game, level_files(game, content).get(level, level), content)


def level_files(game: str, content: Content | None) -> dict[str, str]:
    """Map each built-in level's id to its file. A release may have some that are withdrawn."""
    if not (content and is_pinned(content)):
        return built_in_levels(game)
    names = (name for name in files_of(game, content) if not name.startswith(f"{TABLES}/"))
    return {PurePosixPath(name).stem: name for name in names}


def read_content(game: str, name: str, content: Content | None) -> tuple[str, str]:
    """Return a label for messages and the text of a file such as `tables/monsters.csv`."""
    if not is_pinned(content):
        return _read_installed(game, name)
    assert content
    if name not in (files := files_of(game, content)):
        raise BadFile(name, "this file is missing")
    return name, files[name]


def files_of(game: str, content: Content) -> dict[str, str]:
    """Return the text of each file by its name. A carried file with no text removes that file."""
    files = _release(game, content.release or 0) | dict(content.files)
    return {name: text for name, text in files.items() if text}


def table_names(game: str, content: Content | None) -> list[str]:
    if content and is_pinned(content):
        return sorted(name for name in files_of(game, content) if name.startswith(f"{TABLES}/"))
    if not built_in_path(game, TABLES).is_dir():
        return []
    return sorted(
        f"{TABLES}/{stem}{suffix}"
        for suffix in TABLE_SUFFIXES
        for stem in list_built_in(game, TABLES, suffix=suffix)
    )


def latest_release(game: str) -> int:
    """Return the number of the game's last release, or 0 if it has had none."""
    if not built_in_path(game, RELEASES).is_dir():
        return 0
    return max(map(int, list_built_in(game, RELEASES, suffix=".zip")), default=0)


def pin_content(game: str, levels: Iterable[str]) -> Content:
    """Return a copy of the installed tables and levels that later edits won't affect."""
    number = latest_release(game)
    released = _release(game, number)
    texts = dict.fromkeys(table_names(game, Content(number)), "")
    for name in (*table_names(game, None), *levels):
        _, texts[name] = _read_installed(game, name)
    changed = ((name, text) for name, text in texts.items() if text != released.get(name))
    return Content(number, tuple(sorted(changed)))


@cache
def _read_installed(game: str, name: str) -> tuple[str, str]:
    """Read a file only once, so that a replay holds what was played even if it is then edited."""
    return read_built_in(game, name)


@cache
def _release(game: str, number: int) -> dict[str, str]:
    import zipfile  # Only replays need this slow import.

    if number == 0:
        return {}
    path = built_in_path(game, RELEASES, f"{number}.zip")
    with path.open("rb") as file, zipfile.ZipFile(file) as zip:
        return {name: decode_own(name, zip.read(name)) for name in zip.namelist()}
