"""Editing several lines of text."""

from hypothesis import given
from hypothesis import strategies as st

from textquest.canvas.canvas import Canvas
from textquest.input.events import Key, Mouse, Paste
from textquest.ui.text_area import TextArea


def shown(area, width=13, height=4):
    canvas = Canvas(width, height)
    area.draw(canvas, canvas.area)
    return [line.strip() for line in canvas.lines()]


def test_it_wraps_at_spaces_and_counts_wide_characters():
    area = TextArea("the quick brown\n漢字漢字漢字", 100)
    assert shown(area) == ["the quick", "brown", "漢字漢字漢", "字"]


def test_a_paste_keeps_its_lines_and_loses_its_controls_and_its_excess():
    area = TextArea("", 12)
    area.handle(Paste("one\r\ntwo\x1b\tthree"))
    assert area.text == "one\ntwo? thr"


def test_the_cursor_goes_by_the_lines_that_are_shown():
    area = TextArea("the quick brown fox", 100)
    shown(area)
    for event in (
        Key("home"),
        Key("up"),
        Key("a", "A"),
        Mouse("press", 7, 1, "left"),
        Key("b", "B"),
    ):
        area.handle(event)
    assert area.text == "Athe quick brown Bfox"


@given(st.text("ab \n漢", max_size=60))
def test_nothing_is_lost_at_the_ends_of_lines(text):
    assert "".join(shown(TextArea(text, 100), height=61)).replace(" ", "") == "".join(text.split())
