"""The pictures of heroes, enemies and tokens, and their loader."""

import pytest

from textquest.canvas.appearance import Appearance
from textquest.canvas.ascii_fallback import to_ascii
from textquest.canvas.canvas import Canvas
from textquest.canvas.cell import EMPTY, unpack_style
from textquest.canvas.colour import brightness, parse
from textquest.core.errors import BadFile
from textquest.games.tactics import table_loader
from textquest.games.tactics.pictures import draw_portrait, parse_pictures, picture, pictures

TOKENS = (
    "amulet book chalice crown egg gem herb key lantern letter locket map orb ring sword teapot "
    "cog bell prisoner cat goat"
)
RED, DARK_RED, BLUE = map(parse, ("#ff0000", "#800000", "#4080ff"))
SAMPLE = """\
[ramps]
red = ["#ff0000", "#800000"]
blue = ["#4080ff", "#000080"]

[letters]
c = "red"
t = "red"

[parts]
band = '''
cC.c........
c...........
'''

[[pictures]]
id = "flag"
kind = "token"
glyph = "|>"
ink = "#ffffff"
parts = ["band"]
dyes = { t = "blue" }
rows = '''
...t........
t...........
'''
"""


def drawn(subject, appearance):
    canvas = Canvas(14, 8)
    draw_portrait(canvas, 1, 1, subject, appearance)
    return canvas


def test_every_preset_and_token_has_its_picture():
    heroes, enemies = table_loader.heroes(), table_loader.enemies()
    for kind, ids in (("hero", heroes), ("enemy", enemies), ("token", TOKENS.split())):
        assert {pictures()[id].kind for id in ids} == {kind}
    for id, hero in heroes.items():
        assert pictures()[id].gender == hero.gender


def test_an_unknown_picture_is_a_plain_figure():
    assert picture("no-such-thing") == pictures()["stranger"]
    assert picture("slime").id == "slime"


def test_no_two_portraits_are_the_same():
    assert len({each.portrait for each in pictures().values()}) == len(pictures())


def test_fighters_differ_on_the_map_even_in_ascii():
    fighters = [each for each in pictures().values() if each.kind != "token"]
    assert len({tuple(map(to_ascii, each.glyph)) for each in fighters}) == len(fighters)


def test_every_ink_reads_on_dark_paper():
    assert [each.id for each in pictures().values() if brightness(each.fg) < 0.65] == []


@pytest.mark.parametrize(
    "appearance",
    [Appearance(), Appearance(colours=16), Appearance("monochrome"), Appearance(unicode=False)],
    ids=str,
)
def test_a_portrait_fills_its_cells_and_shows_a_figure(appearance):
    box = {(x, y) for x in range(1, 13) for y in range(1, 7)}
    for each in pictures().values():
        rows = drawn(each, appearance).rows
        assert {(x, y) for y in range(8) for x in range(14) if rows[y][x] != EMPTY} == box
        seen = {(appearance.text(rows[y][x]), appearance.attributes(rows[y][x])) for x, y in box}
        assert len(seen) >= 4, each.id


def test_parts_are_layered_and_dyed():
    top, bottom, *rest = parse_pictures([("mine.toml", SAMPLE)])["flag"].portrait
    assert top[:4] == (RED, DARK_RED, None, BLUE)
    assert bottom[0] == BLUE
    assert rest == [(None,) * 12] * 10


def test_a_cell_holds_two_pixels_in_colour_and_their_shape_without():
    flag = parse_pictures([("mine.toml", SAMPLE)])["flag"]
    painted = drawn(flag, Appearance())
    assert painted.lines()[1][1] == "▄"
    assert unpack_style(painted.rows[1][1])[:2] == (BLUE, RED)
    assert drawn(flag, Appearance("monochrome")).lines()[1][1:5] == "▒  ▀"


@pytest.mark.parametrize(
    ("good", "bad", "problem"),
    [
        ('"#ff0000", "#800000"', '"#ff0000"', "expected a colour and its shade"),
        ('c = "red"', 'c = "rad"', "did you mean 'red'"),
        ("t...........", "z...........", "column 1: unknown map character 'z'"),
        ("band = '''\ncC", "band = '''\nccC", "13 × 2; expected 12 wide"),
        ('["band"]', '["bend"]', "did you mean 'band'"),
        ('t = "blue"', 'q = "blue"', "unknown key 'q'"),
        ('"|>"', '"|"', "expected two narrow characters"),
        ('"#ffffff"', '"white"', "not a colour"),
    ],
)
def test_a_mistake_is_reported_with_its_line(good, bad, problem):
    line = SAMPLE.count("\n", 0, SAMPLE.index(good)) + 1
    with pytest.raises(BadFile, match=f"^mine.toml:{line}: .*{problem}"):
        parse_pictures([("mine.toml", SAMPLE.replace(good, bad))])


def test_a_picture_may_not_be_given_twice():
    again = SAMPLE[SAMPLE.index("[[pictures]]") :]
    with pytest.raises(BadFile, match=r"^other\.toml:2: there is already a picture called 'flag'"):
        parse_pictures([("mine.toml", SAMPLE), ("other.toml", again)])
