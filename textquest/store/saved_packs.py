"""What a save keeps of its pack, so that it outlasts the pack's update or removal.

A save holds its own level, and the pack's manifest and tables. It plays on in the newest copy of
the pack if it fits that, and otherwise finishes its level on the tables that it holds.
"""

import contextlib
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import TypeVar

from textquest.core.errors import BadFile
from textquest.core.game import Content, Json
from textquest.core.pack import Pack, PackFiles, parse_pack
from textquest.store import pack_library
from textquest.store.data_folder import current_saves, expand_home

T = TypeVar("T")
KEY = "campaign"


def pack_data(content: Content | None) -> Json:
    """Return the part of a snapshot that describes its pack."""
    if not (content and (pack := content.pack)):
        return {}
    return {KEY: {"id": pack.id, "path": _portable(pack.path), "files": pack.texts()}}


def saved_pack_id(data: Json) -> object:
    """Return the id of a snapshot's pack, or None if it is of a built-in or a single level."""
    return stored.get("id") if isinstance(stored := data.get(KEY), dict) else None


def without_pack(data: Json) -> Json:
    return {key: value for key, value in data.items() if key != KEY}


def restore_in_pack(
    file: object, data: Json, content: Content | None, restore: Callable[[Content | None], T]
) -> T:
    """Call `restore` with the content for a snapshot, unless a replay has given its own."""
    if content or KEY not in data:
        return restore(content)
    saved = _read_saved(file, data)
    newest = _newest_copy(saved)
    if newest and data["level"] in newest.levels:
        with contextlib.suppress(BadFile):
            return restore(Content.of(newest))
    return restore(Content.of(replace(saved, successor=newest)))


def _portable(path: Path | None) -> str:
    """Return a path from the saves folder or the home folder, since a save may be sent on."""
    for base, prefix in ((current_saves().absolute(), "."), (expand_home("~"), "~")):
        if path and path.is_relative_to(base):
            return f"{prefix}/{path.relative_to(base)}"
    return str(path or "")


def _read_saved(file: object, data: Json) -> Pack:
    try:
        texts, path = data[KEY]["files"], data[KEY]["path"]
        if not all(isinstance(text, str) for text in (path, *texts.values())) or "\0" in path:
            raise TypeError
        pack = parse_pack(PackFiles("its pack", texts))
        pack.place_of(data["level"])
    except (AttributeError, BadFile, LookupError, TypeError, ValueError):
        raise BadFile(file, "the stored game is damaged: its pack is garbled") from None
    return replace(pack, path=current_saves().absolute() / expand_home(path) if path else None)


def _newest_copy(saved: Pack) -> Pack | None:
    """Return the author's folder that was played, or else the installed copy, or else any other."""
    saves, game, origin = current_saves(), saved.game, None
    if saved.loose:
        return pack_library.numbered_pack(game, saved.path) if saved.path else None
    with contextlib.suppress(BadFile):
        origin = pack_library.open_pack(saved.path) if saved.path else None
    listing = pack_library.installed_packs(saves, game) | pack_library.known_packs(saves, game)
    copies = pack_library.readable(listing)
    if origin and origin.path:
        copies.insert(0 if origin.path.is_dir() else len(copies), origin)
    return next((pack for pack in copies if (pack.game, pack.id) == (game, saved.id)), None)
