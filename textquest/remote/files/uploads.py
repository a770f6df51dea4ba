"""Checking a file that a player has sent, and putting it where the games will find it."""

import shutil
from pathlib import Path, PurePosixPath
from typing import Any

from textquest.app.file_checks import inspect_file
from textquest.app.replay.replay_list import USER_REPLAYS
from textquest.chargen.own_files import FILE_SUFFIXES as SHEET_SUFFIXES
from textquest.chargen.roster import USER_CHARACTERS
from textquest.core import pack
from textquest.core.errors import BadFile, TextquestError
from textquest.core.toml_document import TomlTable
from textquest.games import LISTINGS, kit_of_pack
from textquest.packs.packing import install
from textquest.remote.disk_quota import disk_use
from textquest.remote.files.own_files import documents, morgues
from textquest.store.atomic_files import (
    backup_path,
    contents_or_none,
    write_atomically,
)
from textquest.store.pack_library import pack_from_zip
from textquest.store.text_files import read_text
from textquest.store.user_files import UserFiles

CHECKING_FOLDER = ".upload"  # A file is here while it is checked.
PACK_SUFFIXES = (pack.SUFFIX, ".zip")


def store_upload(folder: Path, name: str, data: bytes, megabytes: float) -> str:
    """Store a file if it loads, and return a line that says what became of it.

    The folder that it goes in follows from what it is. Any folders in `name` are ignored.
    """
    given = PurePosixPath(name.replace("\\", "/"))
    suffix, checking = given.suffix.lower(), folder / CHECKING_FOLDER
    known = sorted({kind.suffix for kind in _kinds()} | {pack.SUFFIX})
    if suffix not in (*known, *PACK_SUFFIXES, *SHEET_SUFFIXES):
        raise TextquestError(f"a file's name must end in one of {', '.join(known)}")
    if not data:
        raise TextquestError(f"nothing was sent; end the command with < {given.name}")
    shutil.rmtree(checking, ignore_errors=True)  # A killed process leaves it.
    if disk_use(folder) + len(data) > megabytes * 1e6:
        limit = f"this server's limit of {megabytes:g} megabytes"
        raise TextquestError(f"that file would take you over {limit}; erase a save or a file")
    if suffix in PACK_SUFFIXES:
        opened = pack_from_zip(Path(given.name), data)
        installed, replaced = install(kit_of_pack(opened), opened, folder)
        place = f"under Packs in {LISTINGS[opened.game].title}"
        return f"{'Updated' if replaced else 'Installed'} {installed.title}, {place}."
    path = UserFiles(CHECKING_FOLDER, suffix, read_text).path_for(folder, given.stem)
    try:
        write_atomically(path, data, keep_previous=False)
        kind, what = _check(path)
    except BadFile as error:
        raise BadFile(given.name, error.problem, error.line, error.context) from None
    finally:
        shutil.rmtree(checking, ignore_errors=True)
    return _write(kind.typed_path(folder, given.stem, hosted=True), folder, data, what)


def _kinds() -> list[UserFiles[Any]]:
    own = (kind for game in LISTINGS for kind in (*documents(game), morgues(game)))
    return [USER_REPLAYS, USER_CHARACTERS, *own]


def _check(path: Path) -> tuple[UserFiles[Any], str]:
    """Return the kind of a file that loads, and the word for it."""
    if path.suffix == ".txt":
        text = read_text(path)
        for game, listing in LISTINGS.items():
            if text.startswith(f"{listing.title}:"):
                return morgues(game), "morgue file"
        raise BadFile(path, "the only text files that can be sent are morgue files")
    what = inspect_file(path).kind
    if path.suffix in SHEET_SUFFIXES:
        return USER_CHARACTERS, what
    kinds = [kind for kind in _kinds() if kind.suffix == path.suffix]
    if len(kinds) > 1 and what == "level":
        game = TomlTable.parse(path, read_text(path)).choice("game", LISTINGS)
        kinds = [kind for kind in documents(game) if kind.suffix == path.suffix]
    if len(kinds) != 1:
        raise BadFile(path, f"this is a {what} file, and not a level")
    return kinds[0], what


def _write(path: Path, folder: Path, data: bytes, what: str) -> str:
    shown, before = path.relative_to(folder.absolute()), contents_or_none(path)
    if before == data:
        return f"You already have this {what}, as {shown}"
    write_atomically(path, data)
    replaced = f"\nThe one that it replaces is kept as {backup_path(shown)}" * (before is not None)
    return f"Stored the {what} as {shown}{replaced}"
