"""The colours and glyphs of everything that looks the same in every region.

Creatures are on bright red, other dangers are red on a dark ground, and pickups are on blue. Each
has a background of its own, so that it stands out wherever a level puts it.
"""

from functools import cache
from typing import NamedTuple

from textquest.canvas.appearance import Appearance
from textquest.canvas.cell import style
from textquest.canvas.colour import Colour, from_256, parse, to_256
from textquest.canvas.contrast import (
    HARM_BACKING,
    HARM_HOT,
    MIN_CONTRAST,
    contrast_ratio,
    is_harm_colour,
)
from textquest.games.dungeon.rules import level
from textquest.games.dungeon.rules.tables import CONTAINER, CreatureKind, Tables
from textquest.games.dungeon.table_loader import load_tables

DARK = from_256(16)
WHITE = from_256(231)
HERO = from_256(229)
HEART = from_256(211)
VENOM = from_256(119)
FEAR = from_256(183)
WARD = from_256(213)
GOLD = from_256(220)
FIRE = from_256(214)
SPARK = from_256(159)
ALARM = from_256(226)
DUST = from_256(246)
DRAUGHT = from_256(153)
CREATURE_BACKGROUND, MARKED = from_256(160), from_256(124)
BODY_BACKGROUND = from_256(88)
PICKUP_BACKGROUND = parse("#1c2ca0/19")
EFFECTIVENESS_COLOURS = {
    "weak": from_256(226),
    "resists": from_256(110),
    "immune": FIRE,
    "miss": DUST,
    "braced": DUST,
    "": WHITE,
}
# Darts and their holes point the way that the darts fly.
DARTS = {(1, 0): "═▸", (-1, 0): "◂═", (0, -1): "║▴", (0, 1): "║▾"}
DART_HOLES = {(1, 0): "╠▸", (-1, 0): "◂╣", (0, -1): "╩╩", (0, 1): "╦╦"}
# The usual ASCII stand-ins for these glyphs would make one thing look like another.
ASCII_GLYPHS = {
    "▲▲": "AA",
    ":▲": ":A",
    **dict.fromkeys(DARTS.values(), "xx"),
    **dict.fromkeys(DART_HOLES.values(), "TT"),
    "☼☼": "XX",
    "☼ ": "X ",
    "••": '""',
    "◊◊": "00",
    "◆◆": "88",
    "◊ ": "0 ",
    **dict.fromkeys(("°◦", "◦°", "◦◦", "°°"), ";;"),
    "╳╱": "%/",
    "╲╳": "\\%",
    "╳╳": "%/",
    "▒▒": "%%",
    "¡¡": "ii",
    "◘ ": "o ",
    "♠♠": "&&",
}


class Sprite(NamedTuple):
    glyphs: str
    fg: Colour
    bg: Colour | None = None  # With no background, the ground shows through.


THINGS = {
    level.HEART: Sprite("♥ ", HEART, PICKUP_BACKGROUND),
    level.POTION: Sprite("(!", from_256(219), PICKUP_BACKGROUND),
    level.ARROWS: Sprite("»→", from_256(187), PICKUP_BACKGROUND),
    level.BOMBS: Sprite("●'", from_256(117), PICKUP_BACKGROUND),
    level.KEY: Sprite("○╥", GOLD, PICKUP_BACKGROUND),
    level.PIECE: Sprite("♡·", from_256(218), PICKUP_BACKGROUND),
    CONTAINER: Sprite("♥♥", HEART, PICKUP_BACKGROUND),
    level.KEG: Sprite("{}", HARM_HOT, HARM_BACKING),
    "golden candleholder": Sprite("Ψ$", GOLD, PICKUP_BACKGROUND),
    "gem": Sprite("♦$", from_256(87), PICKUP_BACKGROUND),
    "golden chalice": Sprite("U$", from_256(228), PICKUP_BACKGROUND),
}
SIGN = Sprite("? ", from_256(223), DARK)
BED = Sprite(",'", from_256(74), DARK)
STAIRS = Sprite("≡>", DARK, DRAUGHT)
EYES = Sprite("••", ALARM, HARM_BACKING)
SLEEPING, STIRRING = Sprite("zZ", DRAUGHT, DARK), Sprite("z?", ALARM, DARK)
PURSUIT = Sprite("!!", ALARM, HARM_BACKING)
GUARD = Sprite("▼", WARD, DARK)
ELITE = Sprite("★", GOLD, DARK)
UNKNOWN_FLASK = "!?"
TRAP_BACKGROUND = parse("#201418/234")


def glyphs_for(glyphs: str, appearance: Appearance) -> str:
    """Return the pair of glyphs that stands for `glyphs` in the appearance's character set."""
    return glyphs if appearance.unicode else ASCII_GLYPHS.get(glyphs, glyphs)


def sprite_of(thing: str, tables: Tables | None = None) -> Sprite:
    """Return the sprite of a pickup or item. Pass the level's `tables`, as a replay has its own."""
    if thing in THINGS:
        return THINGS[thing]
    tables = tables or load_tables()
    if flask := tables.consumables.get(thing):
        return flask_sprite(thing, flask.colour)
    item = tables.weapons.get(thing) or tables.relics[thing]
    return Sprite(item.glyph, WHITE, PICKUP_BACKGROUND)


def flask_sprite(name: str, colour: str = "#ffffff", known: bool = True) -> Sprite:
    """Return a flask's sprite, which has its last word's initial once the hero knows what it is."""
    initial = name.split()[-1][0]
    glyphs = "!" + initial.lower() if known and initial.isascii() else UNKNOWN_FLASK
    return Sprite(glyphs, _legible(parse(colour)), PICKUP_BACKGROUND)


@cache
def _legible(colour: Colour) -> Colour:
    """Return a flask's colour, or white if that would be faint or would look like harm."""
    shown = (from_256(to_256(each)) for each in (colour, PICKUP_BACKGROUND))
    is_legible = contrast_ratio(*shown) >= MIN_CONTRAST and not is_harm_colour(colour)
    return colour if is_legible else WHITE


def creature_sprite(kind: CreatureKind, appearance: Appearance) -> Sprite:
    return _creature_sprite(kind.glyph, kind.colour, appearance)


@cache
def _creature_sprite(glyphs: str, colour: str, appearance: Appearance) -> Sprite:
    # The high-contrast theme turns every dark background black, except `HARM_BACKING`.
    fg, bg = parse(colour), HARM_BACKING if appearance.stark else CREATURE_BACKGROUND
    is_legible = contrast_ratio(*appearance.shown_colours(style(fg, bg))) >= MIN_CONTRAST
    return Sprite(glyphs, fg if is_legible else WHITE, bg)


def body_sprite(glyphs: str, head: Sprite, appearance: Appearance) -> Sprite:
    """Return a part of a serpent's body, on a darker red so that heads and other creatures show."""
    return Sprite(glyphs, head.fg, head.bg if appearance.stark else BODY_BACKGROUND)


def creature_colour(kind: CreatureKind) -> Colour:
    return parse(kind.colour)
