"""A little random play is clean, and a fault planted in the rules is caught."""

import pytest

from scripts.soak.fuzz_rules import FUZZER, STEPS
from tests.fuzz.trial_runner import caught, clean
from textquest.games.crystal.rules.actors import Hero
from textquest.games.crystal.rules.game import Crystal
from textquest.games.dungeon.rules.terrain import Terrain
from textquest.games.tactics.rules import actions
from textquest.games.tactics.rules.party import Hero as PartyMember

CRYSTAL, DUNGEON, TACTICS = "crystal 1-4 hard", "dungeon 1 normal", "tactics farina01 normal"
TOWN = "town farina01"


@pytest.fixture(autouse=True)
def short_trials(monkeypatch):
    for name, steps in {"crystal": 300, "dungeon": 400, "tactics": 64, "town": 6}.items():
        monkeypatch.setitem(STEPS, name, steps)


@pytest.mark.parametrize("name", [CRYSTAL, DUNGEON, "dungeon endless 8", TACTICS, TOWN])
def test_random_play_breaks_no_invariant(name):
    assert clean(FUZZER, name).done == STEPS[name.split()[0]]


def test_walking_through_walls_is_caught(monkeypatch):
    clean(FUZZER, DUNGEON)  # This caches the solution's states, before the fault is planted.
    monkeypatch.setattr(Terrain, "allows_step", lambda *_: True)
    assert "in a wall" in caught(FUZZER, DUNGEON)


def test_a_clone_that_shares_its_hero_is_caught(monkeypatch):
    clean(FUZZER, CRYSTAL)
    whole = Crystal.clone

    def clone(game, seed=None):
        copy = whole(game, seed)
        if seed == 1:
            copy.world.hero = game.world.hero
        return copy

    monkeypatch.setattr(Crystal, "clone", clone)
    assert "changed the game" in caught(FUZZER, CRYSTAL)


def test_a_copy_that_forgets_something_is_caught(monkeypatch):
    clean(FUZZER, CRYSTAL)
    whole = Crystal.copy

    def copy(game):
        twin = whole(game)
        twin.world.hero = Hero(twin.world.hero.body, breath=1)
        return twin

    monkeypatch.setattr(Crystal, "copy", copy)
    assert "another digest" in caught(FUZZER, CRYSTAL)


@pytest.mark.parametrize("name", [TACTICS, TOWN])
def test_a_thing_that_is_given_away_and_kept_is_caught(monkeypatch, name):
    clean(FUZZER, name)
    monkeypatch.setattr(PartyMember, "without_item", lambda hero, thing: hero)
    monkeypatch.setitem(actions.ITEM_CHANGES, "discard", PartyMember.without_item)
    monkeypatch.setattr(actions, "_changed", actions._changed.__wrapped__)  # It has no cache.
    assert "things aren't conserved" in caught(FUZZER, name)
