"""Cells as a terminal is told of them, and the fewest words that change its colours."""

from functools import lru_cache
from typing import NamedTuple

from textquest.canvas.appearance import Appearance, TerminalColour
from textquest.canvas.cell import Cell
from textquest.core.lazy_dict import LazyDict

Paper = str  # SGR parameters.
Ink = tuple[str, bool]  # SGR parameters, and whether it is bold.

PLAIN_PAPER: Paper = ""
REVERSED_PAPER: Paper = "7"
PLAIN_INK: Ink = ("", False)
UNKNOWN: Cell = -1  # Stands for a place on screen that could hold anything.


class Mark(NamedTuple):
    text: str
    bg: Paper
    fg: Ink | None  # A space can be written in any.


def marks_in(appearance: Appearance) -> LazyDict[Cell, Mark]:
    """The mark for each cell."""

    def mark(cell: Cell) -> Mark:
        fg, bg, bold, reverse = appearance.attributes(cell)
        text = appearance.text(cell)
        return Mark(
            text,
            REVERSED_PAPER if reverse else _parameters(bg, 40),
            None if text == " " else (_parameters(fg, 30), bold),
        )

    marks = LazyDict(mark)
    marks[UNKNOWN] = Mark("", "unknown", None)
    return marks


@lru_cache(maxsize=8192)
def restyle(old_paper: Paper, old_ink: Ink, bg: Paper, fg: Ink) -> str:
    """The one SGR sequence that changes just what differs."""
    (old_colour, was_bold), (colour, bold) = old_ink, fg
    parts = []
    # A terminal with no colours may know no way to turn one attribute off.
    if (old_paper and not bg) or (was_bold and not bold and not colour):
        old_paper, old_colour, was_bold = PLAIN_PAPER, "", False
        parts.append("")
    if bold != was_bold:
        parts.append("1" if bold else "22")
    if colour != old_colour:
        parts.append(colour)
    if bg != old_paper:
        parts.append(bg)
    return f"\x1b[{';'.join(parts)}m"


def _parameters(shade: TerminalColour, base: int) -> str:
    """`base` is 30 for ink and 40 for paper."""
    if shade is None:
        return ""
    if isinstance(shade, tuple):
        return f"{base + 8};2;{shade[0]};{shade[1]};{shade[2]}"
    if shade < 16:
        return str(base + shade if shade < 8 else base + 60 + shade - 8)
    return f"{base + 8};5;{shade}"
