"""Whole endless runs, with each hero and tier, and with relics and flasks in every mixture.

Random play would die on the first depth. So the hero is healed, and is put beside each offer,
boss and staircase in turn.
"""

from functools import partial
from itertools import islice
from random import Random
from typing import Any

from textquest.bots.gym.observations import RawObserver
from textquest.core.game import Setup
from textquest.games import describe_game, load_frontend
from textquest.games.dungeon.kit import KIT
from textquest.games.dungeon.rules.actions import CHOICES
from textquest.games.dungeon.rules.game import ENDLESS, Dungeon
from textquest.games.dungeon.rules.level import Place
from textquest.games.dungeon.run_records import run_facts
from textquest.games.dungeon.table_loader import load_tables

from .fuzz_rules import audit, place_hero, place_hero_at_random, random_actions
from .fuzz_tables import check_arrays
from .invariants import dungeon_step
from .trials import Case, Fuzzer, TrialCounts, format_counts, require

DEPTHS = 13  # A run goes one depth past its win.
TIERS = 6
STEPS = 120  # Random play lasts this long in each place.
RANDOM_PLACES = 2


def cases() -> dict[str, Case]:
    return {hero: partial(_run, hero) for hero in load_tables().heroes}


def _run(hero: str, rng: Random, tally: TrialCounts) -> None:
    tables, observer = load_tables(), RawObserver(KIT.endless_encoder(), None)
    carry: dict[str, Any] = {"hero": hero, "tier": rng.randrange(TIERS)}
    setup = Setup(KIT.name, ENDLESS, rng.getrandbits(64), carry=carry)
    for depth in range(1, DEPTHS + 1):
        game = KIT.begin(setup)
        require(game.inventory.depth == depth, "the stairs led to another depth")
        require(not KIT.warnings(game), "a depth can't be won", KIT.warnings(game))
        _tour(game, observer, rng, tally)
        place_hero(game, rng.choice(game.world.level.staircases))
        game.status = "won"
        following = KIT.next_setup(game)
        assert following
        gear = [*following.carry["gear"], *rng.sample([*tables.relics], rng.choice((0, 1, 4)))]
        belt = [name or rng.choice([*tables.consumables]) for name in following.carry["belt"]]
        gifts = {"gear": gear, "belt": belt, "gold": rng.choice((0, 50, 999))}
        setup = following._replace(carry={**following.carry, **gifts})
        tally.seen.update(gear, belt)
        tally.done += 1


def _tour(game: Dungeon, observer: RawObserver, rng: Random, tally: TrialCounts) -> None:
    """Play at random where the hero starts, at each offer, and in some other places."""
    world, view = game.world, load_frontend(game).view(game)
    offers = [Place(*offer.place) for offer in world.level.run.offers]
    places: list[Place | None] = [*offers, *[None] * RANDOM_PLACES]
    if patience := world.level.run.patience * (rng.random() < 0.2):
        world.lingered = patience - STEPS  # The Tallyman is about to come.
    for place in rng.sample(places, len(places)):
        game.status, world.hero.hp = "playing", world.hero.full_hp
        if place and not any(
            (c.x, c.y) == place[1:] for c in world.cavern_states[place[0]].creatures
        ):
            place_hero(game, place)
            world.choosing = place[1:] in world.here.things
            check_arrays(observer, game, [])
            if answers := [action for action in game.legal_actions() if action in CHOICES]:
                dungeon_step(game, rng.choice(answers))
                tally.counts["offers taken"] += 1
        else:
            place_hero_at_random(game, rng)
        events = []
        for action in islice(random_actions(game, rng), STEPS):
            view.update(game, events := dungeon_step(game, action))
            tally.counts["rules triggered"] += sum(event.kind == "triggered" for event in events)
            tally.counts["steps"] += 1
        check_arrays(observer, game, events)
        require(describe_game(game) and run_facts(game), "there is nothing to say of a run")
    twins = audit(KIT, game, view, rng)
    for action in islice(random_actions(game, rng), STEPS // 4):
        for each in (game, *twins):
            each.step(action)
    require({twin.digest() for twin in twins} == {game.digest()}, "a copy strayed")


def summary(tally: TrialCounts) -> list[str]:
    items = {*load_tables().relics, *load_tables().consumables}
    carried = f"carried {len(items & tally.seen)} of {len(items)} relics and flasks"
    return [format_counts(tally.counts), carried]


FUZZER = Fuzzer("runs", "depths", 120, cases, summary)
