"""Quest Creator's colours and highlights. Each highlight has a shape as well as a colour."""

from collections.abc import Mapping
from typing import NamedTuple

from textquest.canvas.appearance import Appearance
from textquest.canvas.cell import style
from textquest.canvas.colour import Colour, from_256, parse, parse_each
from textquest.canvas.contrast import HARM_BACKING, HARM_HOT
from textquest.canvas.sky_backdrop import Sky
from textquest.core.geometry import Point
from textquest.ui import styles

BLACK = from_256(16)
WHITE = from_256(231)
HEALTH = from_256(114)
WOUND = HARM_HOT
MANA = from_256(75)
# Either a piece's letters or its backing is three times as bright as any ground or highlight.
CHOSEN = from_256(159)
READY = from_256(51)
OTHERS = from_256(111)  # In a shared party, this hero is ready, and is another player's.
SPENT = from_256(115)
SPENT_COLOUR_BLIND = from_256(116)  # That theme would turn the green to blue.
WAITING = from_256(124)
HUNTING = from_256(196)
BOSS = from_256(226)
HEALING_TARGET = from_256(85)
ENDANGERED = from_256(227)  # This hero is in the area of the party's own harmful spell.
GOAL = from_256(155)
# A wound never changes a piece's backing, which tells its side.
WOUNDED_INK = from_256(21)  # A wounded hero's letters are blue, since red is the enemy's.
# A piece takes the second shade of its backing where it would run into the piece on its right.
SECOND_SHADES = {
    OTHERS: from_256(147),
    READY: from_256(44),
    SPENT: from_256(79),
    SPENT_COLOUR_BLIND: from_256(152),
    WAITING: from_256(160),
    HUNTING: from_256(160),
    HEALING_TARGET: from_256(49),
    ENDANGERED: from_256(229),
    from_256(210): from_256(217),
}
DANGER_ON_MAP, RISKY_ON_MAP = HARM_BACKING, from_256(89)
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
CURSOR = style(BLACK, WHITE, bold=True)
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


def light_reds(appearance: Appearance) -> tuple[Colour, ...]:
    """Return the reds for warnings and targets, from the strongest to the palest."""
    if appearance.theme == "colour-blind":  # This theme would turn the middle red to amber.
        return HARM_HOT, from_256(217)
    return HARM_HOT, from_256(210), from_256(217)


class Highlight(NamedTuple):
    """A tint and glyphs that mark a tile of the ground."""

    tints: tuple[Colour, ...]  # A place takes the first that its scenery doesn't use.
    fg: Colour
    glyphs: str  # These are drawn over the tint. With none, the ground's own are kept.
    stark: str  # These replace the glyphs in themes that have no tints.
    warning: bool = False  # The tile's second column then holds a red mark.


REACH_TINTS = parse("#485098/60"), parse("#00548c/24")
ROAD_TINTS = dict(zip(REACH_TINTS, parse_each("#5454b8/61 #0868b0/25"), strict=True))
REACH = Highlight(REACH_TINTS, from_256(153), "· ", "░░")
PATH = Highlight(REACH_TINTS, WHITE, "• ", "• ")
RANGE = Highlight(REACH_TINTS, from_256(222), "× ", "× ")
BLAST = Highlight((parse("#702898/55"),), from_256(228), "XX", "XX")
HEALING_AREA = Highlight((parse("#005c50/23"), parse("#006020/22")), from_256(157), "++", "++")
DESTINATION = Highlight((parse("#006020/22"), parse("#005c50/23")), GOAL, "◊◊", "◊◊")
ARRIVAL = Highlight((HARM_BACKING,), from_256(217), "??", "??")
NO_HIGHLIGHT = Highlight((), WHITE, "", "")
WARNING, FAR_WARNING = "!", "·"  # The second is for tiles that the hero can't reach.


class Piece(NamedTuple):
    """A unit or object that is drawn in place of a tile."""

    glyphs: str
    fg: Colour
    bg: Colour
    health: float | None = None  # This is the fraction of a unit's HP that is left.
    is_target: bool = False
    is_hero: bool = False
    has_acted: bool = False
    badge: str = ""  # This marks a condition, in place of the second letter.

    @property
    def is_wounded(self) -> bool:
        return self.health is not None and self.health < 1

    @property
    def is_badly_wounded(self) -> bool:
        return self.health is not None and 3 * self.health < 1


# A board draws these two over its terrain.
Marks = Mapping[Point, Highlight]
Pieces = Mapping[Point, Piece]

PORTAL_PIECE = Piece("◄►", from_256(54), from_256(183))
DESTINATION_SAMPLE = Piece(DESTINATION.glyphs, DESTINATION.fg, DESTINATION.tints[0])
ARRIVAL_SAMPLE = Piece(ARRIVAL.glyphs, ARRIVAL.fg, ARRIVAL.tints[0])
BOX_PIECE = Piece("$$", BLACK, from_256(220))
LOCKED_BOX_PIECE = BOX_PIECE._replace(glyphs="$x")
