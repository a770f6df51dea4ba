"""The large letters of titles."""

from string import ascii_uppercase

from textquest.canvas.appearance import Appearance
from textquest.canvas.canvas import Canvas
from textquest.canvas.colour import from_256
from textquest.ui.logo import draw_logo


def drawn(word):
    canvas = Canvas(80, 8)
    draw_logo(canvas, 1, word, [from_256(15)], Appearance(unicode=False))
    return "\n".join(canvas.lines())


def test_every_letter_has_a_shape_of_its_own():
    assert len({drawn(letter) for letter in f"{ascii_uppercase} "}) == 27


def test_a_title_may_be_in_lower_case_and_hold_what_the_font_lacks():
    assert drawn("no-go") == drawn("NO GO") != drawn("NOGO")
