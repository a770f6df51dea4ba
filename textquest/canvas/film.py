"""Frames packed for keeping, so that a run can be watched after its rules or level change.

A film is one zlib stream of JSON lines, a line a frame: `[new cells, {row: text}]`. A row's text
has one character a cell, which counts from `FIRST` into the cells met so far. A cell is
`[character, ink, paper, bold]`. Rows that didn't change are left out.
"""

import json
import zlib

from textquest.canvas.canvas import Canvas
from textquest.canvas.cell import EMPTY, Cell, glyph, paint_of, style, text_of
from textquest.canvas.width import characters
from textquest.core import limits
from textquest.core.errors import BadFile

WIDTH, HEIGHT = limits.SMALLEST_SCREEN
FIRST = ord("#")
MOST_CELLS = 50_000  # Counting further would run into the surrogates.


class Camcorder:
    """Packs frames of `WIDTH` × `HEIGHT` as they come, until the film is as long as it may be."""

    def __init__(self) -> None:
        self._packer = zlib.compressobj()
        self._packed: list[bytes] = []
        self._size = 0
        self._count = 0
        self._names: dict[Cell, str] = {}
        self._rows: list[list[Cell]] = [[]] * HEIGHT

    def add(self, canvas: Canvas) -> None:
        full = self._size > limits.REPLAY_BYTES - 1_000_000 or len(self._names) > MOST_CELLS
        if full or self._count == limits.REPLAY_TICKS:
            return
        self._count += 1
        new_cells, rows = [], {}
        for y, row in enumerate(canvas.rows):
            if row != self._rows[y]:
                for cell in dict.fromkeys(row):
                    if cell not in self._names:
                        self._names[cell] = chr(FIRST + len(self._names))
                        new_cells.append((text_of(cell), *paint_of(cell)))
                rows[y] = "".join(map(self._names.__getitem__, row))
                self._rows[y] = row.copy()
        line = json.dumps([new_cells, rows], ensure_ascii=False).encode() + b"\n"
        self._size += len(line)
        self._packed.append(self._packer.compress(line))

    def film(self) -> bytes:
        return b"".join(self._packed) + self._packer.copy().flush()


class Film:
    """The frames of a packed film, by number."""

    def __init__(self, file: object, packed: bytes) -> None:
        self._cells: dict[str, Cell] = {}
        self._frames: list[tuple[str, ...]] = []
        try:
            unpacker = zlib.decompressobj()
            data = unpacker.decompress(packed, limits.REPLAY_BYTES)
            if unpacker.unconsumed_tail:
                limit = limits.REPLAY_BYTES // 1_000_000
                raise BadFile(file, f"the frames unpack to more than the limit of {limit} MB")
            lines = data.count(b"\n")
            if not unpacker.eof or not 0 < lines <= limits.REPLAY_TICKS + 1:
                raise ValueError("cut short, empty or too long")
            for line in data.splitlines():
                self._read_frame(*json.loads(line))
        except (zlib.error, ValueError, TypeError, LookupError, AttributeError, RecursionError):
            raise BadFile(file, "the recorded frames are damaged") from None

    def __len__(self) -> int:
        return len(self._frames)

    def frame(self, number: int) -> Canvas:
        canvas = Canvas(WIDTH, HEIGHT)
        for y, row in enumerate(self._frames[number]):
            x = 0
            for name in row:
                cell = self._cells.get(name, EMPTY)
                ink, paper, bold = paint_of(cell)
                x = canvas.text(x, y, text_of(cell), style(ink, paper, bold))
        return canvas

    def _read_frame(self, cells: list[tuple[str, int, int, bool]], rows: dict[str, str]) -> None:
        for text, ink, paper, bold in cells:
            shown = characters(text)[0][0] if text else "\0"
            look = style(_colour(ink), _colour(paper), bool(bold))
            self._cells[chr(FIRST + len(self._cells))] = look | glyph(shown)
        frame = list(self._frames[-1]) if self._frames else [""] * HEIGHT
        for y, text in rows.items():
            frame[int(y)] = "".join(text[:WIDTH])
        self._frames.append(tuple(frame))


def _colour(number: int) -> int:
    if not isinstance(number, int) or not (number >> 24 == 0 or 16 < number >> 24 <= 256):
        raise ValueError("not a colour")
    return number
