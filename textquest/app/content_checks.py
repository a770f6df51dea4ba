"""Identifying which built-in table or other content file an edited copy replaces.

A file in `levels/GAME/tables/` is found through the game's kit, with nothing to add here. Any other
kind of file is listed in `FORMATS`, in `content_formats.py` in its game's folder.
"""

import re
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path

from textquest.audio import notation
from textquest.audio.synth import RATE
from textquest.chargen.own_files import GAME as GENERATOR
from textquest.chargen.tables import table_files
from textquest.core.errors import BadFile, UnknownName, match_name
from textquest.core.text import counted
from textquest.core.toml_document import TomlTable
from textquest.games import LISTINGS, load_kit
from textquest.store.built_in_content import read_built_in
from textquest.store.content_format import ContentFormat


def table_owners() -> dict[str, list[str]]:
    """Map each table's file name to the games, or the generator, that have such a table."""
    owners = {f"{name}.csv": [GENERATOR] for name in table_files.TABLES}
    for game in LISTINGS:
        for name in load_kit(game).table_files():
            owners.setdefault(name, []).append(game)
    return owners


def identify_table(path: Path, name: str, text: str) -> tuple[str, str]:
    """Return the owner and file name of the built-in table that the file at `path` replaces."""
    owners = table_owners()
    folder = path.absolute().parent
    if folder.name == "tables" and folder.parent.name in (*LISTINGS, GENERATOR):
        owner = folder.parent.name
        owners = {table: [owner] for table, all_of in owners.items() if owner in all_of}
    try:
        name = match_name("table", name, owners)
    except UnknownName as error:
        raise BadFile(path, str(error)) from None
    words = _words(text)

    def similarity(owner: str) -> tuple[float, int]:
        """Rate how like the file the owner's table is: by its header, and then by its rows."""
        _, ours = read_built_in(owner, "tables", name)
        header = _words(ours.partition("\n")[0])
        return len(header & words) / (len(header) or 1), len(_words(ours) & words)

    return max(owners[name], key=similarity), name


def identify_format(path: Path, table: TomlTable) -> ContentFormat | None:
    """Return the content format that matches the file's path, or else most of its keys."""
    formats = [*SOUND_FORMATS]
    for module in (f"textquest.games.{game}.content_formats" for game in LISTINGS):
        formats += import_module(module).FORMATS if find_spec(module) else ()
    keys = set(table.names()) - {"format"}
    # If two formats match equally well, the one with fewer keys is the likelier.
    best = max(formats, key=lambda each: (len(keys & {*each.keys}), -len(each.keys)))
    by_keys = best if 2 * len(keys & {*best.keys}) > len(keys) else None
    return next((each for each in formats if path.absolute().match(each.pattern)), by_keys)


def _words(text: str) -> set[str]:
    return set(re.findall(r"[^\W_]+", text.lower()))


def _check_tune(path: Path, text: str) -> str:
    tune = notation.read_tune(str(path), text)
    return f"{counted(len(tune.notes), 'note')} in {counted(round(tune.length / RATE), 'second')}"


def _check_effects(path: Path, text: str) -> str:
    """Check the effects against the events of the game that has the most of them."""
    kinds = {name.partition(" ")[0] for name in notation.read_effects(str(path), text)}
    by_game = (import_module(f"textquest.games.{game}.event_kinds").EVENTS for game in LISTINGS)
    events = max(by_game, key=lambda each: len(kinds & {*each}))
    # Every game's defeat has the sound `died`, whatever its event is called.
    return counted(len(notation.read_effects(str(path), text, {*events, "died"})), "sound")


SOUND_FORMATS = (
    ContentFormat("tune", "tune.toml", notation.TUNE_KEYS, _check_tune),
    ContentFormat("effects", "effects.toml", notation.EFFECTS_KEYS, _check_effects),
)
