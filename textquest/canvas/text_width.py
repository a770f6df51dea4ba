"""Measuring, cutting and wrapping text by the columns it takes on screen."""

import re
import unicodedata
from collections.abc import Sequence
from functools import lru_cache

from textquest.core.text import printable

# Latin and Greek letters, punctuation, arrows, box drawing and the games' other signs are one
# column wide. Text made of these alone never loads wcwidth, which would cost the first frame 20 ms.
NARROW = re.compile(
    "[ -~\xa0-\xac\xae-\u02af\u2010-\u2027\u2190-\u22ff\u2500-\u25fcΑ-ΡΣ-Ωα-ω♠-♧˙Ж★☺☻☼♙✓✦]*"
)


def characters(text: str) -> list[tuple[str, int]]:
    """Split text into visible characters, each with its width, 1 or 2. Controls are replaced."""
    if NARROW.fullmatch(text):
        return [(character, 1) for character in text]
    import wcwidth

    clusters = wcwidth.iter_graphemes(unicodedata.normalize("NFC", printable(text)))
    measured = ((cluster, wcwidth.wcswidth(cluster)) for cluster in clusters)
    return [(cluster, min(columns, 2)) for cluster, columns in measured if columns > 0]


@lru_cache(maxsize=1024)
def width(text: str) -> int:
    if NARROW.fullmatch(text):
        return len(text)
    return sum(columns for _, columns in characters(text))


def pad(text: str, room: int) -> str:
    return text + " " * (room - width(text))


def aligned_rows(rows: Sequence[Sequence[str]]) -> list[str]:
    """Return rows of cells as lines, with each column as wide as its widest cell."""
    widths = [max(map(width, column)) for column in zip(*rows, strict=True)]
    return ["  ".join(map(pad, row, widths)).rstrip() for row in rows]


def clip(text: str, room: int) -> str:
    """Return `text` if it fits in `room` columns, or else its start and an ellipsis."""
    if width(text) <= room:
        return text
    start = _pieces(text, room - 1)[0]
    return (start if width(start) < room else "") + "…" if room > 1 else ""


def wrap(text: str, room: int) -> list[str]:
    """Wrap text into lines of at most `room` columns, breaking at spaces where possible."""
    return [line for paragraph in text.split("\n") for line in _wrap_paragraph(paragraph, room)]


@lru_cache(maxsize=256)
def _wrap_paragraph(paragraph: str, room: int) -> tuple[str, ...]:
    lines, line = [], ""
    for word in paragraph.split():
        if line and width(line) + 1 + width(word) <= room:
            line += " " + word
            continue
        if line:
            lines.append(line)
        *full, line = _pieces(word, room) if width(word) > room else [word]
        lines += full
    return (*lines, line)


def _pieces(text: str, room: int) -> list[str]:
    """Cut text every `room` columns. Each piece has at least one character, even if too wide."""
    pieces, used = [""], 0
    for character, columns in characters(text):
        if used and used + columns > room:
            pieces.append("")
            used = 0
        pieces[-1] += character
        used += columns
    return pieces
