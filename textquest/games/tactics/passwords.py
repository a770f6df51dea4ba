"""Quest Creator's passwords, which hold the quest, the included party and that party's worth.

A party that comes back by password has no items, and has all of its worth as gold to spend.
"""

import contextlib

from attrs import evolve

from textquest.core.errors import BadFile, BadPassword
from textquest.core.game import Content, Setup
from textquest.core.geometry import clamp
from textquest.core.limits import PACK_LEVELS
from textquest.core.password import Password
from textquest.games import LISTINGS
from textquest.games.tactics import table_loader
from textquest.games.tactics.files import parties, quests
from textquest.games.tactics.rules.party import MAX_GOLD, Party
from textquest.games.tactics.rules.town import HIRING_FEE

VERSION = 1
# A password holds a place in this list, so new names go last. The first is a pack's own party.
PARTIES = ("", "War", "Duo", "Guard", "Palad", "Shoot", "Trio", "Udead", "Wizar")
PARTY_CODES, ADVENTURE_CODES = 16, 256
UNKNOWN = "that password has a typo, or is from a later version of Textquest"


def code_of(setup: Setup) -> int | None:
    """Return the number for a setup's party and its worth, or None for a player's own party."""
    if "party" not in setup.carry:
        return None
    party = parties.carried_party(setup, saved=True)
    recruits = {hero.name for hero in table_loader.heroes(content=setup.content).values()}
    with contextlib.suppress(BadFile):  # A save plays on, although its pack's party is broken.
        for place in range(len(PARTIES)):
            if (first := _first_party(place, setup.content)) and first.name == party.name:
                hired = {hero.name for hero in party.heroes} - {hero.name for hero in first.heroes}
                if hired <= recruits:
                    # The fees of hired heroes come back too, since the heroes themselves don't.
                    worth = party.worth + HIRING_FEE * len(hired) - _treasure_put_back(setup, party)
                    return clamp(worth, 0, MAX_GOLD) * PARTY_CODES + place
    return None


def with_code(setup: Setup, code: int) -> Setup:
    worth, place = divmod(code, PARTY_CODES)
    first = _first_party(place, setup.content) if place < len(PARTIES) else None
    if not first or worth > MAX_GOLD:
        raise BadPassword(UNKNOWN)
    heroes = tuple(evolve(hero, worn=(), pack=()) for hero in first.heroes)
    party = parties.moved_to(Party(first.name, worth, heroes), setup.content)
    return setup._replace(carry={"party": parties.party_data(party, setup.content)})


def fields_of(setup: Setup) -> Password | None:
    """Return the password of a built-in quest."""
    code, adventure = code_of(setup), quests.adventure_of(setup.level)
    if code is None or adventure is None:
        return None
    payload = code * PACK_LEVELS + adventure.place_of(setup.level)
    payload = payload * ADVENTURE_CODES + adventure.number % ADVENTURE_CODES
    return Password(LISTINGS["tactics"].number, VERSION, payload)


def setup_of(password: Password) -> Setup:
    rest, number = divmod(password.payload, ADVENTURE_CODES)
    code, place = divmod(rest, PACK_LEVELS)
    for adventure in quests.adventures().values() if password.version == VERSION else ():
        if adventure.number % ADVENTURE_CODES == number and place < len(adventure.levels):
            return with_code(Setup("tactics", list(adventure.levels)[place]), code)
    raise BadPassword(UNKNOWN)


def _first_party(place: int, content: Content | None) -> Party | None:
    return parties.built_in_party(f"{PARTIES[place]}_UN") if place else parties.pack_party(content)


def _treasure_put_back(setup: Setup, party: Party) -> int:
    """Return the worth of what a party has had from its quest and the adventure's later ones."""
    adventure = quests.adventure_of(setup.level, setup.content)
    if not adventure or not party.taken:
        return 0
    levels = list(adventure.levels)[adventure.place_of(setup.level) :]
    return sum(_treasure_taken(level, setup.content, party) for level in levels)


def _treasure_taken(level: str, content: Content | None, party: Party) -> int:
    try:
        quest = quests.campaign_quest(level, content=content)
    except BadFile:  # The quest isn't at hand, as when its pack has been removed.
        return 0
    taken = [box.treasure for box in quest.boxes if box not in quest.boxes_left(party)]
    taken += [quest.reward] if quest.reward and not quest.reward_left(party) else []
    return sum(gold + (item.price if item else 0) for gold, item in taken)
