"""What a Crystal password holds: the level, the difficulty and whether it is New Game+."""

from textquest.core.errors import BadPassword
from textquest.core.game import Setup
from textquest.core.password import Password
from textquest.games import LISTINGS
from textquest.games.crystal.level_loader import level_ids

VERSION = 1

# A password holds indexes into these lists, so new names go at the end and none is moved.
LEVELS = (
    *("1-1", "1-2", "1-3", "1-4", "2-1", "2-2", "2-3", "2-4", "3-1", "3-2", "3-3", "3-4"),
    *("4-1", "4-2", "4-3", "4-4", "5-1", "5-2", "5-3", "5-4"),
)
DIFFICULTIES = ("easy", "normal", "hard", "nightmare")
LEVEL_CODES, DIFFICULTY_CODES = 32, 8


def pack(setup: Setup) -> Password | None:
    """Return the password for a setup, or None if its level isn't built in."""
    if setup.level not in LEVELS:
        return None
    payload = 1 if setup.carry.get("plus") else 0
    payload = payload * DIFFICULTY_CODES + DIFFICULTIES.index(setup.difficulty)
    payload = payload * LEVEL_CODES + LEVELS.index(setup.level)
    return Password(LISTINGS["crystal"].number, VERSION, payload)


def unpack(password: Password) -> Setup:
    rest, level = divmod(password.payload, LEVEL_CODES)
    plus, difficulty = divmod(rest, DIFFICULTY_CODES)
    known = level < len(LEVELS) and difficulty < len(DIFFICULTIES) and plus <= 1
    if password.version != VERSION or not known:
        raise BadPassword("that password has a typo, or is from a later version of Textquest")
    if LEVELS[level] not in level_ids():
        raise BadPassword("that password is for a part of Crystal that this version doesn't have")
    carry = {"plus": 1} if plus else {}
    return Setup("crystal", LEVELS[level], 0, DIFFICULTIES[difficulty], carry)
