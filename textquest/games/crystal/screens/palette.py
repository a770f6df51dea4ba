"""The colours of everything that isn't terrain. Only what wounds the hero is red.

There are three reds. Monsters, spikes and shots are on the brightest, bosses and areas that wound
are on a darker one, and whatever doesn't wound yet is on the darkest. Pickups are on blue, and the
hero's weapons have his yellow.
"""

from textquest.canvas.colour import from_256
from textquest.canvas.contrast import HARM_BACKING, HARM_HOT

HERO = from_256(227)
HERO_BLINK = from_256(230)  # While he is immune he blinks brighter, never dimmer.
HURT = HARM_HOT
THREAT = from_256(160)
HARMFUL_AREA = BOSS = from_256(88)
WARNING = HARM_BACKING
AREA_INK = from_256(217)
ATTACK_NOTICE = from_256(208)  # No spell has this colour, so that each keeps its own.
WEAPON = HERO
PICKUP, DARK_PICKUP = from_256(21), from_256(18)
SHARD = from_256(87)
HEART = from_256(218)
CRYSTAL = tuple(map(from_256, (231, 231, 195, 159, 123, 117, 81)))  # These run light to dark.
PORTAL = from_256(183)
PORTAL_GLOW = from_256(54)
WARD = from_256(153)
FURY = from_256(220)  # A boss turns this colour after its first phase.
BRASS = from_256(214)
PLATFORM = from_256(153)
GHOST = from_256(109)
WOOD = from_256(137)
DARK_WOOD = from_256(94)
DUST = from_256(246)
SPRAY = from_256(153)
FLASH = from_256(231)

# Each is light enough to be read on THREAT.
MONSTERS = {
    "green": from_256(119),
    "blue": from_256(117),
    "red": from_256(217),
    "cyan": from_256(50),
    "white": from_256(231),
    "yellow": from_256(226),
}
