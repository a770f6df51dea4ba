"""The colours of everything that isn't terrain."""

from textquest.canvas.colour import from_256

HERO = from_256(227)
HURT = from_256(203)
BLADE = from_256(231)
BULLET = from_256(214)
SHARD = from_256(219)
HEART = from_256(204)
CRYSTAL = tuple(map(from_256, (231, 231, 195, 123, 81, 75, 69)))  # These run light to dark.
PORTAL = from_256(177)
PORTAL_GLOW = from_256(55)
BRASS = from_256(220)
FIRE = from_256(208)
GHOST = from_256(109)
WOOD = from_256(180)
DARK_WOOD = from_256(94)
DUST = from_256(246)
SPRAY = from_256(153)
FLASH = from_256(231)
FADED = from_256(103)

MONSTERS = {
    "green": from_256(157),
    "blue": from_256(111),
    "red": from_256(210),
    "cyan": from_256(87),
    "white": from_256(231),
    "yellow": from_256(220),
}
# A monster is only one cell, so it has a background colour to make it stand out.
MONSTER_BACKGROUNDS = {
    "green": from_256(28),
    "blue": from_256(19),
    "red": from_256(88),
    "cyan": from_256(23),
    "white": from_256(240),
    "yellow": from_256(58),
}
