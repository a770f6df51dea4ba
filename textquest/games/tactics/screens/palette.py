"""Quest Creator's colours and highlights. Each highlight has a shape as well as a colour."""

from typing import NamedTuple

from textquest.canvas.cell import style
from textquest.canvas.colour import Colour, from_256, parse, parse_each
from textquest.canvas.sky_backdrop import Sky
from textquest.ui import styles

BLACK = from_256(16)
WHITE = from_256(231)
HEALTH = from_256(114)
WOUND = from_256(203)
MANA = from_256(75)
READY = from_256(159)
SPENT = parse("#2a3c78/18")
SPENT_IN_STARK = from_256(250)
FOE = parse("#5c1420/52")
FOE_IN_STARK = from_256(213)  # With no background, a green slime would be lost among trees.
BOSS = parse("#6a1470/90")
TARGET = from_256(209)
PORTAL = from_256(93)
CHEST = parse("#6a4014/94")
ELEMENTS = {
    "fire": (from_256(208), "^^"),
    "ice": (from_256(159), "**"),
    "storm": (from_256(227), "╱╲"),
    "earth": (from_256(179), "▒▓"),
    "water": (from_256(75), "≈≈"),
    "venom": (from_256(112), "°o"),
    "dark": (from_256(135), "░▒"),
    "life": (from_256(157), "++"),
}

GOOD = style(HEALTH, styles.PANEL_BACKGROUND)
BAD = style(from_256(210), styles.PANEL_BACKGROUND)

DAWN = Sky(
    bands=parse_each(
        "#101c3c/17 #122142/17 #142647/17 #172b4c/17 #193052/17 #1b3558/17 "
        "#1e3a5d/17 #203f62/17 #224468/17 #30546f/18 #3e6475/24 #4c747c/30 "
        "#7a887c/66 #a89c7c/108 #c8aa72/180 #e8b868/222"
    ),
    hills=parse_each("#2c4c48/23 #1c3830/22 #0a1812/16"),
    stars=parse("#a8b8d8/146"),
    ruggedness=2,
)


class Highlight(NamedTuple):
    """A tint and glyphs that mark a tile of the ground."""

    tint: Colour  # The tint is mixed into the tile's background.
    fg: Colour
    glyphs: str  # These are drawn over the tint.
    stark: str  # These replace the glyphs in themes that have no tints.


REACH = Highlight(parse("#6cb4e8/67"), from_256(195), "· ", "░░")
RANGE = Highlight(parse("#e8a030/94"), from_256(222), "× ", "× ")
BLAST = Highlight(parse("#ff6a20/166"), from_256(228), "XX", "XX")
HEALING_AREA = Highlight(parse("#60f0a0/35"), from_256(157), "++", "++")
DANGER = Highlight(parse("#e01828/88"), from_256(210), "! ", "! ")
RISKY_REACH = Highlight(parse("#e060c0/133"), from_256(225), "·!", "░!")
PATH = Highlight(parse("#c8e8ff/110"), WHITE, "• ", "• ")


class Piece(NamedTuple):
    """A unit or object that is drawn in place of a tile."""

    glyphs: str
    fg: Colour
    bg: Colour
    health: float | None = None  # Double-size tiles show this fraction as a bar.


PORTAL_PIECE = Piece("◄►", from_256(225), PORTAL)
BOX_PIECE = Piece("$$", styles.GOLD, CHEST)
