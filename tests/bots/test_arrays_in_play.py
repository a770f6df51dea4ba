"""The dungeon's and Quest Creator's arrays skip the JSON and keep parts, yet always match it."""

import random

import numpy as np
import pytest

import textquest
from textquest.bots.gym.observations import RawObserver
from textquest.games import load_kit


def played(game, steps):
    """Yield the arrays after each step: mostly the expert's in the dungeon, and else random."""
    kit, rng = load_kit(game), random.Random(0)
    observer, bot = RawObserver(kit.array_encoder(), None), kit.bots()["expert"](0)
    for _ in range(steps):
        if game.status == "playing":
            wanders = kit.name == "tactics" or rng.random() < 0.1
            game.step(rng.choice(game.legal_actions()) if wanders else bot.act(game))
            yield observer.observe(game, [])


def expected_row(encoder, array, record, names):
    """Return a JSON record's row. `names` has the number of each name in it."""
    row = []
    for field in dict.fromkeys(encoder.arrays[array].fields):
        value, width = record.get(field), encoder.arrays[array].fields.count(field)
        numbers = value if isinstance(value, list) else [value] * width
        row += [names.get(n, 0) if isinstance(n, str) else n or 0 for n in numbers]
    return row


def assert_rows(encoder, arrays, array, records, names):
    expected = np.zeros_like(np.atleast_2d(arrays[array]))
    for place, record in records.items():
        expected[place] = expected_row(encoder, array, record, names)
    assert np.atleast_2d(arrays[array]).tolist() == expected.tolist(), array


@pytest.mark.parametrize("level", ["3", "endless"])
def test_the_dungeons_arrays_match_an_observation_with_nothing_kept(level):
    game, encoder = textquest.new_game("dungeon", level), load_kit("dungeon").array_encoder()
    legend = textquest.legend("dungeon")
    names = legend["kind_numbers"] | legend["mood_numbers"]
    for step, arrays in enumerate(played(game, 600)):
        seen, game.scenery = game.observe(), None
        assert seen == game.observe()
        if step % 3 == 0:
            hero = seen["hero"] | {"map": seen["map"], "depth": seen["depth"]}
            offsets = (
                a | {"x": a["x"] - hero["x"], "y": a["y"] - hero["y"]} for a in seen["actors"]
            )
            actors = sorted(offsets, key=lambda actor: abs(actor["x"]) + abs(actor["y"]))
            near = [a | {"present": 1, "x": max(min(a["x"], 31), -31)} for a in actors[:16]]
            assert_rows(encoder, arrays, "actors", dict(enumerate(near)), names)
            assert_rows(encoder, arrays, "hero", {0: hero}, names)
            assert_rows(encoder, arrays, "status", {0: hero}, names)


@pytest.mark.parametrize("level", ["garth10", "pro08"])
def test_quest_creators_arrays_match_the_observation_and_a_new_encoders(level):
    game, kit = textquest.new_game("tactics", level), load_kit("tactics")
    encoder = kit.array_encoder()
    names = textquest.legend("tactics")["kind_numbers"] | {"offensive": 1, "aggressive": 2}
    for arrays in played(game, 70):
        seen = game.observe()
        enemies = {
            foe["id"] - len(seen["heroes"]): foe | {"spells": foe["spells"][:1] or 0}
            for foe in seen["actors"]
        }
        heroes = {hero["id"]: hero | {"worn": len(hero["worn"])} for hero in seen["heroes"]}
        slots = {place: heroes[place] for place in range(6)}
        slots |= {slot: heroes[n] for here, n, *_, slot in arrays["allies"] if here and slot >= 0}
        tables = {"heroes": slots, "hero_conditions": slots, "goal": {0: seen["goal"]}}
        tables |= {"enemies": enemies, "enemy_conditions": enemies}
        for array, records in (tables | {"locks": dict(enumerate(seen["locks"]))}).items():
            assert_rows(encoder, arrays, array, records, names)
        assert arrays["triggers"][:, 0].astype(bool).sum() == len(seen["triggers"])
        assert arrays["grid"].tobytes() == kit.array_encoder().encode(game, [])["grid"]
