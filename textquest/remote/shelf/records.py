"""The shelf's limits, and the records that pass between the server and a player's process."""

import re
from typing import Literal, NamedTuple

from textquest.core.text import counted
from textquest.games import load_kit

MAX_TEXT_BYTES = 1_000_000  # An entry's levels, tables and tunes may take this much.
MAX_UPLOAD_BYTES = 5_000_000  # With their winning replays, they may take this much.
MAX_ENTRIES = 20  # One player may have this many on the shelf.
PAGE = 10
# A code has no vowels, so that it spells no word, and no characters that look alike.
CODE_ALPHABET, CODE_LENGTH = "CDFHJKMNPRTVWX34679", 5

Order = Literal["newest", "most played", "yours"]


class ShelfEntry(NamedTuple):
    code: str
    game: str
    title: str
    author: str  # This is the player's id.
    author_name: str
    levels: int
    about: str  # This is the start of its story.
    players: int  # This many others have fetched it.
    version: int  # Each update adds one.
    updated: float

    @property
    def size(self) -> str:
        return counted(self.levels, load_kit(self.game).level_noun)


class ShelfQuery(NamedTuple):
    game: str = ""  # With "", every game's entries are listed.
    order: Order = "newest"
    words: str = ""  # Each must be in the title or the author's name.
    page: int = 0


class ShelfPage(NamedTuple):
    entries: list[ShelfEntry]
    total: int


class CheckedPack(NamedTuple):
    """A pack that loads and is proved. Its manifest lacks only its `id` and `author`."""

    game: str
    title: str
    levels: int
    about: str
    texts: dict[str, str]


def pack_id(code: str) -> str:
    """Return the id of an entry's pack, which its saves, passwords and boards go by."""
    return f"shelf {code}".lower()


def as_code(typed: str) -> str:
    """Return typed text as a code, whatever its case and spacing, or "" if it can't be one."""
    code = re.sub(r"[\W_]", "", typed).upper()
    return code if len(code) == CODE_LENGTH and set(code) <= set(CODE_ALPHABET) else ""


def size_refusal(what: str, size: int, limit: int) -> str:
    return f"{what} take {size / 1e6:,.2f} MB, and the shelf's limit is {limit / 1e6:g} MB."
