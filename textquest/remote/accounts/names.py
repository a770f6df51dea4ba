"""Tidying players' names, and deciding which are the same name."""

import unicodedata

from textquest.canvas.text_width import width
from textquest.core.limits import NAME_LENGTH
from textquest.core.text import printable

NO_NAME = "player"
BLANKS = "\u115f\u1160\u2800\u3164\uffa0"  # These are letters and symbols that show as nothing.
# Each of these Cyrillic and Greek letters looks like the Latin one under it.
LOOK_ALIKES = str.maketrans(
    "\u0430\u0441\u0435\u04bb\u0456\u0458\u043e\u0440\u0455\u0445\u0443\u03b1\u03b9\u03bf\u03c1",
    "acehijopsxyaiop",
)


def clean_name(name: str) -> str:
    words = printable(unicodedata.normalize("NFKC", name)).split()
    tidied = " ".join(words)[:NAME_LENGTH].strip()
    return tidied if width(tidied) and folded_name(tidied) else NO_NAME


def folded_name(name: str) -> str:
    """Return a name without its letter case, spaces and invisible characters."""
    plain = unicodedata.normalize("NFKC", name).casefold().translate(LOOK_ALIKES)
    return "".join(each for each in plain if _is_visible(each))


def _is_visible(character: str) -> bool:
    is_selector = "VARIATION" in unicodedata.name(character, "") or character == "\u034f"
    blank = unicodedata.category(character) in ("Zs", "Cf") or character in BLANKS
    return not (blank or is_selector)
