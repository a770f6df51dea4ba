"""The colours and glyphs of everything that looks the same in every region."""

from functools import cache
from typing import NamedTuple

from textquest.canvas.colour import Colour, from_256, parse
from textquest.games.dungeon.rules import level
from textquest.games.dungeon.rules.tables import CONTAINER, CreatureKind, Tables
from textquest.games.dungeon.table_loader import load_tables

DARK = from_256(16)
WHITE = from_256(231)
HERO = from_256(222)
HEART = from_256(204)
HURT = from_256(203)
VENOM = from_256(119)
FEAR = from_256(183)
WARD = from_256(213)
GOLD = from_256(220)
FIRE = from_256(208)
SPARK = from_256(159)
DUST = from_256(246)
DRAUGHT = from_256(153)
WOOD = from_256(94)
CREATURE_BACKGROUND = parse("#1c0c14/233")
THREAT, THREAT_NOW = parse("#6c1820/52"), parse("#b82028/124")
PALE_THREAT = from_256(219)
EFFECTIVENESS_COLOURS = {
    "weak": from_256(226),
    "resists": from_256(110),
    "immune": FIRE,
    "miss": DUST,
    "": WHITE,
}


class Sprite(NamedTuple):
    glyphs: str
    fg: Colour
    bg: Colour | None = None  # With no background, the ground shows through.


PRIZE_BACKGROUND = parse("#28306c/18")
THINGS = {
    level.HEART: Sprite("♥ ", HEART),
    level.POTION: Sprite("(!", from_256(213)),
    level.ARROWS: Sprite("»→", from_256(187)),
    level.BOMBS: Sprite("●'", from_256(117)),
    level.KEY: Sprite("○╥", GOLD, PRIZE_BACKGROUND),
    level.PIECE: Sprite("♡·", from_256(218), PRIZE_BACKGROUND),
    CONTAINER: Sprite("♥♥", HEART, PRIZE_BACKGROUND),
    level.KEG: Sprite("{}", from_256(16), from_256(137)),
    "golden candleholder": Sprite("Ψ$", GOLD),
    "gem": Sprite("♦$", from_256(87)),
    "golden chalice": Sprite("U$", from_256(228)),
}
SIGN = Sprite("? ", from_256(230), WOOD)
BED = Sprite(",'", from_256(67))


def sprite_of(thing: str, tables: Tables | None = None) -> Sprite:
    """Return the sprite of a pickup or item. Pass the level's `tables`, as a replay has its own."""
    if thing in THINGS:
        return THINGS[thing]
    tables = tables or load_tables()
    item = tables.weapons.get(thing) or tables.charms[thing]
    return Sprite(item.glyph, WHITE, PRIZE_BACKGROUND)


def creature_colour(kind: CreatureKind) -> Colour:
    return _parsed(kind.colour)


_parsed = cache(parse)
