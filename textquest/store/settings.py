"""The player's settings, in a TOML file that they may also edit."""

import contextlib
import os
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from pathlib import Path
from types import MappingProxyType
from typing import Any, NamedTuple

from textquest.canvas.appearance import THEMES, TRUE_COLOUR
from textquest.core.errors import BadFile, NewerFile, UnknownName
from textquest.core.toml_document import TomlTable
from textquest.core.toml_lines import without_comments
from textquest.input.bindings import DEFAULT_PRESET, PRESETS, Bindings, Keymap, KeyScheme, read_key
from textquest.input.held_keys import KEY_MODES
from textquest.input.repeat_timing import DELAY_LIMITS, INTERVAL_LIMITS, RepeatTiming
from textquest.store.atomic_files import folder_locked, set_aside, write_atomically
from textquest.store.text_files import decode, read_bytes, read_text
from textquest.store.toml_entries import KeyPath, split_entries, with_value

FORMAT = 1
FILE_NAME = "settings.toml"
DISPLAYS = ("ansi", "curses")
SPEEDS = (50, 75, 100)
TRY_OUT = ("auto", "next", "off")  # Auto is before a first play, if the terminal needs it.
# How many colours to draw in. None leaves it to what is known of the terminal.
COLOURS = {"auto": None, "millions": TRUE_COLOUR, "256": 256, "16": 16, "8": 8, "none": 0}

SettingValues = dict[KeyPath, Any]  # Each setting is listed under the keys that lead to it.
SchemeFinder = Callable[[str], KeyScheme]  # Raises UnknownName for what isn't a game.


class Settings(NamedTuple):
    theme: str = THEMES[0]
    display: str = DISPLAYS[0]
    ascii: bool = False
    sound: bool = True  # This covers the sound effects, or the bell that stands in for them.
    music: bool = True
    speed: int = 100  # Per cent, in real-time games.
    keys: str = KEY_MODES[0]
    preset: str = DEFAULT_PRESET
    bindings: Mapping[str, Bindings] = MappingProxyType({})  # Each game's rebound keys.
    colours: str = "auto"
    repeat_delay: int = RepeatTiming().delay  # These two are learned from held keys.
    repeat_interval: int = RepeatTiming().interval
    try_out: str = TRY_OUT[0]
    words: bool = False  # The launcher, the games and the generator start in word mode.


def read_settings(path: Path, find_scheme: SchemeFinder) -> Settings:
    return _parse(path, read_text(path), find_scheme)


def load_settings(path: Path, find_scheme: SchemeFinder) -> tuple[Settings, BadFile | None]:
    """Return every valid setting in a file, and the file's first error if it has one."""
    text = ""
    try:
        if os.path.isfile(path):  # noqa: PTH113  (never raises)
            text = read_text(path)
        return _parse(path, text, find_scheme), None
    except NewerFile as error:
        return Settings(), error
    except BadFile as error:
        return _valid_settings(text, find_scheme), error


def write_changes(path: Path, before: Settings, after: Settings, find_scheme: SchemeFinder) -> None:
    """Write what differs between `before` and `after` into the file as it now stands.

    All else stays: comments, lines with mistakes, and whatever was changed there meanwhile.
    """
    parse = partial(_parse, FILE_NAME, find_scheme=find_scheme)
    with folder_locked(path):
        text, newline = _text_to_edit(path, find_scheme)
        stored = _values(_valid_settings(text, find_scheme))
        changes = _changes(before, after, stored, find_scheme)
        for key_path, value in changes.items():
            text = with_value(split_entries(text, parse), key_path, value)
        wanted = {keys: value for keys, value in (stored | changes).items() if value is not None}
        if _values(_valid_settings(text, find_scheme)) != wanted:
            raise BadFile(path, "the change can't be fitted into this file; make it there instead")
        write_atomically(path, (text.rstrip("\n") + "\n").replace("\n", newline).encode())


def _text_to_edit(path: Path, find_scheme: SchemeFinder) -> tuple[str, str]:
    """Return the file's text and its line ending. A file that isn't text is set aside."""
    _, error = load_settings(path, find_scheme)
    if isinstance(error, NewerFile):
        raise error
    if os.path.isfile(path):  # noqa: PTH113  (never raises)
        try:
            data = read_bytes(path)
            return decode(path, data), "\r\n" if b"\r" in data else "\n"
        except BadFile:
            set_aside(path)
    return f"format = {FORMAT}\n", "\n"


def _changes(
    before: Settings, after: Settings, stored: SettingValues, find_scheme: SchemeFinder
) -> SettingValues:
    """Return the values to write over those `stored`. None removes one."""
    old, new = _values(before), _values(after)
    changes = {keys: new.get(keys) for keys in old | new if old.get(keys) != new.get(keys)}
    if ("sound",) in changes:  # Without a line of its own, the music would follow the sound.
        changes.setdefault(("music",), stored["music",])
    for key_path, ours in changes.items():
        if isinstance(ours, list) and key_path in stored:
            _, game, action = key_path
            default = Keymap(find_scheme(game), after.preset).keys[action]
            changes[key_path] = _merged_keys(old.get(key_path, default), ours, stored[key_path])
    return changes


def _merged_keys(base: Sequence[str], ours: list[str], theirs: list[str]) -> list[str]:
    """Return an action's keys with the additions and removals of both sides."""
    removed = set(base) - (set(ours) & set(theirs))
    return [key for key in dict.fromkeys(ours + theirs) if key not in removed]


def _values(settings: Settings) -> SettingValues:
    values: SettingValues = {(name,): value for name, value in settings._asdict().items()}
    for game, changes in values.pop(("bindings",)).items():
        values |= {("bindings", game, action): list(keys) for action, keys in changes.items()}
    return values


def _valid_settings(text: str, find_scheme: SchemeFinder) -> Settings:
    """Return the settings in `text`, leaving out each entry that has a mistake."""
    parse = partial(_parse, FILE_NAME, find_scheme=find_scheme)
    with contextlib.suppress(BadFile):
        return parse(text)
    valid = (without_comments(entry.text) for entry in split_entries(text, parse) if entry.valid)
    return parse("\n".join(valid))


def _parse(file: object, text: str, find_scheme: SchemeFinder) -> Settings:
    table = TomlTable.parse(file, text)
    if "format" in table:
        table.check_format(FORMAT)
    table.allow("format", *Settings._fields)
    default = Settings()
    games = table.table("bindings")
    bindings = ((game, _bindings(games, game, find_scheme)) for game in games.names())
    sound = table.get("sound", bool, default.sound)
    return Settings(
        theme=table.choice("theme", THEMES, default.theme),
        display=table.choice("display", DISPLAYS, default.display),
        ascii=table.get("ascii", bool, default.ascii),
        sound=sound,
        music=table.get("music", bool, sound),  # On its own, `sound = false` means silence.
        speed=table.number("speed", SPEEDS[0], SPEEDS[-1], default.speed),
        keys=table.choice("keys", KEY_MODES, default.keys),
        preset=table.choice("preset", PRESETS, default.preset),
        bindings={game: changes for game, changes in bindings if changes},
        colours=_colours(table),
        repeat_delay=table.number("repeat_delay", *DELAY_LIMITS, default.repeat_delay),
        repeat_interval=table.number("repeat_interval", *INTERVAL_LIMITS, default.repeat_interval),
        try_out=table.choice("try_out", TRY_OUT, default.try_out),
        words=table.get("words", bool, default.words),
    )


def _colours(table: TomlTable) -> str:
    """Return the `colours` setting. A number may be written with quotes or without."""
    value = table.values().get("colours")
    if type(value) is not int:
        return table.choice("colours", COLOURS, Settings().colours)
    if str(value) not in COLOURS:
        raise table.error("colours", f"'colours' is {value}; expected one of {', '.join(COLOURS)}")
    return str(value)


def _bindings(games: TomlTable, game: str, find_scheme: SchemeFinder) -> Bindings:
    try:
        scheme = find_scheme(game)
    except UnknownName as error:
        raise games.error(game, str(error)) from None
    table = games.table(game)
    table.allow(*(action.name for action in scheme.actions))
    changes = {}
    for action in table.names():
        try:
            changes[action] = tuple(map(read_key, table.items(action, str)))
        except UnknownName as error:
            raise table.error(action, str(error)) from None
    return changes
