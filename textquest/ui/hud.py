"""The meters and signs that games draw over and around their worlds."""

import re
from functools import lru_cache

from textquest.canvas.canvas import Canvas
from textquest.canvas.cell import style
from textquest.canvas.colour import BLACK, Colour, from_256
from textquest.canvas.text_width import pad, width, wrap
from textquest.core.geometry import clamp
from textquest.input.bindings import Keymap
from textquest.ui import styles

BANNER_ROW = 2
SIGN = style(BLACK, from_256(223))


def draw_meter(canvas: Canvas, x: int, full: int, size: int, glyphs: str, fg: Colour) -> int:
    """Draw a meter on the top row from a full and an empty glyph, and return the next column."""
    full = clamp(full, 0, size)
    x = canvas.text(x, 0, glyphs[0] * full, style(fg, styles.BAR_BACKGROUND))
    return canvas.text(x, 0, glyphs[1] * (size - full), styles.BAR_TEXT)


def fill_in_keys(text: str, keymap: Keymap, unicode: bool) -> str:
    """Return `text` with the player's own key in place of each `{action}`."""
    return _with_keys(text, keymap, keymap.on_pad(), unicode)


@lru_cache(maxsize=8)
def _with_keys(text: str, keymap: Keymap, on_pad: bool, unicode: bool) -> str:
    """Fill in the keys. Their hints depend on `on_pad`, so it is part of the cache's key."""

    def key_for(found: re.Match[str]) -> str:
        if found[1] not in keymap.keys:
            return found[0]
        hint = keymap.hint(found[1], unicode)
        return hint if hint[0] + hint[-1] == "()" else f"[{hint}]"

    return re.sub(r"\{(\w+)\}", key_for, text)


def sign_lines(text: str, room: int) -> list[str]:
    """Return a sign's text as lines, wrapped and padded to the same width."""
    lines = wrap(text, room)
    size = max(map(width, lines), default=0)
    return [f" {pad(line, size)} " for line in lines]
