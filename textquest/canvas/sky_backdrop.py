"""Drawing a sky with stars and distant hills as a background."""

import math
from functools import lru_cache
from typing import NamedTuple

from textquest.canvas.cell import Cell, blank, style
from textquest.canvas.colour import FIRST_GREY, Colour, to_256

EIGHTHS = " ▁▂▃▄▅▆▇"
STAR_RARITY = 61
DITHERS = ((1, "▒"), (-1, "░"), (2, "░"))  # Each shade shows the band that many rows below.


class Sky(NamedTuple):
    bands: tuple[Colour, ...]  # The sky's colours, from the top down to the horizon.
    hills: tuple[Colour, ...] = ()  # The ranges' colours, from the furthest to the nearest.
    stars: Colour | None = None
    ruggedness: int = 3  # How many rows the hills rise and fall.


def noise(x: int, y: int) -> int:
    """Return a number that looks random, but is always the same for the same cell."""
    mixed = (x * 0x9E3779B1 + y * 0x85EBCA77) & 0xFFFFFFFF
    mixed = (mixed ^ mixed >> 15) * 0x2C1B3C6D & 0xFFFFFFFF
    return mixed >> 12


class SkyBackdrop:
    """A sky laid out over some columns, with its hills near the row `horizon`.

    With `dithered`, bands fade into each other, which the 256-colour palette can't do by itself.
    """

    def __init__(
        self,
        sky: Sky,
        columns: range,
        horizon: int,
        smooth: bool,
        seed: int = 0,
        dithered: bool = False,
    ) -> None:
        self._sky = sky
        self._columns = columns
        self._horizon = max(horizon, 1)
        self._smooth = smooth
        self._dithered = dithered
        self._ridges = [
            [horizon + 3 * depth - sky.ruggedness * _hill_height(x + seed, depth) for x in columns]
            for depth in range(len(sky.hills))
        ]
        self._extremes = [(min(ridge, default=0), max(ridge, default=0)) for ridge in self._ridges]

    def row(self, y: int) -> list[Cell]:
        sky = self._sky
        band, dither = self._band(y), self._dither(y)
        backgrounds = [sky.bands[band]] * len(self._columns)
        cells = [dither or blank(sky.bands[band])] * len(self._columns)
        if sky.stars is not None and not dither and band < len(sky.bands) * 2 // 3:
            star = style(sky.stars, sky.bands[band])
            for at, glyph in _stars(self._columns, y):
                cells[at] = star | glyph
        smooth = self._smooth and not dither
        for colour, ridge, (top, foot) in zip(sky.hills, self._ridges, self._extremes, strict=True):
            hill = blank(colour)
            if y >= foot:
                cells, backgrounds = [hill] * len(ridge), [colour] * len(ridge)
            for at, crest in enumerate(ridge if top - 1 < y < foot else ()):
                eighths = round((y + 1 - crest) * 8)
                if eighths >= (8 if smooth else 4):
                    cells[at], backgrounds[at] = hill, colour
                elif eighths > 0 and smooth:
                    cells[at] = style(colour, backgrounds[at]) | ord(EIGHTHS[eighths])
        return cells

    def _band(self, y: int) -> int:
        count = len(self._sky.bands)
        return max(0, min(y * count // self._horizon, count - 1))

    def _dither(self, y: int) -> Cell | None:
        """Return the cell that fades this row into a nearby band. Two greys need no fading."""
        here = self._sky.bands[self._band(y)]
        for rows, shade in DITHERS if self._dithered else ():
            near = self._sky.bands[self._band(y + rows)]
            if to_256(near) != to_256(here) and min(to_256(near), to_256(here)) < FIRST_GREY:
                return style(near, here) | ord(shade)
        return None


@lru_cache(maxsize=256)
def _stars(columns: range, y: int) -> list[tuple[int, int]]:
    """Return each star of a row: its index in `columns`, and its glyph."""
    chances = enumerate(noise(x, y) for x in columns)
    return [(at, ord("··.·"[chance % 4])) for at, chance in chances if chance % STAR_RARITY == 0]


def _hill_height(x: int, depth: int) -> float:
    """Return a hill's height at column `x`, from about -1 to 1, as a sum of sine waves."""
    turn = x / (11 - 2 * depth) + 2.3 * depth
    return 0.6 * math.sin(turn) + 0.3 * math.sin(turn * 2.3 + 1) + 0.15 * math.sin(turn * 5.1)
