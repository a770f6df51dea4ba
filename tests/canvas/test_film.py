import json
import zlib

import pytest

from textquest.canvas.canvas import Canvas
from textquest.canvas.cell import style
from textquest.canvas.colour import parse
from textquest.canvas.film import HEIGHT, WIDTH, Camcorder, Film
from textquest.core import limits
from textquest.core.errors import BadFile

GOLD = style(0xFFD700, parse("#141a3c/17"), bold=True)


def packed(*frames):
    return zlib.compress("".join(json.dumps(frame) + "\n" for frame in frames).encode())


def test_frames_come_back_cell_for_cell_even_from_a_reused_canvas():
    camcorder, canvas, shown = Camcorder(), Canvas(WIDTH, HEIGHT), []
    for y, text in enumerate(["@", "勇者 👩\u200d💻", "", 'é"\\']):
        canvas.text(3, y, text, GOLD)
        camcorder.add(canvas)
        shown.append([row.copy() for row in canvas.rows])
        film = Film("f", camcorder.film())
        assert [film.frame(number).rows for number in range(len(film))] == shown


def test_filming_stops_while_the_film_can_still_be_read(monkeypatch):
    monkeypatch.setattr(limits, "REPLAY_TICKS", 3)
    camcorder = Camcorder()
    for _ in range(9):
        camcorder.add(Canvas(WIDTH, HEIGHT))
    assert len(Film("f", camcorder.film())) == 3


def test_a_film_may_unpack_to_the_limit_and_no_more(monkeypatch):
    monkeypatch.setattr(limits, "REPLAY_BYTES", 1_000_000)
    at_limit = b"[[], {}]\n".rjust(1_000_000)
    assert len(Film("f", zlib.compress(at_limit))) == 1
    with pytest.raises(BadFile, match="limit of 1 MB"):
        Film("f", zlib.compress(b" " + at_limit))


def test_controls_in_a_film_are_not_shown():
    cells = [["\x1b[2J", 0xFFFFFF, 0, False], ["\x9b", 0xFFFFFF, 0, False]]
    assert Film("f", packed([cells, {"0": "#$"}])).frame(0).lines()[0].rstrip() == "??"


@pytest.mark.parametrize(
    "film",
    [
        b"not zlib",
        packed([[], {}])[:-3],
        packed(),
        packed(7),
        packed([[], {"24": "#"}]),
        packed([[], {"0": 5}]),
        packed([[["a", "red", 0, False]], {}]),
        packed([[["a", 1 << 40, 0, False]], {}]),
    ],
)
def test_a_damaged_film_is_reported(film):
    with pytest.raises(BadFile, match="f: the recorded frames are damaged"):
        Film("f", film)
