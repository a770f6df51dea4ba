"""The forecast of the enemies' strikes, compared with what their turn really does."""

import random

import pytest

from tests.games.tactics.scenes import enemy, events, hero, play, scattered, scene
from textquest.games.tactics.rules.danger import Danger, is_hunting
from textquest.games.tactics.rules.quest import BEHAVIOURS

KINDS = [
    "orc-soldier",
    "goblin-archer",
    "fire-slime",
    "orc-shaman",
    "ogre-mage",
    "elementalist",
    "liche",
]


def random_battle(seed, units):
    rng = random.Random(seed)
    rows = scattered(rng, units + "$#######~~~~", width=16, height=7)
    foes = {mark: enemy(rng.choice(KINDS), rng.choice(BEHAVIOURS)) for mark in "efgh"}
    game = scene(rows, hero("arn", "leather"), hero("maria"), seed=seed, **foes)
    for ally in game.field.heroes:
        ally.hp = 10_000  # The forecast supposes that no hero falls.
    return game


def trials(game):
    """For each free cell: the forecast for hero 0, and who really struck there for how much."""
    field = game.field
    forecast = Danger(field, field.heroes[0]).strikes
    for y in range(7):
        for cell in ((x, y) for x in range(16)):
            if field.terrain.walkable(cell) and not field.unit_at(cell) and cell not in field.boxes:
                trial = game.clone()
                trial.field.heroes[0].cell = cell
                play(trial, "end")
                struck = {e.actor: None for e in events(trial, "miss") if e.target == 0}
                struck |= {e.actor: e.amount for e in events(trial, "hurt") if e.target == 0}
                told = {strike.foe.id: strike for strike in forecast.get(cell, [])}
                yield told, struck


def assert_as_forecast(told, struck):
    for foe, damage in struck.items():
        assert damage is None or told[foe].least <= damage <= told[foe].most


@pytest.mark.parametrize("seed", range(20))
def test_a_lone_enemy_strikes_a_lone_hero_exactly_where_and_as_forecast(seed):
    for told, struck in trials(random_battle(seed, "0e")):
        assert told.keys() == struck.keys()
        assert_as_forecast(told, struck)


@pytest.mark.parametrize("seed", range(8))
def test_in_a_crowd_every_strike_was_forecast(seed):
    results = list(trials(random_battle(seed, "012efgh")))
    assert any(struck for _, struck in results)
    for told, struck in results:
        assert struck.keys() <= told.keys()
        assert_as_forecast(told, struck)


def test_a_spell_aimed_at_a_friend_is_a_danger_out_of_its_range():
    gap = enemy("elementalist").enemy.spell.range - 1
    game = scene("01" + "~" * gap + "e", e=enemy("elementalist"))
    ((_, least, most, _),) = Danger(game.field, game.field.heroes[0]).strikes[0, 0]
    hurts = [event.amount for event in events(play(game, "end"), "hurt") if event.target == 0]
    assert hurts == [least] == [most]


def test_a_lone_enemy_is_hunting_if_and_only_if_it_comes():
    stances = set()
    for seed in range(60):
        game = random_battle(seed, "01e")
        (foe,) = game.field.enemies
        hunting = is_hunting(game.field, foe)
        acts = any(event.actor == foe.id for event in play(game, "end").field.events)
        assert hunting == (acts or foe.behaviour == "aggressive"), seed
        stances.add((foe.behaviour, hunting))
    assert len(stances) == 5


@pytest.mark.parametrize("seed", range(20))
def test_the_strikes_on_a_heros_own_cell_are_those_of_the_whole_forecast(seed):
    field = random_battle(seed, "01efgh").field
    for ally in field.heroes:
        danger = Danger(field, ally)
        assert danger.strikes_here == danger.strikes.get(ally.cell, [])
