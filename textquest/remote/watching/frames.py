"""Packing a player's picture to send to watchers, whose processes number cells differently."""

import json
import zlib
from array import array
from itertools import chain

from textquest.canvas.canvas import Canvas, Viewport
from textquest.canvas.cell import TAIL, glyph, style, text_of, unpack_style
from textquest.core.text import printable

MAX_FRAME_BYTES = 1_000_000


def pack_frame(canvas: Canvas) -> bytes:
    """Return a line of JSON that defines each distinct cell, and then each cell's index in it."""
    cells = [*chain.from_iterable(canvas.rows)]
    indexes = {cell: index for index, cell in enumerate(set(cells))}
    defined = [(text_of(cell), *unpack_style(cell)) for cell in indexes]
    head = json.dumps([canvas.width, canvas.height, canvas.viewport, [*canvas.wide_rows], defined])
    body = array("H", map(indexes.__getitem__, cells))
    return zlib.compress(head.encode() + b"\n" + body.tobytes(), level=1)


def unpack_frame(packed: bytes) -> Canvas:
    head, _, body = zlib.decompress(packed).partition(b"\n")
    width, height, viewport, wide_rows, defined = json.loads(head)
    known = [style(*look) | (glyph(printable(text)) if text else TAIL) for text, *look in defined]
    cells = [*map(known.__getitem__, array("H", body))]
    canvas = Canvas(width, height)
    canvas.rows = [cells[y * width : (y + 1) * width] for y in range(height)]
    canvas.viewport, canvas.wide_rows = viewport and Viewport(*viewport), set(wide_rows)
    return canvas
