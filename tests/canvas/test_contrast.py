"""Contrast ratios, and the harm colours in every theme and at every depth."""

from itertools import product

import pytest

from textquest.canvas.appearance import TRUE_COLOUR, Appearance
from textquest.canvas.cell import SPACE, style
from textquest.canvas.colour import BLACK, WHITE, from_channels
from textquest.canvas.contrast import (
    HARM,
    HARM_BACKING,
    HARM_HOT,
    MIN_CONTRAST,
    contrast_ratio,
    is_harm_colour,
)

COLOURED = [
    Appearance(theme, colours)
    for theme in ("default", "colour-blind", "high-contrast")
    for colours in (TRUE_COLOUR, 256, 16, 8)
]


def shown(fg, bg, appearance):
    return appearance.shown_colours(style(fg, bg) | SPACE)


def test_contrast_ratios_are_those_of_wcag():
    assert contrast_ratio(BLACK, WHITE) == pytest.approx(21)
    assert contrast_ratio(WHITE, 0x767676) == pytest.approx(4.54, abs=0.01)
    assert contrast_ratio(0x0000FF, WHITE) == pytest.approx(8.59, abs=0.01)


@pytest.mark.parametrize("appearance", COLOURED, ids=str)
def test_harm_is_red_and_stands_out_in_every_theme(appearance):
    for red, behind in product((HARM, HARM_HOT), (BLACK, HARM_BACKING)):
        fg, bg = shown(red, behind, appearance)
        assert is_harm_colour(fg)
        assert contrast_ratio(fg, bg) >= MIN_CONTRAST
    assert is_harm_colour(shown(BLACK, HARM, appearance)[1])


@pytest.mark.parametrize("appearance", COLOURED, ids=str)
def test_no_theme_turns_another_colour_into_harm(appearance):
    for parts in product(range(0, 256, 28), repeat=3):
        colour = from_channels(*parts)
        if not is_harm_colour(colour):
            assert not any(map(is_harm_colour, shown(colour, colour, appearance))), hex(colour)
