import pytest
from hypothesis import given
from hypothesis import strategies as st
from wcwidth import wcswidth, wcwidth

from textquest.canvas.canvas import Canvas
from textquest.canvas.cell import UnpackedStyle, blank, style, unpack_style
from textquest.canvas.text_width import NARROW, clip, pad, width, wrap
from textquest.core.geometry import Rect

PLAIN = style(0xFFFFFF, 0x000000)
CODER = "👩\u200d💻"
texts = st.lists(st.sampled_from([*"ab 勇é\x1b\x9b\t\0", "e\u0301", CODER])).map("".join)


def drawn(*writings, size=(6, 1)):
    canvas = Canvas(*size)
    for x, text in writings:
        canvas.text(x, 0, text, PLAIN)
    return canvas.lines()[0]


def test_whatever_is_past_an_edge_is_cut_off():
    canvas = Canvas(4, 2)
    canvas.fill(Rect(3, -5, 9, 9), PLAIN | ord("#"))
    canvas.text(-2, 0, "abcd", PLAIN)
    canvas.text(2, 1, "wxyz", PLAIN)
    for x, y in ((-1, 0), (4, 0), (0, -1), (0, 2)):
        canvas.text(x, y, "!", PLAIN)
        canvas.stamp(x, y, "!", 0xFFFFFF)
    assert canvas.lines() == ["cd #", "  wx"]


def test_text_returns_the_column_after_it():
    assert Canvas(9, 1).text(1, 0, f"e\u0301勇{CODER}", PLAIN) == 6


@pytest.mark.parametrize(
    ("writings", "line"),
    [
        ([(0, "勇者ab")], "勇者ab"),
        ([(-1, "勇者")], " 者   "),
        ([(3, "勇者")], "   勇 "),
        ([(0, "勇者"), (1, "x")], " x者  "),
        ([(0, "勇者"), (2, "x")], "勇x   "),
        ([(0, "勇者"), (1, "剣")], " 剣   "),
    ],
)
def test_half_a_wide_character_is_never_left(writings, line):
    assert drawn(*writings) == line


@given(st.lists(st.tuples(st.integers(-4, 10), texts), max_size=5))
def test_a_row_keeps_its_width_and_holds_no_controls(writings):
    line = drawn(*writings, size=(9, 1))
    assert wcswidth(line) == 9
    assert line.replace("\u200d", "").isprintable()


def test_a_stamp_keeps_the_background():
    canvas = Canvas(1, 1, blank(0x102030))
    canvas.stamp(0, 0, "@", 0xFFFF00, bold=True)
    assert (canvas.lines(), unpack_style(canvas.rows[0][0])) == (
        ["@"],
        UnpackedStyle(0xFFFF00, 0x102030, True),
    )


@pytest.mark.parametrize("character", ["\x1b", "\0", "勇", "\u0301"])
def test_a_stamp_is_always_one_harmless_column(character):
    canvas = Canvas(2, 1)
    canvas.stamp(0, 0, character, 0xFFFFFF)
    assert canvas.lines() == ["? "]


def test_centring_counts_columns():
    canvas = Canvas(8, 1)
    canvas.centre(canvas.area, 0, "勇者", PLAIN)
    assert canvas.lines() == ["  勇者  "]


def test_what_is_taken_to_be_narrow_is():
    narrow = filter(NARROW.fullmatch, map(chr, range(0x3000)))
    assert set(map(wcwidth, narrow)) == {1}


@pytest.mark.parametrize(
    ("text", "room", "clipped"),
    [
        ("abcd", 4, "abcd"),
        ("abcde", 4, "abc…"),
        ("勇者よ", 4, "勇…"),
        ("勇者", 2, "…"),
        ("ab", 0, ""),
    ],
)
def test_clip(text, room, clipped):
    assert clip(text, room) == clipped


def test_pad_counts_columns():
    assert pad("勇", 4) == "勇  "


def test_wrap_breaks_at_spaces_and_keeps_paragraphs():
    assert wrap("one two three\n\nabcdefghi j", 7) == ["one two", "three", "", "abcdefg", "hi j"]
    assert wrap("勇者よ行け", 5) == ["勇者", "よ行", "け"]


@given(st.text("ab 勇é\n"), st.integers(2, 12))
def test_wrap_fits_and_loses_nothing(text, room):
    lines = wrap(text, room)
    assert max(map(width, lines)) <= room
    assert "".join(lines).replace(" ", "") == "".join(text.split())
