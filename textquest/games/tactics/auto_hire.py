"""Automatic hiring, which fills a short party with the heroes that it most lacks."""

import contextlib

from textquest.core.errors import BadFile
from textquest.core.game import Content
from textquest.games.tactics.files import quests
from textquest.games.tactics.rules.party import Hero
from textquest.games.tactics.rules.quest import Quest
from textquest.games.tactics.rules.town import Town

CASTERS_WANTED = 2
CASTER_STATS = (60, 80)  # Intelligence and Mana at each of these count as half a caster.


def size_wanted(level: str, quest: Quest, content: Content | None = None) -> int:
    """Return the party size to hire for: that of this quest or the next, whichever is larger."""
    with contextlib.suppress(BadFile):  # A pack's next quest may be unfinished, or not at hand.
        if following := quests.quest_after(level, content):
            later = quests.campaign_quest(following[0], content=following[1])
            return max(quest.party_size, later.party_size)
    return quest.party_size


def hiring_commands(town: Town, size: int) -> list[str]:
    """Return the commands that bring the party up to `size`, as far as its gold allows."""
    draft = Town(town.party, town.wares, recruits=town.recruits)
    while len(draft.party.heroes) < size and (ranked := best_recruits(draft)):
        if draft.refusal(command := f"hire {ranked[0]}"):
            break
        draft.step(command)
    return draft.history


def best_recruits(town: Town) -> list[str]:
    """Return the ids of the heroes for hire, with those that the party most needs first."""
    casters = sum(_magic(hero) >= stat for hero in town.party.heroes for stat in CASTER_STATS) / 2
    skill = _magic if casters < CASTERS_WANTED else _fighting
    recruits = town.for_hire()
    return sorted(recruits, key=lambda name: -skill(recruits[name]) * _mobility(recruits[name]))


def _magic(hero: Hero) -> int:
    return min(hero.stats.intelligence, hero.stats.mana)


def _fighting(hero: Hero) -> int:
    """Return a score for a fighter. Most good weapons need some Intelligence too."""
    stats = hero.stats
    return stats.endurance + stats.strength + stats.dexterity + 2 * min(stats.intelligence, 60)


def _mobility(hero: Hero) -> int:
    return 20 + min(hero.combat.movement, 8)
