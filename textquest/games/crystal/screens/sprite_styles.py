"""How sprites stand out from the terrain: threats on red, pickups on blue, the rest on dark."""

from functools import cache

from textquest.canvas.appearance import Appearance
from textquest.canvas.cell import Style, style
from textquest.canvas.colour import BLACK, Colour
from textquest.canvas.contrast import (
    HARM,
    HARM_BACKING,
    MIN_CONTRAST,
    contrast_ratio,
    is_harm_colour,
)
from textquest.canvas.world_canvas import WorldCanvas
from textquest.games.crystal.rules.tables import MonsterKind
from textquest.games.crystal.screens import palette


@cache
def threat_style(fg: Colour, appearance: Appearance, behind: Colour = BLACK) -> Style:
    """Return the style of a monster, a spike or a shot: its own colour, on bright red.

    Where its colour would be lost, it turns white or black. Only a stark theme changes the red.
    """
    for colour in (fg, palette.FLASH, BLACK):
        look = style(colour, palette.THREAT, bold=True)
        ink, backing = appearance.shown_colours(look)
        ground = appearance.shown_colours(style(colour, behind))[1]
        around = max(contrast_ratio(ink, ground), contrast_ratio(backing, ground))
        if min(around, contrast_ratio(ink, backing)) >= MIN_CONTRAST:
            return look
    return style(fg, HARM_BACKING, bold=True)


@cache
def area_style(appearance: Appearance, behind: Colour) -> Style:
    """Return the style of an area that wounds, which is darker than any monster within it."""
    if appearance.stark:
        return threat_style(palette.FLASH, appearance)
    lost = all(_is_lost(c, behind, appearance) for c in (palette.AREA_INK, palette.HARMFUL_AREA))
    return style(palette.AREA_INK, HARM_BACKING if lost else palette.HARMFUL_AREA)


def draw_area_cell(surface: WorldCanvas, x: int, y: int, glyph: str) -> None:
    surface.text(x, y, glyph, area_style(surface.appearance, surface.background(x, y)))


@cache
def boss_style(fg: Colour, appearance: Appearance, behind: Colour, wounds: bool) -> Style:
    """Return the style of a boss's figure, which is darker than any monster in front of it."""
    if appearance.stark:
        return threat_style(fg, appearance, behind) if wounds else style(fg, palette.WARNING, True)
    ink = palette.FLASH if _is_lost(fg, behind, appearance) else fg
    return style(ink, palette.BOSS if wounds else palette.WARNING, bold=True)


def draw_pickup(surface: WorldCanvas, x: int, y: int, glyph: str, fg: Colour) -> None:
    surface.put(x, y, _pickup_style(fg, surface.background(x, y), surface.appearance) | ord(glyph))


@cache
def _pickup_style(fg: Colour, behind: Colour, appearance: Appearance) -> Style:
    """Return a pickup's style: on blue, darker in a false wall, where bright blue would be lost."""
    return style(fg, palette.DARK_PICKUP if _is_lost(fg, behind, appearance) else palette.PICKUP)


def struck_style(appearance: Appearance) -> Style:
    if appearance.stark:
        return flash_style(BLACK, appearance)
    return style(BLACK, palette.THREAT, bold=True)


def firing_style(appearance: Appearance) -> Style:
    if appearance.stark:
        return flash_style(palette.THREAT, appearance)
    return style(BLACK, HARM, bold=True)


def flash_style(fg: Colour, appearance: Appearance) -> Style:
    """Return the style of a sprite that flashes, which is the reverse of its usual one."""
    if appearance.theme == "monochrome" or not appearance.colours:
        return style(palette.FLASH, BLACK, bold=True)
    return style(fg, palette.FLASH, bold=True)


def monster_style(kind: MonsterKind, appearance: Appearance) -> Style:
    return threat_style(palette.MONSTERS[kind.colour], appearance)


def monster_glyph(kind: MonsterKind, appearance: Appearance) -> str:
    if appearance.by_shape or appearance.stark:
        return kind.shape
    return kind.glyph.replace("■", "Ж")  # A block would hide its red, or pass for a crate.


def draw_threat(surface: WorldCanvas, x: int, y: int, glyph: str, fg: Colour) -> None:
    if surface.seen.contains(x, y):
        surface.text(x, y, glyph, threat_style(fg, surface.appearance, surface.background(x, y)))


def stamp_legibly(
    surface: WorldCanvas, x: int, y: int, glyph: str, fg: Colour, bold: bool = True
) -> None:
    """Draw a harmless glyph on the background that is there, or on black if it would be lost."""
    if surface.seen.contains(x, y):
        bg = surface.background(x, y)
        lost = is_harm_colour(bg) or _is_lost(fg, bg, surface.appearance)
        surface.text(x, y, glyph, style(fg, BLACK if lost else bg, bold))


@cache
def _is_lost(fg: Colour, bg: Colour, appearance: Appearance) -> bool:
    return contrast_ratio(*appearance.shown_colours(style(fg, bg))) < MIN_CONTRAST
