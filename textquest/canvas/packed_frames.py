"""Compressed screen frames, kept so that a replay can be watched after its rules or level change.

The format is one zlib stream of JSON lines, one line for each frame: `[new cells, {row: text}]`.
A cell is `[character, foreground, background, bold]`. A row's text has one character for each
cell, whose code is `FIRST_CODE` plus that cell's index among the cells met so far. Rows that did
not change are left out.
"""

import json
import zlib
from bisect import bisect
from collections.abc import Iterator
from operator import attrgetter
from typing import NamedTuple

from textquest.canvas.canvas import Canvas
from textquest.canvas.cell import EMPTY, STYLE_MASK, Cell, glyph, style, text_of, unpack_style
from textquest.canvas.text_width import characters
from textquest.core import limits
from textquest.core.errors import BadFile

WIDTH, HEIGHT = limits.SMALLEST_SCREEN
FIRST_CODE = ord("#")
MOST_CELLS = 50_000  # The codes of more cells would reach Unicode's surrogates.
LONGEST_LINE = 1_000_000
PIECE_BYTES = 1_000  # This much is unpacked at a time, as it can grow about a thousandfold.
CHUNK_FRAMES, CHUNK_BYTES = 256, 250_000  # A chunk is small enough to unpack between two ticks.

Frame = tuple[str, ...]  # The text of each row.


class FramePacker:
    """A compressor of `WIDTH` × `HEIGHT` frames. It ignores frames past a replay's limits."""

    def __init__(self) -> None:
        self._packer = zlib.compressobj()
        self._packed: list[bytes] = []
        self._size = 0
        self._count = 0
        self._codes: dict[Cell, str] = {}
        self._rows: list[list[Cell]] = [[]] * HEIGHT

    def add(self, canvas: Canvas) -> None:
        full = self._size > limits.REPLAY_BYTES - LONGEST_LINE or len(self._codes) > MOST_CELLS
        if full or self._count == limits.REPLAY_TICKS:
            return
        self._count += 1
        new_cells, rows = [], {}
        for y, row in enumerate(canvas.rows):
            if row != self._rows[y]:
                for cell in dict.fromkeys(row):
                    if cell not in self._codes:
                        self._codes[cell] = chr(FIRST_CODE + len(self._codes))
                        new_cells.append((text_of(cell), *unpack_style(cell)))
                rows[y] = "".join(map(self._codes.__getitem__, row))
                self._rows[y] = row.copy()
        line = json.dumps([new_cells, rows], ensure_ascii=False).encode() + b"\n"
        self._size += len(line)
        self._packed.append(self._packer.compress(line))

    def packed(self) -> bytes:
        return b"".join(self._packed) + self._packer.copy().flush()


class Chunk(NamedTuple):
    """A series of frames that can be unpacked without the others."""

    start: int  # The number of the chunk's first frame.
    before: Frame
    packed: bytes


class PackedFrames:
    """Access to packed frames by number. Only one chunk of frames is unpacked at a time."""

    def __init__(self, file: object, packed: bytes) -> None:
        self._cells: dict[str, Cell] = {}
        self._chunks: list[Chunk] = []
        self._length = 0
        self._unpacked: dict[int, Frame] = {}
        try:
            _check_size(file, packed)
            self._split_into_chunks(packed)
        except (zlib.error, ValueError, TypeError, LookupError, AttributeError, RecursionError):
            raise BadFile(file, "the recorded frames are damaged") from None

    def __len__(self) -> int:
        return self._length

    def frame(self, number: int) -> Canvas:
        if number not in self._unpacked:
            self._unpack(self._chunks[bisect(self._chunks, number, key=attrgetter("start")) - 1])
        canvas = Canvas(WIDTH, HEIGHT)
        for y, row in enumerate(self._unpacked[number]):
            x = 0
            for name in row:
                cell = self._cells.get(name, EMPTY)
                x = canvas.text(x, y, text_of(cell), cell & STYLE_MASK)
        return canvas

    def _split_into_chunks(self, packed: bytes) -> None:
        """Check every frame now, so that no damage shows up in playback, and group them."""
        frame: Frame = ("",) * HEIGHT
        for lines in _chunk_lines(_lines(packed)):
            self._chunks.append(Chunk(self._length, frame, zlib.compress(b"\n".join(lines), 1)))
            self._length += len(lines)
            for line in lines:
                cells, rows = json.loads(line)
                self._add_cells(cells)
                frame = _apply_rows(frame, rows)

    def _unpack(self, chunk: Chunk) -> None:
        self._unpacked, frame = {}, chunk.before
        for number, line in enumerate(zlib.decompress(chunk.packed).split(b"\n"), chunk.start):
            _, rows = json.loads(line)
            self._unpacked[number] = frame = _apply_rows(frame, rows)

    def _add_cells(self, cells: list[tuple[str, int, int, bool]]) -> None:
        for text, fg, bg, bold in cells:
            shown = characters(text)[0][0] if text else "\0"
            cell_style = style(_checked_colour(fg), _checked_colour(bg), bool(bold))
            self._cells[chr(FIRST_CODE + len(self._cells))] = cell_style | glyph(shown)


def _check_size(file: object, packed: bytes) -> None:
    size = lines = 0
    for piece in _pieces(packed):
        size, lines = size + len(piece), lines + piece.count(b"\n")
        if size > limits.REPLAY_BYTES:
            limit = limits.REPLAY_BYTES // 1_000_000
            raise BadFile(file, f"the frames unpack to more than the limit of {limit} MB")
    if not 0 < lines <= limits.REPLAY_TICKS + 1:
        raise ValueError("empty or too long")


def _pieces(packed: bytes) -> Iterator[bytes]:
    unpacker = zlib.decompressobj()
    for start in range(0, len(packed), PIECE_BYTES):
        yield unpacker.decompress(packed[start : start + PIECE_BYTES])
        if unpacker.eof:
            return
    raise ValueError("cut short")


def _lines(packed: bytes) -> Iterator[bytes]:
    rest = b""
    for piece in _pieces(packed):
        *lines, rest = (rest + piece).split(b"\n")
        if len(rest) > LONGEST_LINE:
            raise ValueError("no frame is this long")
        yield from lines
    if rest:
        yield rest


def _chunk_lines(lines: Iterator[bytes]) -> Iterator[list[bytes]]:
    chunk, size = [], 0
    for line in lines:
        chunk.append(line)
        size += len(line)
        if len(chunk) == CHUNK_FRAMES or size > CHUNK_BYTES:
            yield chunk
            chunk, size = [], 0
    if chunk:
        yield chunk


def _apply_rows(frame: Frame, rows: dict[str, str]) -> Frame:
    changed = list(frame)
    for y, text in rows.items():
        if not isinstance(text, str):
            raise TypeError("not a row")
        changed[int(y)] = text[:WIDTH]
    return tuple(changed)


def _checked_colour(number: int) -> int:
    if not isinstance(number, int) or not (number >> 24 == 0 or 16 < number >> 24 <= 256):
        raise ValueError("not a colour")
    return number
