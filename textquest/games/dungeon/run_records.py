"""What endless runs add to a player's records: the codex, and the heroes and tiers that are earned.

They are facts of the same form as the bestiary's, in the same file, so older versions keep them.
"""

from collections.abc import Iterator

from textquest.games.dungeon.player_records import BestiaryFacts
from textquest.games.dungeon.rules import flasks, offers
from textquest.games.dungeon.rules.game import Dungeon
from textquest.games.dungeon.rules.tables import HeroKind, Tables
from textquest.games.dungeon.rules.traits import ELEMENTS
from textquest.games.dungeon.rules.world import World

# Each of these is paired with the name of an item, an elite or an element.
FOUND, ELITE, ELEMENT = "found", "met as an elite", "seen as an element"
REACHED = "depth reached"  # This is paired with a depth.
WON = "won at tier "  # This and a tier are paired with the name of a hero.
# This, a tier and a hero are paired with a serial number. The highest is the latest choice.
CHOSE = "chose tier "
SURVEY_EVERY = 15  # The ground in sight is noted once in this many ticks.


def run_facts(game: Dungeon) -> BestiaryFacts:
    """Return the facts that the last step of an endless run revealed."""
    world, inventory = game.world, game.inventory
    offered = (choice.item for choice in offers.choices(world))
    carried = (name for name in world.hero.belt if name and flasks.is_known(world, name))
    facts = {(name, FOUND) for name in (*world.hero.gear, *world.hero.known, *offered, *carried)}
    facts.update((c.elite, ELITE) for c in world.here.creatures if c.elite and world.sees(c.x, c.y))
    facts.update((name, ELEMENT) for name in _elements_seen(world))
    facts.add((str(inventory.depth), REACHED))
    if game.wins_run:
        facts.add((inventory.hero, f"{WON}{inventory.tier}"))
    return frozenset(facts)


def deepest(facts: BestiaryFacts) -> int:
    return max((int(n) for n, fact in facts if fact == REACHED and n.isdecimal()), default=0)


def earned_heroes(facts: BestiaryFacts, tables: Tables) -> list[HeroKind]:
    """Return the heroes that the player may choose. The first is always one of them."""
    depth = deepest(facts)
    first, *others = tables.heroes.values()
    return [first, *(hero for hero in others if hero.unlock_depth <= depth)]


def best_tier_won(facts: BestiaryFacts, hero: str = "") -> int:
    """Return the hardest tier that a hero has won, or that any has, or -1 for none."""
    wins = (fact for name, fact in facts if fact.startswith(WON) and hero in ("", name))
    tiers = (fact.removeprefix(WON) for fact in wins)
    return max((int(tier) for tier in tiers if tier.isdecimal()), default=-1)


def last_choice(facts: BestiaryFacts) -> tuple[str, int]:
    """Return the hero and the tier that the player last started a run with, or "" and 0."""
    _, hero, tier = max(_choices(facts), default=(0, "", 0))
    return hero, tier


def choice_facts(facts: BestiaryFacts, hero: str, tier: int) -> BestiaryFacts:
    """Return the facts that make a hero and a tier the player's last choice."""
    serial = max((number for number, _, _ in _choices(facts)), default=0) + 1
    return frozenset({(str(serial), f"{CHOSE}{tier} as {hero}")})


def _choices(facts: BestiaryFacts) -> Iterator[tuple[int, str, int]]:
    for serial, fact in facts:
        tier, _, hero = fact.removeprefix(CHOSE).partition(" as ")
        if fact.startswith(CHOSE) and serial.isdecimal() and tier.isdecimal():
            yield int(serial), hero, int(tier)


def _elements_seen(world: World) -> set[str]:
    seen = {trail.name for trail in world.attack_trails}
    if world.tick % SURVEY_EVERY == 0:
        seen.update(patch.kind for cell, patch in world.here.ground.items() if world.sees(*cell))
    return seen.intersection(ELEMENTS)
