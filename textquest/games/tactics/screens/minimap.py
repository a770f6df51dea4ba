"""The mini-map, which shows a whole quest in a few screen cells."""

from collections.abc import Mapping
from functools import cache, lru_cache
from typing import NamedTuple

from textquest.canvas.appearance import Appearance
from textquest.canvas.canvas import Canvas
from textquest.canvas.cell import Cell, blank, style
from textquest.canvas.colour import Colour, from_256, to_256
from textquest.canvas.contrast import HARM
from textquest.core.geometry import Point, Rect, clamp
from textquest.games.tactics.places import read_place
from textquest.games.tactics.rules.battlefield import Battlefield
from textquest.games.tactics.rules.quest import Quest
from textquest.games.tactics.rules.terrain import GROUND, TALL, Terrain
from textquest.games.tactics.screens import palette
from textquest.games.tactics.screens.goal_marks import destination_cells
from textquest.ui import styles

MIN_SCALE = 0.5  # The unit is tiles per pixel.
# Open ground is near black in every place, so that the dots stand out from it.
LIT_GROUND, UNLIT_GROUND = from_256(236), from_256(232)
NEAR_BLACKS = range(232, 240)


class Dot(NamedTuple):
    colour: Colour
    letter: str  # The letter is drawn where colour alone won't do.


HERO, FOE, BOX = Dot(palette.READY, "@"), Dot(HARM, "x"), Dot(palette.BOX_PIECE.bg, "$")
PORTAL, TOKEN = Dot(from_256(171), "O"), Dot(palette.GOAL, "*")


def field_dots(field: Battlefield) -> dict[Point, Dot]:
    """Return a dot for each box, portal and unit. Later dots cover earlier ones."""
    return {
        **dict.fromkeys(destination_cells(field), TOKEN),
        **dict.fromkeys(field.boxes, BOX),
        field.quest.portal: PORTAL,
        **{foe.cell: FOE for foe in field.living_enemies()},
        **({field.token: TOKEN} if field.token else {}),
        **{ally.cell: HERO for ally in field.living_heroes()},
    }


class Minimap:
    """A small picture of a map, in which each screen cell is two pixels, one above the other."""

    def __init__(self, quest: Quest, room: Rect) -> None:
        self._terrain = terrain = quest.terrain
        self._place = quest.background
        self._scale = max(terrain.width / room.width, terrain.height / room.height / 2, MIN_SCALE)
        across = max(round(terrain.width / self._scale), 1)
        self.area = room.centred(across, max(round(terrain.height / self._scale / 2), 1))

    def cell_at(self, x: int, y: int) -> Point:
        return self._tile_at(x - self.area.x, 2 * (y - self.area.y) + 0.5)

    def draw(
        self,
        canvas: Canvas,
        appearance: Appearance,
        dots: Mapping[Point, Dot],
        visible: Rect | None = None,
    ) -> None:
        """Draw the mini-map with its dots, and dim the ground outside `visible`."""
        pixels = {self._pixel_of(cell): dot for cell, dot in dots.items()}
        if appearance.stark or appearance.by_shape:
            self._draw_letters(canvas, pixels, visible)
            return
        area = self.area
        columns = tuple(self._tile_at(x, 0)[0] for x in range(area.width))
        rows = tuple(self._tile_at(0, y)[1] for y in range(2 * area.height))
        colours = [*map(list, _ground_colours(self._place, self._terrain, columns, rows, visible))]
        for (x, y), dot in pixels.items():
            colours[y][x] = dot.colour
        for y in range(area.height):
            canvas.paste(
                area.x, area.y + y, [*map(_two_pixels, colours[2 * y], colours[2 * y + 1])]
            )

    def _draw_letters(
        self, canvas: Canvas, pixels: Mapping[Point, Dot], visible: Rect | None
    ) -> None:
        area = self.area
        for y in range(area.height):
            tiles = (self._terrain.tile(self._tile_at(x, 2 * y + 0.5)) for x in range(area.width))
            row = "".join(" " if t in GROUND else "▒" if t in TALL else "~" for t in tiles)
            canvas.text(area.x, area.y + y, row, styles.BORDER)
        if visible:
            left, top = self._pixel_of((visible.x, visible.y))
            right, foot = self._pixel_of((visible.right - 1, visible.bottom - 1))
            corners = (left, top), (right, top), (left, foot), (right, foot)
            for (x, y), corner in zip(corners, "┌┐└┘", strict=True):
                canvas.text(area.x + x, area.y + y // 2, corner, styles.TITLE)
        for (x, y), dot in pixels.items():
            canvas.stamp(area.x + x, area.y + y // 2, dot.letter, dot.colour, bold=True)

    def _tile_at(self, x: float, y: float) -> Point:
        return (
            clamp(int((x + 0.5) * self._scale), 0, self._terrain.width - 1),
            clamp(int((y + 0.5) * self._scale), 0, self._terrain.height - 1),
        )

    def _pixel_of(self, cell: Point) -> Point:
        x, y = (int((part + 0.5) / self._scale) for part in cell)
        return clamp(x, 0, self.area.width - 1), clamp(y, 0, 2 * self.area.height - 1)


@lru_cache(maxsize=2)
def _ground_colours(
    place: str, terrain: Terrain, columns: tuple[int, ...], rows: tuple[int, ...], lit: Rect | None
) -> list[list[Colour]]:
    """Return the colours of the tiles in some columns and rows, which are dim outside `lit`."""
    return [
        [map_colour(place, terrain.rows[y][x], not lit or lit.contains(x, y)) for x in columns]
        for y in rows
    ]


@cache
def _two_pixels(upper: Colour, lower: Colour) -> Cell:
    return blank(upper) if upper == lower else style(lower, upper) | ord("▄")


@cache
def map_colour(place: str, mark: str, lit: bool) -> Colour:
    """Return the one colour that stands for a kind of terrain on a small map."""
    if mark in GROUND:
        return LIT_GROUND if lit else UNLIT_GROUND
    tiles = read_place(place).tiles
    art = tiles[mark]
    like_ground = {*NEAR_BLACKS, to_256(tiles["."].papers[0])}
    return art.inks[0] if to_256(art.papers[0]) in like_ground else art.papers[0]
