"""The dungeon's passwords, which hold the level, the hearts, the pieces of heart and the gear."""

from collections.abc import Iterable
from itertools import chain, zip_longest

from textquest.core.errors import BadFile, BadPassword
from textquest.core.game import Content, Json, Setup
from textquest.core.password import TYPO_OR_LATER, Password
from textquest.games import LISTINGS
from textquest.games.dungeon.level_loader import campaign_level
from textquest.games.dungeon.rules.actors import MAX_HEARTS, PIECES_PER_HEART
from textquest.games.dungeon.rules.inventory import Inventory
from textquest.games.dungeon.rules.tables import DAGGER
from textquest.games.dungeon.table_loader import load_tables
from textquest.store.built_in_packs import built_in_levels

VERSION = 1
LEVEL_CODES, HEART_CODES = 32, 32
ITEM_BITS = 26
PADDING_BIT = 1 << ITEM_BITS  # This makes every built-in level's password twelve characters.
RELICS_BIT = 1 << ITEM_BITS - 1  # This is set if the hero has any of a pack's own relics.
FIRST_WEAPONS, FIRST_CHARMS = 12, 7  # The first release's tables had this many rows.


def item_bits(content: Content | None = None, with_relics: bool = False) -> dict[str, int]:
    """Return the bit that stands for each weapon and charm in a password.

    Later weapons take the spare bits from the bottom and later charms from the top, so that a row
    added at the end of either table changes no password that has been written down. A pack's own
    weapons follow all of these, in the order of its table. `with_relics`, its own relics alternate
    with them, so that either table can grow.
    """
    weapons, charms = list(load_tables().weapons), list(load_tables().charms)
    if (spare := ITEM_BITS - 1 - len(weapons) - len(charms)) < 0:
        raise ValueError("a password has no room for so many items")
    order = [*weapons[:FIRST_WEAPONS], *charms[:FIRST_CHARMS], *weapons[FIRST_WEAPONS:]]
    order += [""] * spare + charms[FIRST_CHARMS:][::-1] + [""]
    if content and content.pack:
        own = load_tables(content=content)
        own_weapons = [name for name in own.weapons if name not in weapons]
        own_charms = [name for name in own.charms if name not in charms]
        pairs = zip_longest(own_weapons, own_charms, fillvalue="")
        order += chain.from_iterable(pairs) if with_relics else own_weapons
    return {item: 1 << number for number, item in enumerate(order) if item}


def fields_of(setup: Setup) -> Password | None:
    """Return a built-in level's password, or None if some of the hero's gear isn't built in."""
    level = campaign_level(setup.level, content=setup.content)
    carried = Inventory.from_carry(setup.carry, level)
    # A lesser weapon from the main path comes with the better one, so it needs no bit.
    implied = [w for w in (DAGGER, *level.gear) if level.tables.is_outclassed(w, carried.gear)]
    gear = [item for item in carried.gear if item not in implied]
    if (code := _code(carried.hearts, carried.pieces, gear, item_bits(), PADDING_BIT)) is None:
        return None
    if (number := list(built_in_levels("dungeon")).index(setup.level) + 1) >= LEVEL_CODES:
        raise ValueError("a password has no room for so many levels")
    return Password(LISTINGS["dungeon"].number, VERSION, code * LEVEL_CODES + number)


def setup_of(password: Password) -> Setup:
    code, number = divmod(password.payload, LEVEL_CODES)
    levels, carry = list(built_in_levels("dungeon")), _carry(code, None, PADDING_BIT)
    if password.version != VERSION or not 1 <= number <= len(levels) or not carry:
        raise BadPassword(TYPO_OR_LATER)
    return Setup("dungeon", levels[number - 1], carry=carry)


def code_of(setup: Setup) -> int | None:
    """Return the number for the hearts, pieces and gear that are brought into a pack's level."""
    carry, content = setup.carry, setup.content
    if not carry.keys() >= {"hearts", "pieces", "gear"}:
        try:
            level = campaign_level(setup.level, content=content)
        except BadFile:  # A save plays on, although its pack is gone or its level is broken.
            return None
        carry = Inventory.from_carry(carry, level)._asdict()
    with_relics = not {*carry["gear"]} <= item_bits(content).keys()
    bit_of = item_bits(content, with_relics)
    return _code(carry["hearts"], carry["pieces"], carry["gear"], bit_of, RELICS_BIT * with_relics)


def with_code(setup: Setup, code: int) -> Setup:
    if not (carry := _carry(code, setup.content)):
        raise BadPassword("that password has a typo, or is for another copy of its pack")
    return setup._replace(carry=carry)


def _code(
    hearts: int, pieces: int, gear: Iterable[str], bit_of: dict[str, int], padding: int = 0
) -> int | None:
    if not {*gear} <= bit_of.keys():
        return None
    bits = padding + sum(bit_of[item] for item in {*gear})
    return (bits * PIECES_PER_HEART + pieces) * HEART_CODES + hearts


def _carry(code: int, content: Content | None, padding: int = 0) -> Json | None:
    """Return the carry-over that a code stands for, or None if no hero could have it."""
    rest, hearts = divmod(code, HEART_CODES)
    bits, pieces = divmod(rest, PIECES_PER_HEART)
    with_relics = bool(content and content.pack and bits & RELICS_BIT)
    padding += RELICS_BIT * with_relics
    held = {item: bit for item, bit in item_bits(content, with_relics).items() if bits & bit}
    tables = load_tables(content=content)
    gear = [item for item in (*tables.weapons, *tables.charms) if item in held]
    has_knife = DAGGER in held or tables.is_outclassed(DAGGER, held)
    valid = bits == padding + sum(held.values()) and 1 <= hearts <= MAX_HEARTS and has_knife
    return {"hearts": hearts, "pieces": pieces, "gear": gear} if valid else None
