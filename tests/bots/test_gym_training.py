"""What learners use: the goal, factored actions, scaled arrays, pictures and the small tasks."""

import gymnasium
import numpy as np
import pyte
import pytest

import textquest
from scripts.task_report import is_task
from tests.bots.environments import make, number_of, passes_check_env
from tests.support.samples import every_game, level, write
from textquest.bots import make_bot, play
from textquest.bots.gym import TASK_STEPS
from textquest.canvas.image import CELL_HEIGHT, CELL_WIDTH
from textquest.games import load_kit

TASKS = [name for name, spec in gymnasium.registry.items() if "task-" in str(spec.kwargs)]


def test_the_task_report_has_the_tasks_and_nothing_else():
    assert [name for name, spec in gymnasium.registry.items() if is_task(spec)] == TASKS


def test_the_goal_is_the_portal_that_leads_to_the_crystal_and_progress_is_paid(tmp_path):
    maps = "1        @  2\n#############", "1     C\n#######", "2 \n##"
    env = make("crystal", level=write(tmp_path / "a.toml", level(*maps)), progress_reward=0.5)
    assert env.reset(seed=0)[0]["goal"].tolist() == [0, 0, -1, 0, 9 + 1 + 6]
    assert [env.step(number_of(env, way))[1] for way in ("right", "left")] == [-0.5, 0.5]
    total, over = 0, False
    while not over:
        way = "left" if env.unwrapped.game.observe()["map"] == 0 else "right"
        observation, reward, over, *_ = env.step(number_of(env, way))
        total += reward
    assert observation["goal"].tolist() == [6, 0, 1, 0, 2]
    assert total == pytest.approx(10 + env.unwrapped.game.score / 1000 + 0.5 * (16 - 2))


def test_factors_name_every_legal_command_and_any_that_the_masks_allow_is_played():
    env = make("tactics", level="farina06", factored=True)
    _, info = env.reset(seed=0)
    env.action_space.seed(0)
    for _ in range(25):
        game, choices = env.unwrapped.game, env.unwrapped.choices
        assert sorted(choices.values()) == sorted(game.legal_actions())
        assert (np.concatenate(info["action_mask"]) == env.unwrapped.action_masks()).all()
        *_, over, _, info = env.step(env.action_space.sample(info["action_mask"]))
        assert not info["illegal"]
        if over:
            _, info = env.reset()


def test_a_factored_action_plays_the_nearest_command_with_its_verb():
    env = make("tactics", factored=True)
    env.reset(seed=0)
    before = env.unwrapped.game.observe()["heroes"][1]
    assert env.step([4, 0, 0, 16, 16])[4]["illegal"]  # Nobody is in range to be attacked.
    assert not env.step([3, 1, 11, 17, 17])[4]["illegal"]
    after = env.unwrapped.game.observe()["heroes"][1]
    assert (after["x"], after["y"]) == (before["x"] + 1, before["y"] + 1)
    for rubbish in (3, [3, 0], [13, 0, 0, 0, 0], [3, -1, 0, 0, 0], [3.0, 0, 0, 0, 0], "moves"):
        with pytest.raises(textquest.IllegalAction, match="expected 5 whole numbers"):
            env.step(rubbish)


@every_game
def test_scaled_arrays_lose_nothing_and_a_view_is_centred_on_the_hero(game):
    raw, scaled = (make(game, view=(9, 7), scaled=flag) for flag in (False, True))
    (whole, _), (small, _) = raw.reset(seed=0), scaled.reset(seed=0)
    assert whole in raw.observation_space and small in scaled.observation_space
    assert (np.packbits(small.pop("grid") > 0, axis=0) == whole["grid"]).all()
    for name, numbers in small.items():
        size = np.expm1(abs(numbers) * np.log1p(np.maximum(raw.observation_space[name].high, 1.0)))
        assert np.allclose(np.sign(numbers) * size, whole[name], rtol=1e-4)
    if game == "tactics":
        assert whole["grid"][2, 3, 4] == 1
    else:
        full = make(game, arrays=["grid"]).reset(seed=0)[0]
        middle = full["grid"].shape[2] // 2
        assert list(full) == ["grid"]
        assert (full["grid"][:, 7:14, middle - 4 : middle + 5] == whole["grid"]).all()


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"factored": True}, "dungeon has no factored actions"),
        ({"progress_reward": 0.1}, "dungeon has no progress reward"),
        ({"progress_reward": True}, "such as 0.01"),
        ({"campaign": "no"}, "expected True or False"),
        ({"retries": 2}, "or campaign=True"),
        ({"view": 9}, "a width and a height"),
        ({"view": (9, 0)}, "a width and a height"),
        ({"arrays": "grid"}, "a list of some of grid, hero"),
        ({"arrays": ["heros"]}, "did you mean 'hero'"),
    ],
)
def test_a_bad_option_is_refused_at_once(options, message):
    with pytest.raises(ValueError, match=message):
        make("dungeon", **options)


@every_game
def test_an_image_and_the_terminal_show_the_same_screen(game, capsys, monkeypatch):
    for name, value in {"COLORTERM": "truecolor", "LC_ALL": "C.UTF-8", "NO_COLOR": ""}.items():
        monkeypatch.setenv(name, value)
    monkeypatch.setenv("COLUMNS", "100"), monkeypatch.setenv("LINES", "30")
    monkeypatch.setenv("TERM", "xterm-256color")
    as_image, on_terminal = (make(game, render_mode=mode) for mode in ("rgb_array", "human"))
    as_image.reset(seed=0), on_terminal.reset(seed=0)
    image, screen = as_image.render(), pyte.Screen(100, 30)
    pyte.Stream(screen).feed(capsys.readouterr().out.replace("\n", "\r\n"))  # As a tty does.
    assert image.shape == (24 * CELL_HEIGHT, 80 * CELL_WIDTH, 3) and screen.cursor.y == 24
    for y, x in np.ndindex(24, 80):
        char, left, top = screen.buffer[y][x], x * CELL_WIDTH, y * CELL_HEIGHT
        pixels = image[top : top + CELL_HEIGHT, left : left + CELL_WIDTH]
        is_background = (pixels == tuple(bytes.fromhex(char.bg))).all(axis=2)
        if char.data == " " or (char.data.isalnum() and char.fg != char.bg):
            assert is_background.any() and is_background.all() == (char.data == " ")
    as_image.step(number_of(as_image, "end" if game == "tactics" else "right"))
    assert (as_image.render() != image).any()


def test_there_are_a_dozen_tasks():
    assert len(TASKS) == 12


@pytest.mark.parametrize("name", TASKS)
def test_a_task_comes_from_its_seed_and_the_experts_win_is_a_replay(name, tmp_path):
    env, levels = gymnasium.make(name).unwrapped, []
    for seed in (*range(6), 0):
        assert env.reset(seed=seed)[0] in env.observation_space
        levels.append(load_kit(env.game).level_text(env.game))
    assert len(set(levels)) == 6 and levels[0] == levels[-1]
    recorder = play(env.game, make_bot(env.game, "expert"), TASK_STEPS * env.frame_skip)
    assert recorder.game.status == "won"
    textquest.save_replay(recorder, tmp_path / "won.replay")
    assert "snapshot" in (tmp_path / "won.replay").read_text()


def test_the_tasks_options_pass_check_env_without_a_warning():
    assert passes_check_env(gymnasium.make(TASKS[-1]), skip_render_check=True)
