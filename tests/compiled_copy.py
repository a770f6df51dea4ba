"""The compiled modules play as plain Python does. Only scripts/test-compiled runs these tests.

This process imports the compiled copy. Run as a program, this file imports the plain checkout.
"""

import copy
import json
import pickle
import random
from hashlib import blake2b
from importlib import import_module

import pytest

import textquest
from scripts.compilation.modules import MODULES
from tests.bots.environments import started
from tests.support.commands import ROOT, python
from textquest.app.replay.verification import verify
from textquest.store.replay_files import read_replay

CASES = [
    ("crystal", "1-1"),
    ("crystal", "4-2"),
    ("crystal", "5-4"),
    ("dungeon", "1"),
    ("dungeon", "12"),
    ("endless", "endless"),
    ("tactics", "farina01"),
]
REPLAYS = [
    *sorted(ROOT.glob("levels/crystal/solutions/?-[24].replay")),
    *sorted(ROOT.glob("levels/dungeon/solutions/chain/1?.replay")),
    *sorted(ROOT.glob("saves/formats/v5/roguelike/*.replay")),
    *sorted(ROOT.glob("saves/formats/v4/packs/*.replay")),
]


def compiled_modules():
    return [name for name in MODULES if import_module(name).__file__.endswith(".so")]


def play(env, steps=150):
    """Play at random, and return a hash of every array, reward, JSON observation and digest."""
    rng, seen = random.Random(0), blake2b()
    for _ in range(steps):
        arrays, reward, over, _, _ = env.step(rng.choice(sorted(env.unwrapped.choices)))
        game = env.unwrapped.game
        seen.update(b"".join(array.tobytes() for array in arrays.values()))
        seen.update(json.dumps([reward, game.observe(), game.digest()]).encode())
        if over:
            env.reset()
    return seen.hexdigest()


def play_every_case():
    return [play(started(name, level=level)) for name, level in CASES]


def test_every_listed_module_is_compiled():
    assert compiled_modules() == MODULES


def test_random_play_is_the_same_both_ways():
    plain = python("-m", "tests.compiled_copy")
    assert plain.stdout.split() == play_every_case(), plain.stderr


@pytest.mark.parametrize("path", REPLAYS, ids=lambda path: path.name)
def test_a_replay_made_by_plain_python_ends_on_its_digest(path):
    replay = read_replay(path)
    run, fault = verify(path, replay)
    assert (fault, run.game.digest()) == (None, replay.digest)


@pytest.mark.parametrize(("name", "level"), CASES)
def test_a_game_can_be_cloned_pickled_and_saved(name, level, tmp_path):
    env = started(name, level=level)
    play(env, 30)
    game = env.unwrapped.game
    textquest.save_game(game, tmp_path / "game.save")
    saved = textquest.load_game(tmp_path / "game.save")
    for other in (game.clone(), copy.deepcopy(game), pickle.loads(pickle.dumps(game)), saved):
        assert other.digest() == game.digest()
        other.step(other.legal_actions()[-1])
        assert other.digest() != game.digest()


@pytest.mark.parametrize("action", [None, 3, b"wait", ["wait"]], ids=repr)
@pytest.mark.parametrize("game", ["crystal", "dungeon"])
def test_an_action_of_the_wrong_type_is_illegal(game, action):
    with pytest.raises(textquest.IllegalAction):
        textquest.new_game(game).step(action)


if __name__ == "__main__":
    assert not compiled_modules()
    print(*play_every_case())
