"""Which parts of an action a step holds, and which it does once."""

import pytest

from tests.bots.environments import number_of, started
from tests.games.dungeon.scenes import level_text
from tests.support.samples import HEAD, STROLL, level, write


def events(env, *actions):
    """Step the environment, and return the kind of every event on every tick."""
    kinds, kind_of_game = [], type(env.unwrapped.game)
    step = kind_of_game.step

    def noting(game, action):
        kinds.extend(event.kind for event in step(game, action))

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(kind_of_game, "step", noting)
        for action in actions:
            env.step(number_of(env, action))
    return kinds


def hero(env):
    return env.unwrapped.game.observe()["hero"]


@pytest.fixture
def corridor(tmp_path):
    """Three bombs lie just ahead."""
    return write(tmp_path / "corridor.toml", level_text("@b" + "." * 30))


@pytest.fixture
def stroll(tmp_path):
    """With the Crystal Jump and the Crystal Bomb."""
    return write(
        tmp_path / "stroll.toml", level("\n".join(["|"] * 9) + STROLL, head=HEAD + "act = 4\n")
    )


@pytest.mark.parametrize("action", ["next", "previous", "right+next"])
def test_a_step_changes_weapon_once(action):
    env = started("dungeon", level=5)
    before = hero(env)["weapon"]
    assert events(env, action).count("wielded") == 1
    assert hero(env)["weapon"] != before


@pytest.mark.parametrize("skip", [4, 12])
def test_a_step_sets_one_bomb_and_walks_on(corridor, skip):
    env = started("dungeon", level=corridor, frame_skip=skip)
    env.unwrapped.game.step("right")
    for _ in range(2):  # So that his next stride falls inside the step.
        env.unwrapped.game.step("wait")
    before = hero(env)
    events(env, "right+bomb")
    assert (before["bombs"], hero(env)["bombs"]) == (3, 2)
    assert hero(env)["x"] == before["x"] + skip // 4


@pytest.mark.parametrize("skip", [4, 30])
def test_a_step_strikes_once_and_leaves_no_second_blow_waiting(corridor, skip):
    env = started("dungeon", level=corridor, frame_skip=skip)
    once = started("dungeon", level=corridor, frame_skip=1)
    assert events(env, "attack", *["wait"] * 5) == events(once, "attack", *["wait"] * 30) != []


@pytest.mark.parametrize("part", ["centre", "lower", "aim"])
def test_the_other_parts_are_done_once_and_the_direction_is_held(tmp_path, part):
    gear = 'gear = ["Bow", "Tell\'s Ring"]\n'
    path = write(tmp_path / "a.toml", gear + level_text("@......\n" + ".......\n" * 5))
    env, once = (started("dungeon", level=path, frame_skip=skip) for skip in (8, 1))
    for each in (env, once):
        each.unwrapped.game.step("next")
        assert hero(each)["weapon"] == "Bow"
    events(env, "aim", f"down+{part}")
    events(once, *["aim"] * 8, f"down+{part}", *["down"] * 7)
    assert env.unwrapped.game.digest() == once.unwrapped.game.digest()


def test_every_step_of_drag_flips_it_once(stroll):
    env = started("crystal", level=stroll)
    flips = [(events(env, "right+drag").count("drag"), hero(env)["drag"]) for _ in range(3)]
    assert flips == [(1, True), (1, False), (1, True)]


@pytest.mark.parametrize(("skip", "steps", "bombs"), [(40, 1, 1), (10, 2, 2)])
def test_a_step_drops_one_crystal_bomb_as_soon_as_it_can(stroll, skip, steps, bombs):
    env = started("crystal", level=stroll, frame_skip=skip)
    assert events(env, *["bomb_right"] * steps).count("bomb") == bombs


@pytest.mark.parametrize("action", ["right+jump", "crystal_jump", "left+down+thrust_right"])
def test_running_jumping_and_thrusting_are_held(stroll, action):
    env, ticks = (started("crystal", level=stroll, frame_skip=skip) for skip in (20, 1))
    assert events(env, action) == events(ticks, *[action] * 20) != []
    assert env.unwrapped.game.digest() == ticks.unwrapped.game.digest()
