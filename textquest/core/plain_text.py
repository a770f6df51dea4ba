"""Text that a screen reader can speak, and the words for lists, distances and directions."""

import re
import unicodedata
from collections.abc import Iterable

from textquest.core.geometry import Point
from textquest.core.text import printable

SPELT_OUT = {
    r"(?<=\d)–(?=\d)": " to ",
    r"(?<=[\d%])→(?=[-+\d])": " to ",
    r" ?×(?= ?\d)": " x",
    r"(?<=\d  )( *)·(?=  |$)": r"\1none",
    r"(?<=\S) +[·•] +(?=[^\s·•])": ", ",
    r"[-=_]{4,}": " ",
    "[–—−]": "-",
    "[“”″]": '"',
    "[‘’′]": "'",
    "…": "...",
    "×": "x",
}
# These are the arrows, mathematical signs, lines, blocks, shapes and ornaments, and Braille.
DRAWING = re.compile("[·•¤\u2190-\u2bff]")


def plain(text: str) -> str:
    """Return one line with no control or drawing characters, and with commas between columns."""
    text = unicodedata.normalize("NFC", printable(text))
    for pattern, words in SPELT_OUT.items():
        text = re.sub(pattern, words, text)
    return join_columns(split_cells(DRAWING.sub(" ", text)))


def split_cells(row: str) -> list[str]:
    """Return the cells of a row, which have two spaces or more between them."""
    return list(filter(None, re.split(" {2,}", row.strip())))


def join_columns(columns: Iterable[str]) -> str:
    """Join the cells of a row. A figure stays with the name before it."""
    line = ""
    for cell in filter(None, columns):
        names_figure = line[-1:].isalpha() and (cell[0].isdigit() or cell[0] in "+-")
        runs_on = names_figure or line[-1:] in ".,:;!?=" or cell[0] in "(=" or cell == "x"
        line += " " * bool(line) + cell if runs_on else f", {cell}"
    return line


def listed(things: Iterable[str], last: str = "and") -> str:
    *others, final = [*things] or [""]
    return f"{', '.join(others)} {last} {final}" if others else final


def bearing(start: Point, end: Point) -> str:
    """Return the way from one cell to another, such as "3 left and 1 down"."""
    dx, dy = end[0] - start[0], end[1] - start[1]
    ways = (dx, "right" if dx > 0 else "left"), (dy, "down" if dy > 0 else "up")
    return " and ".join(f"{abs(steps)} {way}" for steps, way in ways if steps) or "here"
