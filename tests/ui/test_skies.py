"""The skies behind the menus, at 256 colours."""

import pytest

from textquest.canvas.colour import from_256, to_256
from textquest.canvas.contrast import is_harm_colour, luminance
from textquest.chargen.screens.base_screen import GENERATOR_SKY
from textquest.games.crystal.screens.title import TITLE_SKY
from textquest.games.dungeon.screens.story import CAVE
from textquest.games.tactics.screens.palette import DAWN
from textquest.ui.decorations import TWILIGHT
from textquest.ui.styles import PANEL_BACKGROUND


@pytest.mark.parametrize("sky", [TWILIGHT, TITLE_SKY, CAVE, DAWN, GENERATOR_SKY])
def test_a_sky_brightens_to_hills_that_are_unlike_each_other_and_the_panel(sky):
    lights = [luminance(from_256(to_256(band))) for band in sky.bands]
    assert lights == sorted(lights)
    assert len({*map(to_256, (*sky.hills, PANEL_BACKGROUND))}) == len(sky.hills) + 1
    assert not any(map(is_harm_colour, (*sky.bands, *sky.hills)))
