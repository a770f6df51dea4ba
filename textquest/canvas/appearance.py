"""Fitting a picture to the player's theme and the terminal's colours and characters."""

from typing import NamedTuple

from textquest.canvas.ascii_fallback import has_certain_width, to_ascii
from textquest.canvas.cell import Cell, UnpackedStyle, text_of, unpack_style
from textquest.canvas.colour import (
    BLACK,
    WHITE,
    Colour,
    brightness,
    channels,
    from_256,
    from_channels,
    mix,
    to_16,
    to_256,
)
from textquest.canvas.contrast import (
    BASIC_COLOURS,
    HARM_BACKING,
    HARM_HOT,
    PLAIN_TEXT,
    is_harm_colour,
)

THEMES = ("default", "colour-blind", "high-contrast", "monochrome")
TRUE_COLOUR = 1 << 24
LIGHT_BACKGROUND = 0.5  # A brighter background is a highlight, and stays one in every theme.
RED, YELLOW, MAGENTA, BRIGHT = 1, 3, 5, 8  # Indexes of the basic colours.

TerminalColour = int | tuple[int, int, int] | None
"""A palette index, an RGB triple, or None for the terminal's default colour."""


class TerminalStyle(NamedTuple):
    """A cell's colours and attributes, in the form that a terminal accepts."""

    fg: TerminalColour
    bg: TerminalColour
    bold: bool = False
    reverse: bool = False


class Appearance(NamedTuple):
    """The theme, number of colours and character set in which cells are shown."""

    theme: str = "default"
    colours: int = TRUE_COLOUR  # The other values are 256, 16, 8 and 0.
    unicode: bool = True
    # Even without `unicode`, keep the characters whose width is the same on every terminal.
    keeps_text: bool = False

    @property
    def stark(self) -> bool:
        """Return whether background shades are lost, so that shapes must be drawn as glyphs."""
        return self.colours < 256 or self.theme in ("high-contrast", "monochrome")

    @property
    def by_shape(self) -> bool:
        """Return whether different things must have different glyphs, and not just colours."""
        return self.theme != "default" or self.colours < 16 or not self.unicode

    def text(self, cell: Cell) -> str:
        """Return the text to print for a cell. In ASCII, a wide character fills two cells."""
        text = text_of(cell)
        if self.unicode or (self.keeps_text and has_certain_width(text)):
            return text
        return to_ascii(text) if text else " "

    def themed(self, cell: Cell) -> UnpackedStyle:
        """Return a cell's colours as the theme changes them."""
        fg, bg, bold = unpack_style(cell)
        if self.stark:
            if brightness(bg) > LIGHT_BACKGROUND or _is_bright_harm(bg):
                plain = self.theme == "monochrome"
                return UnpackedStyle(BLACK, WHITE if plain else _vivid(bg), False)
            if self.theme == "monochrome":
                fg = WHITE if bold or _is_bright_harm(fg) else 0xBCBCBC
            elif self.theme == "high-contrast":
                fg = _vivid(fg)
            keeps_backing = self.theme == "high-contrast" and self.colours >= 256
            bg = bg if keeps_backing and bg == HARM_BACKING else BLACK
        if self.theme == "colour-blind":
            fg, bg = self._for_colour_blind(fg), self._for_colour_blind(bg)
        return UnpackedStyle(fg, bg, bold)

    def attributes(self, cell: Cell) -> TerminalStyle:
        fg, bg, bold = self.themed(cell)
        if self.colours == 0:
            return TerminalStyle(None, None, bold, reverse=bg != BLACK)
        if self.colours >= 256:
            return TerminalStyle(self._terminal_colour(fg), self._terminal_colour(bg), bold)
        if bg != BLACK:
            return TerminalStyle(0, _basic_colour(bg) % self.colours)
        index = _basic_colour(fg) or 8  # Black text would be invisible.
        if self.colours == 16:
            return TerminalStyle(index, 0, bold)
        return TerminalStyle(index % 8 or 7, 0, bold or index > 8)

    def shown_colours(self, cell: Cell) -> tuple[Colour, Colour]:
        """Return the foreground and background that the player sees, after theme and depth."""
        style = self.attributes(cell)
        fg, bg = _rgb(style.fg, PLAIN_TEXT), _rgb(style.bg, BLACK)
        return (bg, fg) if style.reverse else (fg, bg)

    def _terminal_colour(self, colour: Colour) -> TerminalColour:
        index = to_256(colour)
        # An index is half the bytes of RGB, so it is used wherever it is exact.
        if self.colours == 256 or from_256(index) == colour & WHITE:
            return index
        return channels(colour)

    def _for_colour_blind(self, colour: Colour) -> Colour:
        """Turn greens toward blue, and reds toward amber unless they mean harm."""
        if is_harm_colour(colour):
            return colour
        shown = from_256(to_256(colour)) if self.colours == 256 else colour
        red, green, blue = channels(shown)
        if green > red and green > blue:
            return from_channels(red * 0.8, green * 0.9, green)
        if red > 1.4 * green and red > blue:
            return from_channels(red, max(green, red * 0.6), min(blue, green) * 0.4)
        return colour


def _is_bright_harm(colour: Colour) -> bool:
    return is_harm_colour(colour) and channels(colour)[0] > 160


def _vivid(colour: Colour) -> Colour:
    """Return the brightest colour of the same hue. Only a harm colour becomes red."""
    parts = channels(colour)
    if max(parts) == 0:
        return WHITE
    if is_harm_colour(colour):
        return HARM_HOT
    full = from_channels(*(part * 255 / max(parts) for part in parts))
    vivid = full if brightness(full) > 0.55 else mix(full, WHITE, 0.3)
    if is_harm_colour(vivid):
        return 0xFF87D7 if parts[2] > parts[1] else 0xFFAF5F
    return vivid


def _basic_colour(colour: Colour) -> int:
    """Return the nearest of the 16 basic colours, keeping both reds for harm."""
    if is_harm_colour(colour):
        return RED + BRIGHT if _is_bright_harm(colour) else RED
    index = to_16(colour)
    if index % BRIGHT != RED:
        return index
    _, green, blue = channels(colour)
    return index - RED + (MAGENTA if blue > green else YELLOW)


def _rgb(colour: TerminalColour, default: Colour) -> Colour:
    if colour is None:
        return default
    if isinstance(colour, tuple):
        return int.from_bytes(bytes(colour), "big")
    return BASIC_COLOURS[colour] if colour < len(BASIC_COLOURS) else from_256(colour)
