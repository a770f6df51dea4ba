"""The format of a save file: a game's own data, with a summary for menus and a checksum."""

import json
import zlib
from pathlib import Path
from typing import NamedTuple

from textquest.core.errors import BadFile, NewerFile
from textquest.core.game import Json
from textquest.store.text_files import read_bytes

FORMAT = 2  # Format 2 only adds keys, so a file in format 1 reads the same way.
MAX_BYTES = 64_000_000  # This is far more than the largest level with all its actors needs.


class DamagedFile(BadFile):
    """The error for a file that can be read, but is cut short or garbled."""


class Save(NamedTuple):
    game: str
    summary: str  # Menus show this one line.
    saved_at: float  # Seconds since 1970.
    data: Json
    finished: bool = False  # The game's last level is won, so Continue doesn't offer it.


def dump_save(save: Save) -> bytes:
    body = save._asdict()
    if not save.finished:
        del body["finished"]
    return json.dumps({"format": FORMAT, "checksum": _checksum(body), "save": body}).encode()


def read_save(path: Path) -> Save:
    data = read_bytes(path, MAX_BYTES)
    try:
        whole = json.loads(data)
        NewerFile.check(path, whole["format"], FORMAT)
        if whole["checksum"] != _checksum(whole["save"]):
            raise DamagedFile(path, "the save is damaged: its contents don't match its checksum")
        save = Save(**whole["save"])
        if not all(map(isinstance, save, (str, str, int | float, dict, bool))):
            raise TypeError
    except (DamagedFile, NewerFile):
        raise
    except (BadFile, ValueError, RecursionError):
        cause = "it is cut short or garbled" if data else "the file is empty"
        raise DamagedFile(path, f"the save is damaged: {cause}") from None
    except (KeyError, TypeError):
        raise DamagedFile(path, "this is not a Textquest save") from None
    return save


def _checksum(body: object) -> str:
    return f"{zlib.crc32(json.dumps(body, sort_keys=True).encode()):08x}"
