import ast
from itertools import product

import pytest

from tests.support.commands import ROOT
from textquest.canvas.appearance import THEMES, TRUE_COLOUR, Appearance, TerminalStyle
from textquest.canvas.ascii_fallback import ASCII, to_ascii
from textquest.canvas.canvas import Canvas
from textquest.canvas.cell import style
from textquest.canvas.colour import brightness, channels, from_256, parse, to_16, to_256
from textquest.ui import styles

APPEARANCES = [
    Appearance(theme, depth) for theme in THEMES for depth in (TRUE_COLOUR, 256, 16, 8, 0)
]
SWATCHES = [r << 16 | g << 8 | b for r, g, b in product((0, 80, 160, 255), repeat=3)]
LEGIBLE = [
    style(fg, bg)
    for fg, bg in product(SWATCHES, repeat=2)
    if abs(brightness(fg) - brightness(bg)) > 0.25
]
MENUS = [
    getattr(styles, name) for name in ("TITLE", "TEXT", "MUTED", "ALARM", "SELECTED", "BAR_KEY")
]
# These name characters that are typed or measured, and never drawn.
NOT_DRAWN = (
    "textquest/input/",
    "textquest/canvas/text_width.py",
    "textquest/core/",
    "textquest/remote/accounts/names.py",
)


@pytest.mark.parametrize(
    "appearance", APPEARANCES, ids=lambda appearance: f"{appearance.theme}-{appearance.colours}"
)
def test_the_foreground_stays_distinct_from_the_background(appearance):
    for cell in LEGIBLE + MENUS:
        fg, bg, _, _ = appearance.attributes(cell)
        if appearance.colours == 0:
            assert (fg, bg) == (None, None)
        else:
            assert fg != bg
            assert appearance.colours == TRUE_COLOUR or max(fg, bg) < appearance.colours


@pytest.mark.parametrize(
    "appearance", APPEARANCES, ids=lambda appearance: f"{appearance.theme}-{appearance.colours}"
)
def test_the_chosen_item_of_a_menu_stands_out_by_more_than_its_foreground(appearance):
    chosen, other = appearance.attributes(styles.SELECTED), appearance.attributes(styles.TEXT)
    assert (chosen.bg, chosen.reverse) != (other.bg, other.reverse)


def test_colour_steps_down():
    cell = style(0xFF1010, 0x000010, bold=True)
    assert [
        Appearance(colours=depth).attributes(cell) for depth in (TRUE_COLOUR, 256, 16, 8, 0)
    ] == [
        TerminalStyle((255, 16, 16), (0, 0, 16), True),
        TerminalStyle(196, 232, True),
        TerminalStyle(9, 0, True),
        TerminalStyle(1, 0, True),
        TerminalStyle(None, None, True),
    ]


def test_monochrome_has_only_greys():
    for cell in LEGIBLE:
        fg, bg, _ = Appearance("monochrome").themed(cell)
        assert len(set(channels(fg))) == len(set(channels(bg))) == 1


def test_colour_blind_parts_red_from_green_by_blue():
    red, green = (Appearance("colour-blind").themed(style(fg, 0)).fg for fg in (0xFF0000, 0x00FF00))
    assert (channels(red)[2], channels(green)[2]) == (0, 255)


def test_palettes():
    assert [to_256(from_256(index)) for index in range(16, 256)] == list(range(16, 256))
    assert [to_16(colour) for colour in (0, 0x406040, 0xFFFF00, 0xFFFFFF)] == [0, 2, 11, 15]
    assert (channels(parse("#141A3c/17")), to_256(parse("#141a3c/17"))) == ((20, 26, 60), 17)


@pytest.mark.parametrize("text", ["red", "#fff", "#000000/15", "#000000/256"])
def test_a_bad_colour_says_what_was_expected(text):
    with pytest.raises(ValueError, match="expected #rrggbb"):
        parse(text)


def test_in_ascii_text_keeps_its_columns():
    canvas = Canvas(12, 1)
    canvas.text(0, 0, "│Zoë 勇→Søn│", style(0xFFFFFF, 0))
    assert "".join(map(Appearance(unicode=False).text, canvas.rows[0])) == "|Zoe ? >Son|"


def strings_in(path):
    """All of a content file but its comments, or a module's strings but its docstrings."""
    text = path.read_text(encoding="utf-8")
    if path.suffix != ".py":
        return [line for line in text.split("\n") if not line.startswith("# ")]
    nodes = list(ast.walk(ast.parse(text)))
    docstrings = {node.value for node in nodes if isinstance(node, ast.Expr)}
    constants = (node for node in nodes if isinstance(node, ast.Constant))
    return [c.value for c in constants if isinstance(c.value, str) and c not in docstrings]


def test_everything_that_we_draw_has_an_ascii_stand_in():
    paths = [*ROOT.glob("textquest/**/*.py"), *ROOT.glob("levels/**/*.toml")]
    drawn = {
        character: name
        for path in [*paths, *ROOT.glob("levels/**/*.csv")]
        if not (name := path.relative_to(ROOT).as_posix()).startswith(NOT_DRAWN)
        for character in "".join(strings_in(path))
        if not character.isascii() and character.isprintable()
    }
    assert {"█", "☻"} <= drawn.keys()
    lacking = {c: name for c, name in drawn.items() if c not in ASCII and to_ascii(c) in "? "}
    assert not lacking, "these need a stand-in in canvas/ascii_fallback.py"


def test_stand_ins_keep_the_shape():
    assert "".join(map(to_ascii, "╭─╮│←→↑↓█░◢◣é")) == "+-+|<>^v#./\\e"


def test_where_ambiguous_characters_are_wide_none_is_sent_and_wide_text_stays():
    canvas = Canvas(40, 1)
    canvas.text(0, 0, "╭─♥☻▲ é ß Щ 水晶 한 ｱ 🙂", style(0xFFFFFF, 0))
    appearance = Appearance(unicode=False, keeps_text=True)
    assert "".join(map(appearance.text, canvas.rows[0])).rstrip() == "+-O@^ e s ? 水晶 한 ｱ 🙂"
