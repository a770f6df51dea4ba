"""Quest Creator's passwords, which hold the quest, the included party and that party's worth.

A party that comes back by password has no items, and has all of its worth as gold to spend.
A password also holds the furthest win in each other included adventure. The quests up to those,
and those before its own, have no treasure left. That of any other quest goes back, and isn't
refunded.
"""

import contextlib
from collections.abc import Iterator

from attrs import evolve

from textquest.core.errors import BadFile, BadPassword
from textquest.core.game import Content, Setup
from textquest.core.geometry import clamp
from textquest.core.limits import PACK_LEVELS
from textquest.core.pack import Pack
from textquest.core.password import TYPO_OR_LATER, Password
from textquest.games import LISTINGS
from textquest.games.tactics import table_loader
from textquest.games.tactics.files import parties, quests
from textquest.games.tactics.rules.party import MAX_GOLD, Party
from textquest.games.tactics.rules.quest import Quest
from textquest.games.tactics.rules.town import HIRING_FEE

VERSION = 1
# A password holds a place in this list, so new names go last. The first is a pack's own party.
PARTIES = ("", "War", "Duo", "Guard", "Palad", "Shoot", "Trio", "Udead", "Wizar")
ADVENTURES = ("farina", "garth", "pro", "strang")  # New names go last here too.
PARTY_CODES, ADVENTURE_CODES, WORTH_CODES, WIN_CODES = 16, 256, MAX_GOLD + 1, 16


def code_of(setup: Setup) -> int | None:
    """Return the number for a setup's party, worth and wins, or None for a player's own party."""
    if "party" not in setup.carry:
        return None
    party = parties.carried_party(setup, saved=True)
    recruits = {hero.name for hero in table_loader.heroes(content=setup.content).values()}
    with contextlib.suppress(BadFile):  # A save plays on, although its pack's party is broken.
        for place in range(len(PARTIES)):
            if (first := _first_party(place, setup.content)) and first.name == party.name:
                hired = {hero.name for hero in party.heroes} - {hero.name for hero in first.heroes}
                if hired <= recruits:
                    progress, put_back = _progress_and_treasure(setup, party)
                    # The fees of hired heroes come back too, since the heroes themselves don't.
                    worth = clamp(party.worth + HIRING_FEE * len(hired) - put_back, 0, MAX_GOLD)
                    return (progress * WORTH_CODES + worth) * PARTY_CODES + place
    return None


def with_code(setup: Setup, code: int) -> Setup:
    rest, place = divmod(code, PARTY_CODES)
    progress, worth = divmod(rest, WORTH_CODES)
    first = _first_party(place, setup.content) if place < len(PARTIES) else None
    if not first:
        raise BadPassword(TYPO_OR_LATER)
    heroes = tuple(evolve(hero, worn=(), pack=()) for hero in first.heroes)
    taken: set[str] = set()
    for quest in _won_quests(setup, progress):
        taken |= {quest.treasure_id(), *(quest.treasure_id(box.cell) for box in quest.boxes)}
    party = parties.moved_to(Party(first.name, worth, heroes, frozenset(taken)), setup.content)
    if setup.pack:
        for quest in _won_quests(setup, progress=0):
            party = quest.record_winnings(party, setup.pack.number)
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
    raise BadPassword(TYPO_OR_LATER)


def _first_party(place: int, content: Content | None) -> Party | None:
    return parties.built_in_party(f"{PARTIES[place]}_UN") if place else parties.pack_party(content)


def _other_adventures(setup: Setup) -> list[Pack | None]:
    """Return the included adventures in their order in a password, with None for a setup's own."""
    own = quests.adventure_of(setup.level, setup.content)
    included = map(quests.adventures().get, ADVENTURES)
    return [None if adventure is own else adventure for adventure in included]


def _quests_of(adventure: Pack | None, count: int | None = None) -> Iterator[Quest]:
    """Yield an adventure's first quests, but for any that is broken or no longer at hand."""
    if adventure:
        content = None if adventure.built_in else Content.of(adventure.successor or adventure)
        for level in list(adventure.levels)[:count]:
            with contextlib.suppress(BadFile):
                yield quests.campaign_quest(level, content=content)


def _progress_and_treasure(setup: Setup, party: Party) -> tuple[int, int]:
    """Return the number for the other adventures' wins, and the worth of the treasure put back."""
    if not party.taken:
        return 0, 0
    # These are keyed by layout, because a copy of a quest shares its treasure.
    own = _quests_of(quests.adventure_of(setup.level, setup.content))
    known, progress = {quest.layout_id: quest for quest in own}, 0
    if any(taken.partition(" ")[0] not in known for taken in party.taken):
        for place, adventure in enumerate(_other_adventures(setup)):
            known = {quest.layout_id: quest for quest in _quests_of(adventure)} | known
            numbered = enumerate(_quests_of(adventure, WIN_CODES - 1), 1)
            wins = max((n for n, quest in numbered if quest.is_won_by(party)), default=0)
            progress += wins * WIN_CODES**place
    put_back = known.keys() - {quest.layout_id for quest in _won_quests(setup, progress)}
    worth = sum(known[layout].worth_taken(party) for layout in put_back)
    # An unknown quest of the setup's own pack is an earlier version of one that counts as won.
    own_pack = setup.pack.number if setup.pack else None
    others = (won for won in party.winnings if won.layout not in known and won.pack != own_pack)
    return progress, worth + sum(won.worth for won in others)


def _won_quests(setup: Setup, progress: int) -> Iterator[Quest]:
    """Yield the quests that a password counts as won."""
    if own := quests.adventure_of(setup.level, setup.content):
        yield from _quests_of(own, own.place_of(setup.level))
    for adventure in _other_adventures(setup):
        progress, wins = divmod(progress, WIN_CODES)
        if wins > (len(adventure.levels) if adventure else 0):
            raise BadPassword(TYPO_OR_LATER)
        yield from _quests_of(adventure, wins)
    if progress:
        raise BadPassword(TYPO_OR_LATER)
