"""The Gymnasium environments: their actions, masks, rewards and grids."""

import gymnasium
import numpy as np
import pytest

import textquest
from tests.bots.environments import health, make, name_of, number_of, passes_check_env, started
from tests.support.commands import ROOT
from tests.support.samples import STROLL, every_game, level, write
from textquest.games import load_kit
from textquest.games.tactics import table_loader
from textquest.games.tactics.action_factors import MAX_MOVEMENT
from textquest.games.tactics.rules.party import MAX_STAT
from textquest.games.tactics.rules.stats import AGILITY_PER_STEP
from textquest.store.replay_files import read_replay


@every_game
def test_it_passes_check_env_without_a_warning(game):
    assert passes_check_env(make(game, render_mode="ansi"))


@every_game
def test_on_every_level_the_mask_is_the_legal_actions_and_the_arrays_fit(game):
    env = make(game)
    env.action_space.seed(0)
    for each in load_kit(game).built_in_ids():
        observation, info = env.reset(seed=1, options={"level": each})
        for _ in range(4):
            choices = env.unwrapped.choices
            legal = [choices[n] for n in np.flatnonzero(info["action_mask"])]
            # In tactics, a seventh fighter's commands have no numbers until someone has acted.
            ready = [h["id"] for h in env.unwrapped.game.observe().get("heroes", ()) if h["ready"]]
            waiting = [[str(number)] for number in ready[6:]]
            offered = [
                a for a in env.unwrapped.game.legal_actions() if a.split()[1:2] not in waiting
            ]
            # The flasks of the endless caverns have numbers only in their own environment.
            assert sorted(legal) == sorted(
                a for a in offered if game != "dungeon" or "use_" not in a
            )
            assert observation in env.observation_space and info["level"] == each
            observation, _, over, _, info = env.step(env.action_space.sample(info["action_mask"]))
            if over:
                break


@pytest.mark.parametrize(
    ("game", "each"), [("crystal", "1-1"), ("dungeon", "1"), ("tactics", "farina06")]
)
def test_a_solution_wins_by_numbers_and_earns_the_documented_return(game, each):
    replay = read_replay(ROOT / "levels" / game / "solutions" / f"{each}.replay")
    env = make(game, level=each, frame_skip=1, max_episode_steps=replay.steps + 1)
    env.reset(seed=replay.setup.seed)
    played = env.unwrapped.game
    start, total = health(game, played.observe()), 0
    for action in replay.actions():
        _, reward, terminated, truncated, info = env.step(number_of(env, action))
        total += reward
    assert (terminated, truncated, info["status"]) == (True, False, "won")
    assert (played.digest(), info["action_mask"].any()) == (replay.digest, False)
    assert total == pytest.approx(10 + played.score / 1000 + health(game, played.observe()) - start)


def test_a_skip_holds_the_action_and_stops_where_the_game_ends(tmp_path):
    path = write(tmp_path / "a.toml", level(STROLL))
    env, game = make("crystal", level=path, frame_skip=70), textquest.new_game("crystal", path)
    env.reset(seed=0)
    right = number_of(env, "right")
    assert env.step(right)[4]["tick"] == 70
    while game.status == "playing":
        game.step("right")
    assert env.step(right)[2] and env.unwrapped.game.digest() == game.digest()


def test_running_out_of_steps_is_not_an_ending_but_leaving_is():
    env = make("tactics", max_episode_steps=1)
    env.reset(seed=0)
    assert env.step(number_of(env, "stay 0"))[1:4] == (0, False, True)
    env.reset(seed=0)
    home = "move 0 {} {}".format(*env.unwrapped.game.observe()["portal"])
    assert env.step(number_of(env, home))[1:3] == (-10, True)


@pytest.mark.parametrize(("game", "ticks"), [("crystal", 4), ("tactics", 0)])
def test_a_masked_action_is_flagged_and_one_out_of_range_is_refused(game, ticks):
    env = make(game)
    _, info = env.reset(seed=0)
    *_, info = env.step(np.argmin(info["action_mask"]))
    assert (info["illegal"], info["tick"]) == (True, ticks)
    for rubbish in (env.action_space.n, -1, 1.5, None, "wait", [1], np.array([1, 2])):
        with pytest.raises(textquest.IllegalAction, match="expected 0 to"):
            env.step(rubbish)
    assert env.step(np.array(0))[4]["illegal"] is False


@pytest.mark.parametrize("given", [3, "3", [3], range(3, 4), np.array([3, 3]), np.int64(3)])
def test_a_dungeon_level_may_be_given_as_a_number(given):
    env = make("dungeon", level=given)
    assert env.reset()[1]["level"] == "3"
    assert env.reset(options={"level": 2})[1]["level"] == "2"


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"level": ["farina01", "farina1"]}, "did you mean 'farina"),
        ({"frame_skip": 4}, "expected 1 in a game of turns"),
        ({"frame_skip": 1.0}, "frame_skip is 1.0"),
        ({"party": "War_UM"}, "did you mean 'War_UN'"),
    ],
)
def test_a_bad_argument_is_refused_at_once(options, message):
    with pytest.raises(ValueError, match=message):
        make("tactics", **options)


@pytest.mark.parametrize("game", ["crystal", "dungeon"])
def test_the_grid_is_the_observation_round_the_hero(game):
    env, legend = make(game), textquest.legend(game)
    kinds = {number: kind for kind, number in legend["kind_numbers"].items()}
    drawn = 0
    for each in load_kit(game).level_ids():
        tiles, actors, _ = env.reset(seed=0, options={"level": each})[0]["grid"].tolist()
        view = env.unwrapped.game.observe()
        left, top = view["hero"]["x"] - len(tiles[0]) // 2, view["hero"]["y"] - len(tiles) // 2
        listed = {(actor["x"], actor["y"], actor["kind"]) for actor in view["actors"]}
        for y, row in enumerate(tiles, top):
            for x, number in enumerate(row, left):
                inside = 0 <= y < len(view["tiles"]) and 0 <= x < len(view["tiles"][0])
                meaning = legend["tiles"][view["tiles"][y][x]] if inside else None
                assert number == legend["tile_numbers"].get(meaning, 0)
                kind = kinds.get(actors[y - top][x - left])
                assert (x, y, kind) in listed if kind else (x, y) not in {at[:2] for at in listed}
                drawn += bool(kind)
    assert drawn


def test_the_tactics_arrays_agree_with_the_observation():
    env = make("tactics", level="farina02")
    arrays, _ = env.reset(seed=0)
    view = env.unwrapped.game.observe()
    columns = "x y hp mp max_hp max_mp ap hit movement range defense resist".split()  # noqa: SIM905
    for table, units, first in (("heroes", view["heroes"], 1), ("enemies", view["actors"], 7)):
        for row, unit in enumerate(units):
            assert arrays[table][row, :12].tolist() == [unit[name] for name in columns]
            assert arrays["grid"][2, unit["y"], unit["x"]] == first + row
    assert [number_of(env, action) for action in ("end", "stay 1")] == [0, 3 + 1320 + 1199]


def test_a_command_is_looked_up_by_any_kind_of_integer_and_nothing_else():
    choices = started("tactics").unwrapped.choices
    move = min(number for number in choices if choices[number].startswith("move"))
    assert choices[np.int64(move)] == choices[np.uint16(move)] == choices[move]
    assert not any(key in choices for key in (-1, np.int64(-1), 10**6, "end", None))


def test_the_swiftest_hero_has_a_number_for_every_move():
    boost = max(thing.adds.agility for thing in table_loader.items().values())
    assert (MAX_STAT + 2 * boost) // AGILITY_PER_STEP <= MAX_MOVEMENT


@every_game
def test_vector_environments_agree_in_this_process_and_in_others(game):
    def rollout(mode):
        envs = gymnasium.make_vec(name_of(game), 2, mode, level="all", max_episode_steps=3)
        seen = [envs.reset(seed=0)]
        for _ in range(9):
            last = [np.flatnonzero(mask)[-1] for mask in seen[-1][-1]["action_mask"]]
            seen.append(envs.step(np.array(last)))
        envs.close()
        return [(step[0]["grid"].tobytes(), *step[-1]["level"]) for step in seen]

    here = rollout("sync")
    assert here == rollout("async")
    assert len({each for _, *levels in here for each in levels}) > 2
