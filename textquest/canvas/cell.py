"""A cell of the screen as one integer, so that a row is copied or compared in one operation.

`cell = style | glyph`. The low bits are the glyph's code point, and the rest are the index of a
style. The indexes mean something only inside this process, so never store a cell.
"""

from functools import cache
from typing import NamedTuple

from textquest.canvas.colour import BLACK, WHITE, Colour

Cell = int
Style = int

GLYPH_BITS = 21
GLYPH_MASK = (1 << GLYPH_BITS) - 1
STYLE_MASK = ~GLYPH_MASK
SPACE = ord(" ")
TAIL = 0  # The glyph of the cell that a wide character's right half covers.
FIRST_CLUSTER = 0x110000  # Glyphs of several code points are numbered from where Unicode ends.


class UnpackedStyle(NamedTuple):
    fg: Colour
    bg: Colour
    bold: bool


_styles: list[UnpackedStyle] = []
_clusters: list[str] = []


def style(fg: Colour, bg: Colour, bold: bool = False) -> Style:
    return _number_style(fg, bg, bold)


def unpack_style(cell: Cell) -> UnpackedStyle:
    return _styles[cell >> GLYPH_BITS]


def glyph(text: str) -> int:
    """Return the glyph bits for one character, which may carry accents or be a joined emoji."""
    return ord(text) if len(text) == 1 else _number_cluster(text)


def text_of(cell: Cell) -> str:
    """Return a cell's character, or "" for the right half of a wide character."""
    code = cell & GLYPH_MASK
    if code >= FIRST_CLUSTER:
        return _clusters[code - FIRST_CLUSTER]
    return chr(code) if code != TAIL else ""


def blank(bg: Colour) -> Cell:
    return style(WHITE, bg) | SPACE


@cache
def _number_style(fg: Colour, bg: Colour, bold: bool) -> Style:
    _styles.append(UnpackedStyle(fg, bg, bold))
    return len(_styles) - 1 << GLYPH_BITS


@cache
def _number_cluster(text: str) -> int:
    _clusters.append(text)
    return FIRST_CLUSTER + len(_clusters) - 1


EMPTY = blank(BLACK)
