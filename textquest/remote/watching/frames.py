"""Packing a player's picture to send to watchers, whose processes number cells differently."""

import json
import zlib
from array import array
from functools import lru_cache
from itertools import chain
from typing import Literal, NamedTuple

from textquest.canvas.canvas import Canvas, Viewport
from textquest.canvas.cell import TAIL, Cell, glyph, style, text_of, unpack_style
from textquest.canvas.colour import WHITE, Colour
from textquest.canvas.text_width import characters
from textquest.core.limits import LARGEST_SCREEN
from textquest.remote.protocol import BadMessage, checked

MAX_FRAME_BYTES, MAX_UNPACKED_BYTES = 1_000_000, 4_000_000
LAST_COLOUR = 256 << 24 | WHITE  # It names the last of the 256 colours.
PlayerState = Literal["playing", "in a menu", "lost", "won"]  # It is sent with each frame.


class Layout(NamedTuple):
    width: int
    height: int
    viewport: Viewport | None
    wide_rows: set[int]


def pack_frame(canvas: Canvas) -> bytes:
    """Return a line of JSON that defines each distinct cell, and then each cell's index in it."""
    cells = [*chain.from_iterable(canvas.rows)]
    indexes = {cell: index for index, cell in enumerate(set(cells))}
    defined = [(text_of(cell), *unpack_style(cell)) for cell in indexes]
    head = json.dumps([canvas.width, canvas.height, canvas.viewport, [*canvas.wide_rows], defined])
    body = array("H", map(indexes.__getitem__, cells))
    return zlib.compress(head.encode() + b"\n" + body.tobytes(), level=1)


def unpack_frame(packed: bytes) -> Canvas:
    """Return a frame's picture, or raise `BadMessage`. The server passes frames on unread."""
    try:
        data = zlib.decompressobj().decompress(packed, MAX_UNPACKED_BYTES)
        head, _, body = data.partition(b"\n")
        *layout, defined = json.loads(head)
        known = [_cell(*each) for each in defined]
        cells = [*map(known.__getitem__, array("H", body))]
    except (zlib.error, ValueError, TypeError, IndexError, RecursionError) as error:
        raise BadMessage(f"expected a frame: {error}") from None
    width, height, viewport, wide_rows = checked(layout, Layout)
    fits = 0 < width <= LARGEST_SCREEN[0] and 0 < height <= LARGEST_SCREEN[1]
    if not fits or len(cells) != width * height:
        raise BadMessage("expected a frame that fills a screen")
    canvas = Canvas(width, height)
    canvas.rows = [cells[y * width : (y + 1) * width] for y in range(height)]
    canvas.viewport, canvas.wide_rows = viewport, wide_rows
    return canvas


@lru_cache(maxsize=4096, typed=True)
def _cell(*definition: object) -> Cell:
    text, fg, bg, bold = checked(definition, tuple[str, Colour, Colour, bool])
    if not (0 <= fg <= LAST_COLOUR and 0 <= bg <= LAST_COLOUR):
        raise BadMessage("expected two colours")
    first = characters(text)[:1]
    return style(fg, bg, bold) | (glyph(first[0][0]) if first else TAIL)
