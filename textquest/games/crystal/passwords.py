"""What a Crystal password holds: the level, the difficulty and whether it is New Game+."""

from textquest.core.errors import BadPassword
from textquest.core.game import Setup
from textquest.core.password import Password
from textquest.games import LISTINGS
from textquest.games.crystal.loader import level_ids
from textquest.games.crystal.rules.difficulty import DIFFICULTIES

VERSION = 1
LEVELS = tuple(f"{act}-{number}" for act in range(1, 6) for number in range(1, 5))
LEVEL_CODES = 32


def pack(setup: Setup) -> Password | None:
    """None for a level that isn't one of the game's own."""
    if setup.level not in LEVELS:
        return None
    payload = 1 if setup.carry.get("plus") else 0
    payload = payload * len(DIFFICULTIES) + list(DIFFICULTIES).index(setup.difficulty)
    payload = payload * LEVEL_CODES + LEVELS.index(setup.level)
    return Password(LISTINGS["crystal"].number, VERSION, payload)


def unpack(password: Password) -> Setup:
    rest, level = divmod(password.payload, LEVEL_CODES)
    plus, difficulty = divmod(rest, len(DIFFICULTIES))
    if password.version != VERSION or level >= len(LEVELS) or plus > 1:
        raise BadPassword("that password has a typo, or is from a later version of Textquest")
    if LEVELS[level] not in level_ids():
        raise BadPassword("that password is for a part of Crystal that this version doesn't have")
    carry = {"plus": 1} if plus else {}
    return Setup("crystal", LEVELS[level], 0, list(DIFFICULTIES)[difficulty], carry)
