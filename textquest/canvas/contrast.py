"""How well colours stand out from each other, and the family of reds that means harm."""

import colorsys
from functools import cache

from textquest.canvas.colour import BLACK, WHITE, Colour, channels, from_256, to_256

MIN_CONTRAST = 3.0  # What can be touched, taken or fought has this ratio to what is behind it.

# Each is an entry of the 256-colour palette, and both reds have enough contrast on the backing.
HARM: Colour = 0xFF0000
HARM_HOT: Colour = 0xFF5F5F
HARM_BACKING: Colour = 0x5F0000

RED_HUE = 14 / 360  # A hue at most this far from pure red reads as red.
PLAIN_TEXT: Colour = 0xE5E5E5
# Each terminal has its own 16 basic colours. These are xterm's.
BASIC_COLOURS = (
    *(BLACK, 0xCD0000, 0x00CD00, 0xCDCD00, 0x0000EE, 0xCD00CD, 0x00CDCD, PLAIN_TEXT),
    *(0x7F7F7F, 0xFF0000, 0x00FF00, 0xFFFF00, 0x5C5CFF, 0xFF00FF, 0x00FFFF, WHITE),
)


@cache
def luminance(colour: Colour) -> float:
    """Return a colour's relative luminance, as WCAG defines it."""
    red, green, blue = (
        part / 255 / 12.92 if part <= 10 else ((part / 255 + 0.055) / 1.055) ** 2.4
        for part in channels(colour)
    )
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


def contrast_ratio(first: Colour, second: Colour) -> float:
    """Return WCAG's contrast ratio, from 1 for equal colours to 21 for black and white."""
    darker, lighter = sorted((luminance(first), luminance(second)))
    return (lighter + 0.05) / (darker + 0.05)


@cache
def is_harm_colour(colour: Colour) -> bool:
    """Return whether a colour reads as one of the harm reds, in true colour or at 256 colours.

    No scenery may have such a colour. Oranges, browns and pinks are free.
    """
    return _is_red(colour) or _is_red(from_256(to_256(colour)))


def _is_red(colour: Colour) -> bool:
    hue, saturation, value = colorsys.rgb_to_hsv(*(part / 255 for part in channels(colour)))
    is_strong = (saturation >= 0.5 and value >= 0.65) or (saturation >= 0.85 and value >= 0.3)
    return is_strong and min(hue, 1 - hue) <= RED_HUE
