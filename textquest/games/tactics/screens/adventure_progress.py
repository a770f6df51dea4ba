"""How a party stands in an included adventure: how far it has got, and whether it is ready."""

from collections.abc import Container

from textquest.core.game import Setup
from textquest.games.tactics.files import quests
from textquest.games.tactics.kit import KIT
from textquest.games.tactics.rules.party import Party

# Shares of what the party of a quest's solution is worth.
BEHIND = 0.8
OUTMATCHED = 0.5


def describe_progress(level: str, won: Container[str]) -> str:
    """Where a quest comes in its adventure; "" for a player's own."""
    if level not in quests.quest_ids():
        return ""
    adventure = quests.adventure_of(level)
    return f"Quest {quests.quests_of(adventure).index(level) + 1}; {count_wins(adventure, won)}"


def count_wins(adventure: str, won: Container[str]) -> str:
    levels = quests.quests_of(adventure)
    return f"{sum(level in won for level in levels)} of {len(levels)} won"


def weak_party_advice(level: str, party: Party, share: float) -> str:
    """Advice for a party that is worth less than this share of the usual, or "" if it isn't."""
    if level not in quests.quest_ids() or level == quests.quests_of(quests.adventure_of(level))[0]:
        return ""
    usual = KIT.begin(Setup(KIT.name, level)).starting_party.worth
    if party.worth >= share * usual:
        return ""
    return (
        f"This quest is made for a party with gold and gear worth about {round(usual, -2):,}. "
        f"Yours has {party.worth:,}. An earlier quest pays each time that it is won."
    )
