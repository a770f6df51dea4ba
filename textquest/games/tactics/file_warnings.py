"""The warnings that `textquest check` gives about a valid quest or party file."""

from collections.abc import Iterable

from textquest.core.errors import unknown
from textquest.games.tactics import quest_checks
from textquest.games.tactics.pictures import pictures
from textquest.games.tactics.rules.party import Party
from textquest.games.tactics.rules.quest import Quest
from textquest.games.tactics.usual_party import usual_party

MAX_CHECKED_CELLS = 100_000  # Searching a million cells takes several seconds.


def quest_warnings(quest: Quest) -> list[str]:
    """Return the editor's warnings, and one for each picture that doesn't exist."""
    if quest.terrain.width * quest.terrain.height > MAX_CHECKED_CELLS:
        found = [f"the map has over {MAX_CHECKED_CELLS:,} cells, so reach was not checked"]
    else:
        found = quest_checks.warnings(quest, usual_party(quest.difficulty, quest.party_size))
    names = [quest.goal.picture, *(placed.enemy.picture for placed in quest.enemies)]
    names += [ally.hero.picture for ally in quest.allies]
    usual = [phrase.replace("this party", "the War Party") for phrase in found]
    return usual + _unknown_pictures(names)


def party_warnings(party: Party) -> list[str]:
    return _unknown_pictures(hero.picture for hero in party.heroes)


def _unknown_pictures(names: Iterable[str]) -> list[str]:
    missing = (name for name in dict.fromkeys(names) if name and name not in pictures())
    return [unknown("picture", name, pictures()) for name in missing]
