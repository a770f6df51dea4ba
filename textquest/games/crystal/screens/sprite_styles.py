"""How sprites stand out from the terrain: threats on red, and the rest on a dark background."""

from functools import cache

from textquest.canvas.appearance import Appearance
from textquest.canvas.cell import Style, style
from textquest.canvas.colour import BLACK, Colour
from textquest.canvas.contrast import HARM_BACKING, MIN_CONTRAST, contrast_ratio
from textquest.canvas.world_canvas import WorldCanvas
from textquest.games.crystal.rules.tables import MonsterKind
from textquest.games.crystal.screens import palette


@cache
def threat_style(fg: Colour, appearance: Appearance, behind: Colour = BLACK) -> Style:
    """Return the style of something that wounds at a touch: its own colour, on red.

    It turns white where its colour would be lost, and its red darkens where white would be too.
    """
    for colour in (fg, palette.FLASH):
        if not any(_is_lost(colour, bg, appearance) for bg in (palette.THREAT, behind)):
            return style(colour, palette.THREAT, bold=True)
    return style(fg, HARM_BACKING, bold=True)


def flash_style(fg: Colour, appearance: Appearance) -> Style:
    """Return the style of a monster that flashes, which is the reverse of its usual one."""
    if appearance.theme == "monochrome" or not appearance.colours:
        return style(palette.FLASH, BLACK, bold=True)
    return style(fg, palette.FLASH, bold=True)


def monster_style(kind: MonsterKind, appearance: Appearance) -> Style:
    return threat_style(palette.MONSTERS[kind.colour], appearance)


def monster_glyph(kind: MonsterKind, appearance: Appearance) -> str:
    return kind.shape if appearance.by_shape or appearance.stark else kind.glyph


def draw_threat(surface: WorldCanvas, x: int, y: int, glyph: str, fg: Colour) -> None:
    if surface.seen.contains(x, y):
        surface.text(x, y, glyph, threat_style(fg, surface.appearance, surface.background(x, y)))


def stamp_legibly(
    surface: WorldCanvas, x: int, y: int, glyph: str, fg: Colour, bold: bool = True
) -> None:
    """Draw a harmless glyph on the background that is there, or on black if it would be lost."""
    if surface.seen.contains(x, y):
        bg = surface.background(x, y)
        lost = bg == palette.THREAT or _is_lost(fg, bg, surface.appearance)
        surface.text(x, y, glyph, style(fg, BLACK if lost else bg, bold))


@cache
def _is_lost(fg: Colour, bg: Colour, appearance: Appearance) -> bool:
    return contrast_ratio(*appearance.shown_colours(style(fg, bg))) < MIN_CONTRAST
