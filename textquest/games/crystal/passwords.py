"""What a Crystal password holds: the level, the difficulty and whether it is New Game+."""

from textquest.core.errors import BadPassword
from textquest.core.game import Setup
from textquest.core.password import TYPO_OR_LATER, Password
from textquest.games import LISTINGS
from textquest.store.built_in_packs import built_in_levels

VERSION = 1
DIFFICULTIES = ("easy", "normal", "hard", "nightmare")  # A password holds a place in this list.
LEVEL_CODES, DIFFICULTY_CODES = 32, 8


def code_of(setup: Setup) -> int:
    """Return the number for a setup's difficulty, and whether it is New Game+."""
    return DIFFICULTY_CODES * bool(setup.carry.get("plus")) + DIFFICULTIES.index(setup.difficulty)


def with_code(setup: Setup, code: int) -> Setup:
    plus, difficulty = divmod(code, DIFFICULTY_CODES)
    if difficulty >= len(DIFFICULTIES) or plus > 1:
        raise BadPassword(TYPO_OR_LATER)
    return setup._replace(difficulty=DIFFICULTIES[difficulty], carry={"plus": 1} if plus else {})


def fields_of(setup: Setup) -> Password:
    """Return the password of a built-in level."""
    if (place := list(built_in_levels("crystal")).index(setup.level)) >= LEVEL_CODES:
        raise ValueError("a password has no room for so many levels")
    return Password(LISTINGS["crystal"].number, VERSION, code_of(setup) * LEVEL_CODES + place)


def setup_of(password: Password) -> Setup:
    code, place = divmod(password.payload, LEVEL_CODES)
    levels = list(built_in_levels("crystal"))
    if password.version != VERSION or place >= len(levels):
        raise BadPassword(TYPO_OR_LATER)
    return with_code(Setup("crystal", levels[place]), code)
