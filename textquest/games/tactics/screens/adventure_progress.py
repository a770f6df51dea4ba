"""Text on how far a party has got in an adventure, and whether it is strong enough."""

from collections.abc import Container

from textquest.core.game import Setup
from textquest.core.pack import Pack
from textquest.games.tactics.files import quests
from textquest.games.tactics.files.snapshot import Progress
from textquest.games.tactics.kit import KIT
from textquest.games.tactics.rules.party import Party

# These are fractions of the worth of the party in a quest's recorded solution.
BEHIND = 0.8
OUTMATCHED = 0.5


def describe_progress(progress: Progress) -> str:
    """Describe a quest's place in its adventure. Return "" for a quest that stands alone."""
    if not (adventure := quests.adventure_of(progress.level, progress.content)):
        return ""
    return f"Quest {adventure.place_of(progress.level) + 1}; {count_wins(adventure, progress.won)}"


def count_wins(adventure: Pack, won: Container[str]) -> str:
    return f"{sum(level in won for level in adventure.levels)} of {len(adventure.levels)} won"


def weak_party_advice(setup: Setup, party: Party, share: float) -> str:
    """Return advice if the party is worth less than `share` of the quest's usual party, or ""."""
    adventure = KIT.campaign_of(setup)
    if not (adventure and adventure.built_in) or setup.level == adventure.first_level:
        return ""
    usual = KIT.begin(Setup(KIT.name, setup.level)).starting_party.worth
    if party.worth >= share * usual:
        return ""
    return (
        f"This quest is made for a party with gold and gear worth about {round(usual, -2):,}. "
        f"Yours has {party.worth:,}. The enemies of a quest that you have won pay each time."
    )
