"""Parsing and mixing colours, and finding the nearest in the 256- and 16-colour palettes."""

import colorsys
import re
from functools import cache

Colour = int
"""0xRRGGBB. The bits above those may name the 256-colour index to use for it, plus one."""

BLACK: Colour = 0x000000
WHITE: Colour = 0xFFFFFF
CUBE = (0, 95, 135, 175, 215, 255)  # The levels of the 256-colour palette's 6×6×6 cube.
BROWN = (20, 40)  # In 16 colours, these degrees of hue look better as yellow than as red.
FIRST_CUBE, FIRST_GREY = 16, 232


def parse(text: str) -> Colour:
    """Parse `#rrggbb`, or `#rrggbb/17`, which also names the 256-colour index to use for it.

    That palette has few dark colours, so the nearest to a night sky is often a grey.
    """
    found = re.fullmatch(r"#([0-9a-fA-F]{6})(?:/(\d{1,3}))?", text.strip())
    if not found or (found[2] and not FIRST_CUBE <= int(found[2]) <= 255):
        raise ValueError(f"{text!r} is not a colour; expected #rrggbb or #rrggbb/N, N 16 to 255")
    return int(found[1], 16) | ((int(found[2]) + 1) << 24 if found[2] else 0)


def parse_each(text: str) -> tuple[Colour, ...]:
    """Parse colours that are separated by spaces."""
    return tuple(map(parse, text.split()))


def channels(colour: Colour) -> tuple[int, int, int]:
    return colour >> 16 & 255, colour >> 8 & 255, colour & 255


def from_channels(red: float, green: float, blue: float) -> Colour:
    return round(red) << 16 | round(green) << 8 | round(blue)


def brightness(colour: Colour) -> float:
    """Return a colour's perceived brightness, from 0 for black to 1 for white."""
    red, green, blue = channels(colour)
    return (0.299 * red + 0.587 * green + 0.114 * blue) / 255


def mix(first: Colour, second: Colour, share: float) -> Colour:
    """Return the colour that lies `share` of the way from `first` to `second`."""
    pairs = zip(channels(first), channels(second), strict=True)
    return from_channels(*(start + (end - start) * share for start, end in pairs))


def from_256(index: int) -> Colour:
    if index >= FIRST_GREY:
        return (8 + 10 * (index - FIRST_GREY)) * 0x010101
    cube = index - FIRST_CUBE
    return from_channels(CUBE[cube // 36], CUBE[cube // 6 % 6], CUBE[cube % 6])


@cache
def to_256(colour: Colour) -> int:
    """Return the nearest palette index, never one of the first 16, which vary by terminal."""
    if colour >> 24:
        return (colour >> 24) - 1
    wanted = channels(colour)
    red, green, blue = (min(range(6), key=lambda at: abs(CUBE[at] - part)) for part in wanted)
    cube = FIRST_CUBE + 36 * red + 6 * green + blue
    grey = FIRST_GREY + max(0, min(23, round((sum(wanted) / 3 - 8) / 10)))

    def error(index: int) -> int:
        return sum((a - b) ** 2 for a, b in zip(wanted, channels(from_256(index)), strict=True))

    return min(cube, grey, key=error)


def to_16(colour: Colour) -> int:
    """Return the basic colour nearest in hue. By distance, every muted colour would turn grey."""
    hue, saturation, value = colorsys.rgb_to_hsv(*(part / 255 for part in channels(colour)))
    if saturation < 0.3:
        return 0 if value < 0.2 else 8 if value < 0.5 else 7 if value < 0.88 else 15
    red, yellow, green, cyan, blue, magenta = 1, 3, 2, 6, 4, 5
    if BROWN[0] <= hue * 360 <= BROWN[1]:
        hue = 1 / 6
    index = (red, yellow, green, cyan, blue, magenta)[round(hue * 6) % 6]
    return index + 8 if value > 0.8 else index
