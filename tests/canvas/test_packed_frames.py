import json
import tracemalloc
import zlib

import pytest

from textquest.canvas.canvas import Canvas
from textquest.canvas.cell import style
from textquest.canvas.colour import parse
from textquest.canvas.packed_frames import (
    CHUNK_FRAMES,
    HEIGHT,
    LONGEST_LINE,
    WIDTH,
    FramePacker,
    PackedFrames,
)
from textquest.core import limits
from textquest.core.errors import BadFile

GOLD = style(0xFFD700, parse("#141a3c/17"), bold=True)


def packed(*frames):
    return zlib.compress("".join(json.dumps(frame) + "\n" for frame in frames).encode())


def test_frames_come_back_cell_for_cell_even_from_a_reused_canvas():
    packer, canvas, shown = FramePacker(), Canvas(WIDTH, HEIGHT), []
    for y, text in enumerate(["@", "勇者 👩\u200d💻", "", 'é"\\']):
        canvas.text(3, y, text, GOLD)
        packer.add(canvas)
        shown.append([row.copy() for row in canvas.rows])
        recording = PackedFrames("f", packer.packed())
        assert [recording.frame(number).rows for number in range(len(recording))] == shown


def test_a_long_recording_can_be_watched_in_any_order():
    packer, canvas, shown = FramePacker(), Canvas(WIDTH, HEIGHT), []
    for number in range(2 * CHUNK_FRAMES + 1):
        canvas.text(0, number % HEIGHT, str(number), style(number, 0))
        packer.add(canvas)
        shown.append([row.copy() for row in canvas.rows])
    recording = PackedFrames("f", packer.packed())
    assert len(recording) == len(shown)
    for number in (2 * CHUNK_FRAMES, 0, CHUNK_FRAMES, CHUNK_FRAMES - 1, CHUNK_FRAMES + 1):
        assert recording.frame(number).rows == shown[number]


def test_a_recording_is_never_held_unpacked():
    line = b"[[], {}]\n".rjust(10_000)
    recording = zlib.compress(line * 2_000, 1)
    tracemalloc.start()
    try:
        PackedFrames("f", recording).frame(1_999)
        assert tracemalloc.get_traced_memory()[1] < len(line) * 2_000 / 4
    finally:
        tracemalloc.stop()


def test_packing_stops_while_the_frames_can_still_be_read(monkeypatch):
    monkeypatch.setattr(limits, "REPLAY_TICKS", 3)
    packer = FramePacker()
    for _ in range(9):
        packer.add(Canvas(WIDTH, HEIGHT))
    assert len(PackedFrames("f", packer.packed())) == 3


def test_frames_may_unpack_to_the_limit_and_no_more(monkeypatch):
    monkeypatch.setattr(limits, "REPLAY_BYTES", 1_000_000)
    at_limit = b"[[], {}]\n".rjust(1_000_000)
    assert len(PackedFrames("f", zlib.compress(at_limit))) == 1
    with pytest.raises(BadFile, match="limit of 1 MB"):
        PackedFrames("f", zlib.compress(b" " + at_limit))


def test_controls_in_packed_frames_are_not_shown():
    cells = [["\x1b[2J", 0xFFFFFF, 0, False], ["\x9b", 0xFFFFFF, 0, False]]
    assert PackedFrames("f", packed([cells, {"0": "#$"}])).frame(0).lines()[0].rstrip() == "??"


@pytest.mark.parametrize(
    "recording",
    [
        b"not zlib",
        packed([[], {}])[:-3],
        packed(),
        packed(7),
        packed([[], {"0": "#" * 3 * LONGEST_LINE}]),
        packed([[], {"24": "#"}]),
        packed([[], {"0": 5}]),
        packed([[["a", "red", 0, False]], {}]),
        packed([[["a", 1 << 40, 0, False]], {}]),
    ],
    ids=lambda recording: f"{zlib.crc32(recording):08x}",
)
def test_damaged_frames_are_reported(recording):
    with pytest.raises(BadFile, match="f: the recorded frames are damaged"):
        PackedFrames("f", recording)
