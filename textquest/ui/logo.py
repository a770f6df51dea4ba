"""Titles in large letters, two pixels to a cell."""

from collections.abc import Sequence
from string import ascii_uppercase

from textquest.canvas.appearance import Appearance
from textquest.canvas.canvas import Canvas
from textquest.canvas.cell import blank, style
from textquest.canvas.colour import Colour

A_TO_M = """
.####. #####. .##### #####. ###### ###### .##### ##..## ###### ....## ##..## ##.... #....#
##..## ##..## ##.... ##..## ##.... ##.... ##.... ##..## ..##.. ....## ##.##. ##.... ##..##
##..## ##..## ##.... ##..## ##.... ##.... ##.... ##..## ..##.. ....## ####.. ##.... ######
###### #####. ##.... ##..## #####. #####. ##.### ###### ..##.. ....## ###... ##.... ######
##..## ##..## ##.... ##..## ##.... ##.... ##..## ##..## ..##.. ....## ####.. ##.... ##..##
##..## ##..## ##.... ##..## ##.... ##.... ##..## ##..## ..##.. ##..## ##.##. ##.... ##..##
##..## #####. .##### #####. ###### ##.... .##### ##..## ###### .####. ##..## ###### ##..##
...... ...... ...... ...... ...... ...... ...... ...... ...... ...... ...... ...... ......
"""
N_TO_Z = """
##..## .####. #####. .####. #####. .##### ###### ##..## ##..## ##..## ##..## ##..## ######
###.## ##..## ##..## ##..## ##..## ##.... ..##.. ##..## ##..## ##..## ##..## ##..## ....##
###### ##..## ##..## ##..## ##..## ##.... ..##.. ##..## ##..## ##..## .####. ##..## ...##.
##.### ##..## #####. ##..## #####. .####. ..##.. ##..## ##..## ###### ..##.. .####. ..##..
##..## ##..## ##.... ##..## ##.##. ....## ..##.. ##..## ##..## ###### .####. ..##.. .##...
##..## ##..## ##.... ##.### ##..## ....## ..##.. ##..## .####. ##..## ##..## ..##.. ##....
##..## .####. ##.... .####. ##..## #####. ..##.. .####. ..##.. #....# ##..## ..##.. ######
...... ...... ...... ....## ...... ...... ...... ...... ...... ...... ...... ...... ......
"""
PIXELS = [
    dict(zip(ascii_uppercase, f"{first} {second}".split(), strict=True))
    for first, second in zip(A_TO_M.splitlines()[1:], N_TO_Z.splitlines()[1:], strict=True)
]
SPACE = ".."
HEIGHT = len(PIXELS) // 2
ASCII_ROWS = (0, 1, 3, 5, 6)  # With no half blocks, these rows alone still make the letters.


def draw_logo(
    canvas: Canvas, top: int, word: str, colours: Sequence[Colour], appearance: Appearance
) -> None:
    """Draw `word` centred in large letters, shaded through `colours` from top to bottom."""
    rows = [SPACE.join(row.get(letter, SPACE) for letter in word.upper()) for row in PIXELS]
    left = (canvas.width - len(rows[0])) // 2

    def fg(row: int) -> Colour:
        return colours[row * len(colours) // len(rows)]

    if not appearance.unicode:
        for y, row in enumerate(ASCII_ROWS, top - 1):
            for x in (x for x, pixel in enumerate(rows[row], left) if pixel == "#"):
                canvas.stamp(x, y, "#", fg(row), bold=True)
        return
    for y, row in enumerate(range(0, len(rows), 2), top):
        for x, pair in enumerate(zip(rows[row], rows[row + 1], strict=True), left):
            if pair == ("#", "#") and not appearance.stark:
                upper, lower = fg(row), fg(row + 1)
                cell = blank(upper) if upper == lower else style(upper, lower) | ord("▀")
                canvas.paste(x, y, [cell])
            elif "#" in pair:
                glyph = "▄" if pair[0] != "#" else "▀" if pair[1] != "#" else "█"
                canvas.stamp(x, y, glyph, fg(row + (glyph == "▄")))
