"""What is skipped or cached for speed changes nothing that a bot sees."""

import copy
import pickle
import random
from itertools import product

import gymnasium
import numpy as np
import pytest

import textquest
from tests.games.crystal.scenes import HEADROOM, scene, solution
from textquest.games.crystal.arrays import CrystalArrayEncoder
from textquest.games.crystal.rules import game as rules
from textquest.games.crystal.rules.hero_movement import Body
from textquest.games.crystal.rules.level import HEART, SHARD, SPIKE, SWITCH
from textquest.games.crystal.rules.powers import Power


def outcomes_near(game, middle):
    """Thrust each way from each cell round a column, and return all that came of it."""
    found = []
    columns, rows = range(middle - 10, middle + 11), range(HEADROOM - 3, HEADROOM + 4)
    for x, y, side in product(columns, rows, ("left", "right")):
        trial = game.clone()
        trial.world.hero.body, trial.world.hero.hearts = Body(x, y), 5
        found.append((trial.step(f"thrust_{side}"), trial.world.hero.hearts, trial.score))
    return found


@pytest.mark.parametrize("what", [*"paIVC", SHARD, HEART, SPIKE, SWITCH])
def test_the_quick_test_for_contact_misses_none(what, monkeypatch):
    mark = what if len(what) == 1 else " "
    game = scene(f"@{mark:^41}|\n" + "|\n" * 4 + "#" * 43, powers=[Power.LONGSWORD])
    if mark == " ":
        game.world.place_things({(21, HEADROOM): what})
    quick = outcomes_near(game, 21)
    monkeypatch.setattr(rules, "may_be_in_contact", lambda world: True)
    assert quick == outcomes_near(game, 21)
    assert any(event.kind != "thrust" for events, *_ in quick for event in events)


def test_an_encoder_that_has_followed_a_run_agrees_with_a_new_one():
    replay, follower, maps = solution("1-4"), CrystalArrayEncoder(), set()
    game = textquest.new_game("crystal", "1-4", seed=replay.setup.seed)
    for action, times in replay.runs:
        events = [event for _ in range(times) for event in game.step(action)]
        arrays = follower.encode(game, events)
        if {event.kind for event in events} & {"picked_up", "entered", "hit", "boss_defeated"}:
            assert arrays == CrystalArrayEncoder().encode(game, events)
            maps.add(game.world.map_number)
    assert game.status == "won" and len(maps) > 1


def test_changing_an_observation_changes_no_other():
    env = gymnasium.make("textquest.bots.gym:textquest/Crystal-v0", level="1-3")
    rng = random.Random(0)
    arrays = env.reset(seed=0)[0]
    twins = copy.deepcopy(env), pickle.loads(pickle.dumps(env))
    for _ in range(10):
        for array in arrays.values():
            array.fill(9)
        for actor in env.unwrapped.game.observe()["actors"]:
            actor.clear()
        action = rng.randrange(9)
        arrays = env.step(action)[0]
        for twin in twins:
            np.testing.assert_equal(twin.step(action)[0], arrays)
            assert twin.unwrapped.game.observe() == env.unwrapped.game.observe()
