"""The player's settings, in a TOML file that they may also edit."""

import contextlib
import os
import re
from collections.abc import Callable, Mapping, MutableMapping
from pathlib import Path
from types import MappingProxyType
from typing import Any, NamedTuple

from textquest.canvas.look import THEMES
from textquest.core.document import Table, comments, fold, without_comments
from textquest.core.errors import BadFile, NewerFile, UnknownName
from textquest.input.bindings import DEFAULT_PRESET, PRESETS, Bindings, Scheme, read_key
from textquest.input.holding import MODES
from textquest.store.files import set_aside, write_atomically
from textquest.store.text import read_text

FORMAT = 1
FILE_NAME = "settings.toml"
DISPLAYS = ("ansi", "curses")
SPEEDS = (50, 75, 100)
# A line that begins with a quote or a closing bracket goes on with the list before it.
BETWEEN_ENTRIES = re.compile(r"""\n\s*+(?!["'\]])""")
# How much of a file with a mistake is read: several times all that there is to set.
MOST_ENTRIES, MOST_CHARACTERS = 300, 20_000

SchemeFinder = Callable[[str], Scheme]  # Raises UnknownName for what isn't a game.


class Settings(NamedTuple):
    theme: str = THEMES[0]
    display: str = DISPLAYS[0]
    ascii: bool = False
    sound: bool = True  # The effects, or else the bell.
    music: bool = True
    speed: int = 100  # Per cent, in real-time games.
    keys: str = MODES[0]
    preset: str = DEFAULT_PRESET
    bindings: Mapping[str, Bindings] = MappingProxyType({})  # By game: what the player rebound.


def read_settings(path: Path, find_scheme: SchemeFinder) -> Settings:
    return _parse(path, read_text(path), find_scheme)


def load_settings(path: Path, find_scheme: SchemeFinder) -> tuple[Settings, BadFile | None]:
    """Every setting that is sound, and the first mistake, if there is one."""
    text, fault = _sound_text(path, find_scheme)
    return _parse(path, text, find_scheme), fault


def _sound_text(path: Path, find_scheme: SchemeFinder) -> tuple[str, BadFile | None]:
    text = ""
    try:
        if os.path.isfile(path):  # noqa: PTH113  (never raises)
            _parse(path, text := read_text(path), find_scheme)
    except NewerFile as fault:
        return "", fault
    except BadFile as fault:
        return _without_mistakes(text, find_scheme), fault
    return text, None


def _without_mistakes(text: str, find_scheme: SchemeFinder) -> str:
    """Entry by entry, so that even one that isn't TOML spoils no other."""
    kept, in_bad_table = "", False
    bare = without_comments(text)[:MOST_CHARACTERS]
    for entry in BETWEEN_ENTRIES.split(bare, MOST_ENTRIES):
        is_header = entry.lstrip().startswith("[")
        if is_header or not in_bad_table:
            try:
                _parse(FILE_NAME, f"{kept}{entry}\n", find_scheme)
                kept, in_bad_table = f"{kept}{entry}\n", False
            except BadFile:
                in_bad_table = is_header
    return kept


def _parse(file: object, text: str, find_scheme: SchemeFinder) -> Settings:
    table = Table.parse(file, text)
    if "format" in table:
        table.check_format(FORMAT)
    table.allow("format", *Settings._fields)
    usual = Settings()
    games = table.table("bindings")
    sound = table.get("sound", bool, usual.sound)
    return Settings(
        theme=table.choice("theme", THEMES, usual.theme),
        display=table.choice("display", DISPLAYS, usual.display),
        ascii=table.get("ascii", bool, usual.ascii),
        sound=sound,
        music=table.get("music", bool, sound),  # On its own, `sound = false` means silence.
        speed=table.number("speed", SPEEDS[0], SPEEDS[-1], usual.speed),
        keys=table.choice("keys", MODES, usual.keys),
        preset=table.choice("preset", PRESETS, usual.preset),
        bindings={
            game: changes
            for game in games.names()
            if (changes := _bindings(games, game, find_scheme))
        },
    )


def write_settings(path: Path, settings: Settings, find_scheme: SchemeFinder) -> None:
    """Keep the file's comments. One that can't be read is set aside, never overwritten."""
    text, fault = _sound_text(path, find_scheme)
    if isinstance(fault, NewerFile):
        raise fault
    if fault:
        set_aside(path)
    write_atomically(path, _edited(text, settings, find_scheme).encode())


def _edited(text: str, settings: Settings, find_scheme: SchemeFinder) -> str:
    import tomlkit

    rebound = {
        game: {action: list(keys) for action, keys in changes.items()}
        for game, changes in settings.bindings.items()
        if changes
    }
    values = {"format": FORMAT, **settings._asdict(), "bindings": rebound}
    fresh = tomlkit.dumps(values)
    with contextlib.suppress(LookupError, ValueError, BadFile):
        document = tomlkit.parse(text)
        _merge(document, values)
        edited = tomlkit.dumps(document)
        if _parse(FILE_NAME, edited, find_scheme) == _parse(FILE_NAME, fresh, find_scheme):
            return edited
    # A table that is written in several places can't be edited where it stands.
    return "".join(f"{comment}\n" for comment in comments(text)) + fresh


def _merge(table: MutableMapping[str, Any], values: Mapping[str, Any]) -> None:
    """Make `table` hold `values`, touching only what differs, so that its comments stay."""
    spellings = {fold(key): key for key in table}
    for name, key in spellings.items():
        if isinstance(table[key], MutableMapping):
            _merge(table[key], values.get(name, {}))
        elif name not in values:
            del table[key]
        elif table[key] != values[name]:
            table[key] = values[name]
    for name, value in values.items():
        if name not in spellings and value != {}:
            table[name] = value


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
