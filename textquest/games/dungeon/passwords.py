"""What a dungeon password holds: the level, the hearts, the pieces of heart and the gear."""

from textquest.core.errors import BadPassword
from textquest.core.game import Setup
from textquest.core.password import Password
from textquest.games import LISTINGS
from textquest.games.dungeon.level_loader import built_in_level, level_ids
from textquest.games.dungeon.rules.actors import MOST_HEARTS, PIECES_A_HEART
from textquest.games.dungeon.rules.inventory import Pack
from textquest.games.dungeon.rules.tables import DAGGER
from textquest.games.dungeon.table_loader import lore

VERSION = 1
LEVEL_CODES, HEART_CODES = 32, 32
# One bit each. Passwords are written down, so this order never changes: a new item goes last.
ITEMS = (
    *("Dagger", "Serpent Fang", "Longsword", "Greatsword", "Club", "Mace", "Warhammer", "Spear"),
    *("Bow", "Longbow", "Firebrand", "Storm Rod", "Shield", "Tell's Ring", "Lantern Ring"),
    *("Seeker's Ring", "Lion Ring", "Adder Ring", "Mending Ring"),
)
LONG = 1 << 26  # Above the items: it makes every password twelve characters, early or late.


def pack(setup: Setup) -> Password | None:
    """None for a level that isn't one of the twelve, or for gear that passwords have no bit for."""
    if setup.level not in level_ids():
        return None
    carried = Pack.unpack(setup.carry, built_in_level(setup.level, content=setup.content))
    if not {*carried.gear} <= {*ITEMS}:
        return None
    bits = sum(1 << ITEMS.index(item) for item in carried.gear)
    if bits >= LONG or int(setup.level) >= LEVEL_CODES:
        raise ValueError("a password has no room for so many items or levels")
    payload = (LONG + bits) * PIECES_A_HEART + carried.pieces
    payload = payload * HEART_CODES + carried.hearts
    return Password(LISTINGS["dungeon"].number, VERSION, payload * LEVEL_CODES + int(setup.level))


def unpack(password: Password) -> Setup:
    rest, level = divmod(password.payload, LEVEL_CODES)
    rest, hearts = divmod(rest, HEART_CODES)
    bits, pieces = divmod(rest, PIECES_A_HEART)
    held = tuple(item for bit, item in enumerate(ITEMS) if bits >> bit & 1)
    gear = list(lore().with_item(held, DAGGER))
    sound = password.version == VERSION and 0 <= bits - LONG < 1 << len(ITEMS)
    sound &= str(level) in level_ids() and 1 <= hearts <= MOST_HEARTS
    # No hero has two weapons of one family, or is without a knife.
    if not sound or {*gear} != {*held}:
        raise BadPassword("that password has a typo, or is from a later version of Textquest")
    return Setup("dungeon", str(level), carry={"hearts": hearts, "pieces": pieces, "gear": gear})
