"""Encoding cells as text and SGR (colour) parameters, and finding the shortest colour change."""

from functools import lru_cache
from typing import NamedTuple

from textquest.canvas.appearance import Appearance, TerminalColour
from textquest.canvas.cell import Cell
from textquest.core.lazy_dict import LazyDict

Background = str  # A background is its SGR parameters.
Foreground = tuple[str, bool]  # A foreground is its SGR parameters and whether it is bold.

DEFAULT_BG: Background = ""
REVERSED_BG: Background = "7"
DEFAULT_FG: Foreground = ("", False)
UNKNOWN: Cell = -1  # This stands for a cell on screen whose contents are not known.


class EncodedCell(NamedTuple):
    text: str
    bg: Background
    fg: Foreground | None  # This is None for a space, which looks the same in any foreground.


def cell_encodings(appearance: Appearance) -> LazyDict[Cell, EncodedCell]:
    """Return a cache that maps each cell to its encoding in this appearance."""

    def encode(cell: Cell) -> EncodedCell:
        fg, bg, bold, reverse = appearance.attributes(cell)
        text = appearance.text(cell)
        return EncodedCell(
            text,
            REVERSED_BG if reverse else _sgr_parameters(bg, 40),
            None if text == " " else (_sgr_parameters(fg, 30), bold),
        )

    encodings = LazyDict(encode)
    encodings[UNKNOWN] = EncodedCell("", "unknown", None)
    return encodings


@lru_cache(maxsize=8192)
def colour_change(old_bg: Background, old_fg: Foreground, bg: Background, fg: Foreground) -> str:
    """Return one SGR sequence that changes only the colours and attributes that differ."""
    (old_colour, was_bold), (colour, bold) = old_fg, fg
    parts = []
    # A terminal with no colours may know no way to turn one attribute off.
    all_change = colour != old_colour and bg != old_bg
    if (old_bg and not bg) or (was_bold and not bold and (all_change or not colour)):
        old_bg, old_colour, was_bold = DEFAULT_BG, "", False
        parts.append("")
    if bold != was_bold:
        parts.append("1" if bold else "22")
    if colour != old_colour:
        parts.append(colour)
    if bg != old_bg:
        parts.append(bg)
    return f"\x1b[{';'.join(parts)}m"


def _sgr_parameters(colour: TerminalColour, base: int) -> str:
    """Return a colour's SGR parameters. `base` is 30 for a foreground and 40 for a background."""
    if colour is None:
        return ""
    if isinstance(colour, tuple):
        return f"{base + 8};2;{colour[0]};{colour[1]};{colour[2]}"
    if colour < 16:
        return str(base + colour if colour < 8 else base + 60 + colour - 8)
    return f"{base + 8};5;{colour}"
