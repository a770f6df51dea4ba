"""Passwords: a game, a format version and a number, as two to six groups of four characters.

The fields are scrambled so that neighbouring levels look unrelated, and a 15-bit CRC is added.
That CRC catches every error confined to 15 neighbouring bits, and so every wrong character (5
bits) and every swap of neighbours (10). One random string in 32,768 gets past it.
"""

import itertools
import math
import re
import unicodedata
from functools import cache
from typing import NamedTuple

from textquest.core.errors import BadPassword

ALPHABET = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"
AS_BASE_32 = str.maketrans(ALPHABET, "0123456789ABCDEFGHIJKLMNOPQRSTUV")
LOOK_ALIKES = str.maketrans("OIL", "011")
# These Cyrillic and Greek capitals look like Latin letters or digits.
OTHER_SCRIPTS = str.maketrans(
    "АВСԀЕНҺІӀЈКМОРԚЅТѴԜХУҮЗ" + "ΑΒΕΖΗΙͿΚΜΝΟΡΤΥΧ",
    "ABCDEHHIIJKMOPQSTVWXYY3" + "ABEZHIJKMNOPTYX",
)
# Each character may be a misreading of these, which are offered as corrections but never accepted.
MISREADINGS = {"0": "DQ", "D": "0", "Q": "0", "U": "V"}
MISREADINGS |= dict(zip("2Z5S6G8B", "Z2S5G6B8", strict=True))
LENGTHS = (8, 12, 16, 20, 24)
MAX_READINGS = 3**12  # No correction is looked for among more readings than this.
GROUP = 4

# This matches up to the end of `Password:`, `Next password`, `your password is` or `"password":`.
LABEL = re.compile(r".*\bPASSWORD\b(?:\s+IS\b)?", re.DOTALL)
# This matches a printed password that is followed by words other than its own last group.
BEFORE_WORDS = re.compile(r"\w{4}-\w{4}(?:-\w{4}){0,4}(?=\s(?!\s*\w{4}\W*$))")
OPENING_MARKS = re.compile(r"[\W_]*")
MARK = r"(?:[^\w\s\x00-\x1f-]|_)"  # A quote, a full stop, or the border of a panel.
CLOSING_MARKS = re.compile(rf"(?<!{MARK}){MARK}+(?:\s|$)")

CHARACTER_BITS = 5
GAME_BITS = 3
VERSION_BITS = 3
CHECK_BITS = 15
CRC_POLYNOMIAL = 0xC599
MULTIPLIER = 0x9E3779B97F4A7C15  # It is odd, so that multiplying by it can be undone.
TYPO_OR_LATER = "that password has a typo, or is from a later version of Textquest"


class Password(NamedTuple):
    game: int  # The game's number in the list of games.
    version: int
    payload: int  # The game's own fields: 19 bits in eight characters, and 20 more a group.


def encode(password: Password) -> str:
    if min(password) < 0 or password.game >> GAME_BITS or password.version >> VERSION_BITS:
        raise ValueError(f"{password} has a field out of range")
    fields = (password.payload << VERSION_BITS | password.version) << GAME_BITS | password.game
    length = next((n for n in LENGTHS if fields.bit_length() <= _data_bits(n)), None)
    if length is None:
        raise ValueError(f"{password} does not fit in {LENGTHS[-1]} characters")
    data = _scramble(fields, _data_bits(length))
    number = data << CHECK_BITS | _crc(data, _data_bits(length))
    shifts = reversed(range(0, length * CHARACTER_BITS, CHARACTER_BITS))
    return grouped("".join(ALPHABET[(number >> shift) % len(ALPHABET)] for shift in shifts))


def decode(text: str) -> Password:
    characters = normalise(text)
    _check_spelling(characters)
    number = int(characters.translate(AS_BASE_32), 32)
    bits = _data_bits(len(characters))
    data, check = divmod(number, 1 << CHECK_BITS)
    if check != _crc(data, bits):
        raise BadPassword("that password has a typo: a character is wrong, or two are swapped")
    rest, game = divmod(_unscramble(data, bits), 1 << GAME_BITS)
    payload, version = divmod(rest, 1 << VERSION_BITS)
    return Password(game, version, payload)


def normalise(text: str) -> str:
    """Return the characters of the password in `text`, with O read as 0, and I and L as 1."""
    return re.sub(r"[\s-]", "", extract(text)).translate(LOOK_ALIKES)


def extract(text: str) -> str:
    """Return the password in `text`, in capitals, without the words and punctuation around it.

    Only the layout of the text is used. A search for whatever passes the CRC could take part of a
    mistyped password for another password.
    """
    plain = unicodedata.normalize("NFKC", text).upper().translate(OTHER_SCRIPTS)
    if not plain.isascii():
        plain = "".join(map(_plain_character, plain))
    label = LABEL.match(plain)
    rest = OPENING_MARKS.sub("", plain[label.end() :] if label else plain, count=1)
    rest = CLOSING_MARKS.split(rest, maxsplit=1)[0].strip()
    printed = BEFORE_WORDS.match(rest) if label else None
    return printed[0] if printed else rest


def look_alike_readings(text: str) -> list[str]:
    """Return each password with a valid CRC that `text` may be a misreading of."""
    characters = normalise(text)
    if len(characters) not in LENGTHS:
        return []
    bits = _data_bits(len(characters))
    choices = [each * (each in ALPHABET) + MISREADINGS.get(each, "") for each in characters]
    if math.prod(map(len, choices)) > MAX_READINGS:
        return []
    # A CRC is linear, so each character's effect on it is found once, and not for every reading.
    mismatches = [_crc(0, bits)]
    for place, choice in enumerate(choices, 1):
        effects = _effects_on_check(choice, (len(characters) - place) * CHARACTER_BITS, bits)
        mismatches = [mismatch ^ effect for mismatch in mismatches for effect in effects]
    readings = zip(itertools.product(*choices), mismatches, strict=True)
    return [grouped("".join(reading)) for reading, mismatch in readings if not mismatch]


def grouped(characters: str) -> str:
    return "-".join(characters[at : at + GROUP] for at in range(0, len(characters), GROUP))


def _plain_character(character: str) -> str:
    """Return a hyphen for any dash, nothing for an invisible character, or else the character."""
    category = unicodedata.category(character)
    return "" if category == "Cf" else "-" if category == "Pd" or character == "−" else character


def _check_spelling(characters: str) -> None:
    for character in characters:
        if character not in ALPHABET:
            raise BadPassword(f"that password has a typo: no password has {character!r} in it")
    if len(characters) not in LENGTHS:
        # Nine characters are more likely eight and an extra one than twelve with three missing.
        count = len(characters)
        too_long = count > LENGTHS[-1] or (count > LENGTHS[0] and count % GROUP in (1, 2))
        raise BadPassword(
            f"that password is too {'long' if too_long else 'short'}: it needs 8 or 12 letters "
            f"and digits, or more in fours, and has {count}"
        )


def _data_bits(length: int) -> int:
    return length * CHARACTER_BITS - CHECK_BITS


def _crc(data: int, bits: int) -> int:
    # The leading ones keep a password of all zeros from being valid.
    remainder = ((1 << CHECK_BITS) - 1 << bits | data) << CHECK_BITS
    while (excess := remainder.bit_length() - CRC_POLYNOMIAL.bit_length()) >= 0:
        remainder ^= CRC_POLYNOMIAL << excess
    return remainder


@cache
def _effects_on_check(characters: str, shift: int, bits: int) -> tuple[int, ...]:
    """Return, for each character, the bits of the CRC that go wrong if it is put at `shift`."""
    parts = (divmod(ALPHABET.index(each) << shift, 1 << CHECK_BITS) for each in characters)
    return tuple(_crc(data, bits) ^ _crc(0, bits) ^ check for data, check in parts)


def _scramble(number: int, bits: int) -> int:
    for _ in range(3):
        number = (number + 1) * MULTIPLIER % (1 << bits)
        number ^= number >> (bits + 1) // 2
    return number


def _unscramble(number: int, bits: int) -> int:
    for _ in range(3):
        number ^= number >> (bits + 1) // 2
        number = (number * pow(MULTIPLIER, -1, 1 << bits) - 1) % (1 << bits)
    return number
