"""How sprites stand out from the terrain: threats on red, and the rest on a dark background."""

from textquest.canvas.appearance import Appearance
from textquest.canvas.cell import Style, style
from textquest.canvas.colour import BLACK, Colour
from textquest.canvas.contrast import HARM_BACKING, MIN_CONTRAST, contrast_ratio
from textquest.canvas.world_canvas import WorldCanvas
from textquest.games.crystal.rules.tables import MonsterKind
from textquest.games.crystal.screens import palette


def threat_style(fg: Colour, appearance: Appearance) -> Style:
    """Return the style of something that wounds at a touch: its own colour, on red."""
    # The high-contrast theme turns any text on a bright background black, so it gets the dark red.
    dark = appearance.theme == "high-contrast" and appearance.colours >= 256
    return style(fg, HARM_BACKING if dark else palette.THREAT, bold=True)


def flash_style(fg: Colour, appearance: Appearance) -> Style:
    """Return the style of a monster that flashes, which is the reverse of its usual one."""
    if appearance.theme == "monochrome" or not appearance.colours:
        return style(palette.FLASH, BLACK, bold=True)
    return style(fg, palette.FLASH, bold=True)


def monster_style(kind: MonsterKind, appearance: Appearance) -> Style:
    return threat_style(palette.MONSTERS[kind.colour], appearance)


def monster_glyph(kind: MonsterKind, appearance: Appearance) -> str:
    return kind.shape if appearance.by_shape or appearance.stark else kind.glyph


def stamp_legibly(
    surface: WorldCanvas, x: int, y: int, glyph: str, fg: Colour, bold: bool = True
) -> None:
    """Draw a glyph on the background that is there, or on black if that is too light for it."""
    if not surface.seen.contains(x, y):
        return
    shown_fg, shown_bg = surface.appearance.shown_colours(style(fg, surface.background(x, y)))
    if contrast_ratio(shown_fg, shown_bg) >= MIN_CONTRAST:
        surface.stamp(x, y, glyph, fg, bold)
    else:
        surface.text(x, y, glyph, style(fg, BLACK, bold))
