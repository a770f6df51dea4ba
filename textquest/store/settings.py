"""The player's settings, in a TOML file that they may also edit."""

from collections.abc import Callable, Mapping
from pathlib import Path
from types import MappingProxyType
from typing import NamedTuple

from textquest.canvas.look import THEMES
from textquest.core.document import Table
from textquest.core.errors import BadFile, NewerFile, UnknownName
from textquest.input.bindings import DEFAULT_PRESET, PRESETS, Bindings, Scheme, read_key
from textquest.input.controls import MODES
from textquest.store.files import set_aside, write_atomically
from textquest.store.text import read_text

FORMAT = 1
FILE_NAME = "settings.toml"
DISPLAYS = ("ansi", "curses")
SPEEDS = (50, 75, 100)

SchemeFinder = Callable[[str], Scheme]  # Raises UnknownName for what isn't a game.


class Settings(NamedTuple):
    theme: str = THEMES[0]
    display: str = DISPLAYS[0]
    ascii: bool = False
    sound: bool = True
    speed: int = 100  # Per cent, in real-time games.
    keys: str = MODES[0]
    preset: str = DEFAULT_PRESET
    bindings: Mapping[str, Bindings] = MappingProxyType({})  # By game: what the player rebound.


def read_settings(path: Path, find_scheme: SchemeFinder) -> Settings:
    table = Table.parse(path, read_text(path))
    if "format" in table:
        table.check_format(FORMAT)
    table.allow("format", *Settings._fields)
    usual = Settings()
    games = table.table("bindings")
    return Settings(
        theme=table.choice("theme", THEMES, usual.theme),
        display=table.choice("display", DISPLAYS, usual.display),
        ascii=table.get("ascii", bool, usual.ascii),
        sound=table.get("sound", bool, usual.sound),
        speed=table.number("speed", SPEEDS[0], SPEEDS[-1], usual.speed),
        keys=table.choice("keys", MODES, usual.keys),
        preset=table.choice("preset", PRESETS, usual.preset),
        bindings={game: _bindings(games, game, find_scheme) for game in games.names()},
    )


def write_settings(path: Path, settings: Settings, find_scheme: SchemeFinder) -> None:
    """Keep the file's comments. One that can't be read is set aside, never overwritten."""
    import tomlkit

    document = tomlkit.document()
    if path.is_file():
        try:
            read_settings(path, find_scheme)
            document = tomlkit.parse(read_text(path))
        except NewerFile:
            raise
        except BadFile:
            set_aside(path)
    rebound = {
        game: {action: list(keys) for action, keys in changes.items()}
        for game, changes in settings.bindings.items()
        if changes
    }
    for name, value in {"format": FORMAT, **settings._asdict(), "bindings": rebound}.items():
        spelt = next((key for key in document if key.casefold() == name), name)
        if document.get(spelt, {}) != value:
            document[spelt] = value
    write_atomically(path, tomlkit.dumps(document).encode())


def _bindings(games: Table, game: str, find_scheme: SchemeFinder) -> Bindings:
    try:
        scheme = find_scheme(game)
    except UnknownName as error:
        raise games.fault(game, str(error)) from None
    table = games.table(game)
    table.allow(*(action.name for action in scheme.actions))
    changes = {}
    for action in table.names():
        try:
            changes[action] = tuple(map(read_key, table.items(action, str)))
        except UnknownName as error:
            raise table.fault(action, str(error)) from None
    return changes
