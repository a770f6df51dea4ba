"""Episodes that start from a password, go on through levels, and are recorded."""

import gymnasium
import pytest

import textquest
from tests.bots.environments import health, make, name_of, number_of
from tests.support.samples import STROLL, level, solution, write
from textquest.core.game import Setup
from textquest.games import load_kit


def play(env, actions):
    """Return the total reward, and the last step's flags and info."""
    steps = [env.step(number_of(env, action))[1:] for action in actions]
    assert not any(terminated or truncated for _, terminated, truncated, _ in steps[:-1])
    return sum(step[0] for step in steps), *steps[-1][1:]


def test_a_password_gives_its_level_and_difficulty():
    password = load_kit("crystal").password(Setup("crystal", "2-3", difficulty="hard"))
    env = make("crystal", password=password)
    env.reset(seed=4)
    assert env.unwrapped.game.digest() == textquest.new_game(password=password, seed=4).digest()
    with pytest.raises(ValueError, match="one or the other"):
        make("crystal", password=password, level="1-1")
    with pytest.raises(ValueError, match="that password is for Crystal"):
        make("dungeon", password=password)


@pytest.mark.parametrize(
    ("game", "first", "second"), [("crystal", "1-1", "1-2"), ("tactics", "farina01", "farina02")]
)
def test_a_campaign_goes_on_with_new_time_and_is_one_replay(game, first, second, tmp_path):
    replay = solution(game, first)
    actions, won = replay.actions, replay.start()
    options = {"frame_skip": 1, "max_episode_steps": len(actions), "record": tmp_path / "runs"}
    env = make(game, campaign=True, **options)
    env.reset(seed=won.setup.seed)
    start = health(game, won.observe())
    for action in actions:
        won.step(action)
    total, terminated, truncated, info = play(env, actions)
    assert total == pytest.approx(10 + won.score / 1000 + health(game, won.observe()) - start)
    assert (terminated, truncated, info["level"], info["levels_won"]) == (False, False, second, 1)
    assert (info["status"], info["score"], info["level_steps"]) == ("playing", won.score, 0)
    # Nothing is paid for the health that comes back, or for the new level's enemies.
    assert play(env, [{"crystal": "wait", "tactics": "stay 0"}[game]])[:3] == (0, False, False)
    env.close()
    (file,) = (tmp_path / "runs").iterdir()
    *_, (last, action) = textquest.load_replay(file)
    last.step(action)
    assert last.digest() == env.unwrapped.game.digest()


def test_a_level_of_a_campaign_can_run_out_of_time():
    env = gymnasium.make(make("dungeon", campaign=True, max_episode_steps=3).spec)
    env.reset(seed=0)
    assert play(env, ["wait"] * 3)[1:3] == (False, True)


def test_an_endless_campaign_goes_down_until_the_one_death():
    env = make("dungeon", level="endless", campaign=True, retries=3)
    env.reset(seed=1)
    world = env.unwrapped.game.world
    world.enter(world.level.stairs)
    assert play(env, ["wait"])[1:3] == (False, False)
    assert load_kit("dungeon").depth(env.unwrapped.game) == 2
    env.unwrapped.game.world.hero.hp = 0
    assert play(env, ["wait"])[1:3] == (True, False)


def test_a_retry_costs_ten_and_takes_back_what_the_attempt_earned():
    env = make("dungeon", campaign=True, retries=1)
    env.reset(seed=0)
    world = env.unwrapped.game.world
    world.score, world.hero.hp = 50_000, 0
    assert play(env, ["wait"])[:3] == (pytest.approx(-10), False, False)
    env.unwrapped.game.world.hero.hp = 0
    _, terminated, _, info = play(env, ["wait"])
    assert (terminated, info["status"], info["is_success"]) == (True, "lost", False)


def test_every_episode_that_was_played_gets_its_own_file(tmp_path):
    path, folder = write(tmp_path / "a.toml", level(STROLL)), tmp_path / "runs"
    envs = gymnasium.make_vec(name_of("crystal"), 2, level=path, record=folder, frame_skip=500)
    for _ in range(2):
        envs.reset(seed=[5, 5])
        _, _, terminated, _, info = envs.step([number_of(envs.envs[0], "right")] * 2)
        assert terminated.all() and info["is_success"].all()
    envs.reset()
    envs.close()
    names = {f"a.seed5{number}.replay" for number in ("", "-2", "-3", "-4")}
    assert {file.name for file in folder.iterdir()} == names
    with pytest.raises(textquest.TextquestError, match="not a folder"):
        make("crystal", record=path)


def test_the_events_that_end_a_level_are_placed_from_where_the_hero_was():
    env = make("dungeon", campaign=True)
    env.reset(seed=0)
    world = env.unwrapped.game.world
    world.enter(world.level.stairs)
    observation, *_, info = env.step(number_of(env, "wait"))
    won = textquest.legend("dungeon")["event_numbers"]["won"]
    assert info["level"] == "2" and [1, 0, 0, won, 0, 0] in observation["events"].tolist()
