"""The bounds that the environments declare for their arrays."""

import json
from operator import attrgetter

import numpy as np
import pytest

import textquest
from tests.bots.environments import make, number_of
from tests.games.dungeon.scenes import level_text
from tests.support.commands import ROOT
from tests.support.samples import HEAD, every_game, level, write
from textquest.array_columns import FARTHEST
from textquest.games.tactics import table_loader
from textquest.store.replay_files import read_replay

STATS = ("endurance", "strength", "dexterity", "agility", "intelligence", "mana")


def check(env, observation):
    for name, space in env.observation_space.items():
        outside = np.argwhere((observation[name] < space.low) | (observation[name] > space.high))
        assert observation[name] in space, (name, outside[:3])


def play_at_random(env, steps):
    """Play at random, checking each observation, and return the first."""
    first, info = env.reset(seed=0)
    check(env, first)
    env.action_space.seed(0)
    for _ in range(steps):
        observation, _, over, _, info = env.step(env.action_space.sample(info["action_mask"]))
        check(env, observation)
        if over:
            _, info = env.reset()
    return first


@every_game
def test_stable_baselines3_takes_no_array_for_an_image(game):
    """Its `is_image_space` wants three dimensions of `uint8`, bounded by 0 and 255 throughout."""
    for space in make(game).observation_space.values():
        is_bytes = len(space.shape) == 3 and space.dtype == np.uint8
        assert not (is_bytes and (space.low == 0).all() and (space.high == 255).all())


@every_game
def test_the_bounds_are_no_wider_than_the_legend_and_the_rules(game):
    space, legend = make(game).observation_space, textquest.legend(game)
    assert space["grid"].high[0].max() == max(legend["tile_numbers"].values())
    kinds = space["packs"].high if game == "tactics" else space["grid"].high[1]
    assert kinds.max() == max(legend["kind_numbers"].values())
    for name, fields in make(game).unwrapped.columns.items():
        is_offset = [fields[0] == "present" and field in ("x", "y") for field in fields]
        assert (space[name].low >= np.where(is_offset, -FARTHEST, -1)).all()


@pytest.mark.parametrize(
    ("game", "each", "every"),
    [("crystal", "5-4", 1), ("dungeon", "12", 7), ("tactics", "farina10", 1)],
)
def test_the_last_level_stays_within_bounds_all_the_way_to_a_win(game, each, every):
    replay = read_replay(ROOT / "levels" / game / "solutions" / f"{each}.replay")
    env = make(game, level=each, frame_skip=1).unwrapped
    env.reset(seed=replay.setup.seed)
    for count, action in enumerate(replay.actions()):
        if count % every:  # Arrays cost more than ticks do.
            env.game.step(action)
        else:
            check(env, env.step(number_of(env, action))[0])
    assert env.game.status == "won"


def test_the_far_corner_of_the_last_of_fifty_crystal_maps(tmp_path):
    vast = "C" + "\n" * 990 + ("\n" + " " * 990 + "~" * 10) * 8 + "\n" + " " * 997 + "*~@"
    path = write(tmp_path / "a.toml", level(*["#"] * 49, vast, head=HEAD + "act = 5\n"))
    assert play_at_random(make("crystal", level=path), 100)["hero"][:3].tolist() == [999, 999, 49]


def test_the_far_corner_of_the_last_of_fifty_deadly_caverns(tmp_path):
    small = "[[caverns]]\nname = 'Small'\nrows = '''\n###\n#.#\n###\n'''\n"
    far = [" " * 991 + row for row in ("#" * 9, "#>.....^#", "#.....wb#", "#......@#", "#" * 9)]
    rows = "\n".join(["#", *[""] * 994, *far])
    text = 'format = 1\ngame = "dungeon"\ntitle = "Test"\nhearts = 20\nmenace = 100000000\n'
    text += small * 49 + f"[[caverns]]\nname = 'Vast'\nrows = '''\n{rows}\n'''\n"
    first = play_at_random(make("dungeon", level=write(tmp_path / "a.toml", text)), 30)
    assert first["hero"][[0, 1, 2, 5, 6]].tolist() == [998, 998, 49, 160, 20]


def test_a_count_that_the_rules_do_not_limit_stops_at_its_bound(tmp_path):
    dungeon = make("dungeon", level=write(tmp_path / "a.toml", level_text("@.")))
    tactics = make("tactics")
    dungeon.reset(seed=0), tactics.reset(seed=0)
    dungeon.unwrapped.game.world.hero.aiming = tactics.unwrapped.game.field.turn = 1_000_000
    check(dungeon, dungeon.step(number_of(dungeon, "aim"))[0])
    check(tactics, tactics.step(number_of(tactics, "end"))[0])


def best(kind, quality):
    wares = (thing for thing in table_loader.items().values() if thing.kind == kind)
    return max(wares, key=attrgetter(quality)).name


def test_the_richest_party_against_fifty_of_the_strongest_enemies_on_a_vast_map(tmp_path):
    party = 'format = 1\ngame = "tactics"\nname = "Best"\ngold = 999999\n'
    last_ware = list(table_loader.items().values())[-1].name
    for stat in ("endurance", "strength", "dexterity", "agility", "mana", "mana"):
        stats = dict.fromkeys(STATS, 60) | {stat: 100}
        worn = json.dumps([best("accessory", f"adds.{stat}")] * 2)
        party += f"[[heroes]]\nname = '{stat}'\ngender = 'male'\nworn = {worn}\n"
        party += f"pack = {json.dumps([last_ware] * 10)}\n"
        party += "".join(f"{key} = {value}\n" for key, value in stats.items())
    rows = "\n".join(["."] * 99 + ["." * 1000] * 8 + ["." * 949 + "e" * 50 + "@"])
    quest = f"format = 1\ngame = 'tactics'\nbackground = 'town'\nrows = '''\n{rows}\n'''\n"
    quest += "[[enemies]]\nmark = 'e'\nname = 'Titan'\nbehaviour = 'aggressive'\n"
    quest += f"spell = '{list(table_loader.spells().values())[-1].name}'\n"
    quest += "ap_mod = 250\nhit_mod = 100\nrange = 10\ndefense = 250\nresist = 100\n"
    quest += "".join(f"{stat} = 250\n" for stat in STATS)
    for x, name in enumerate(("Arn", "Ann", "Garg"), 990):
        quest += f"[[allies]]\nat = [{x}, 101]\npreset = '{name}'\n"
    files = {"level": write(tmp_path / "a.qst", quest), "party": write(tmp_path / "a.pty", party)}
    env = make("tactics", **files)
    first, space = play_at_random(env, 10), env.observation_space
    assert (first["enemies"][:, 2:13] == space["enemies"].high[:, 2:13]).all()
    health_and_speed = [2, 3, 4, 5, 8]
    assert (first["heroes"].max(0) == space["heroes"].high[0])[health_and_speed].all()
    assert (first["quest"] == space["quest"].high)[3:5].all()
    assert first["grid"][2].max() == space["grid"].high[2].max()
