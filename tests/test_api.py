"""The public Python API."""

import json

import pytest

import textquest
from tests.support.commands import python, run
from tests.support.samples import LAIR, STROLL, ZOO, level, mash, start, stroll, write
from textquest.bots import make_bot
from textquest.core.game import Setup
from textquest.games import load_kit
from textquest.store.replay_files import read_replay

KIT = load_kit("crystal")


@pytest.fixture
def game(tmp_path):
    return start(tmp_path, ZOO, LAIR, seed=7)


def test_a_game_starts_as_it_was_asked_to():
    game = textquest.new_game("Crystal", level="1-1", seed=7, difficulty="HARD")
    assert game.setup == Setup("crystal", "1-1", 7, "hard")
    assert (game.status, game.tick, game.score) == ("playing", 0, 0)
    assert {"wait", "right", "right+jump"} <= set(game.legal_actions())
    assert textquest.new_game("crystal").setup == Setup("crystal", "1-1")


def test_an_observation_is_plain_json(game):
    view = game.observe()
    assert {"hero", "actors", "tiles", "inventory"} <= view.keys()
    assert json.loads(json.dumps(view)) == view


@pytest.mark.parametrize("action", ["fly", "", "retry", None, ["right"]])
def test_an_illegal_action_changes_nothing(game, action):
    before = KIT.snapshot(game)
    with pytest.raises(textquest.IllegalAction):
        game.step(action)
    assert KIT.snapshot(game) == before


def test_a_finished_game_takes_no_action(tmp_path):
    game = stroll(tmp_path).game
    assert game.legal_actions() == []
    with pytest.raises(textquest.IllegalAction, match="already won"):
        game.step("wait")


def test_a_clone_is_independent_and_has_the_same_future(game):
    before, trial = KIT.snapshot(game), game.clone()
    future = mash(trial, 300).game.digest()
    assert KIT.snapshot(game) == before
    assert mash(game, 300).game.digest() == future


def test_a_reseeded_clone_has_other_luck(game):
    def actors_later(seed):
        return mash(game.clone(seed=seed), 90).game.observe()["actors"]

    assert game.clone(seed=1).observe() == game.observe()
    assert actors_later(1) == actors_later(1) != actors_later(2)


def test_rendering_shows_the_game_and_leaves_it_alone(game):
    before = game.digest()
    lines = textquest.render(game).split("\n")
    assert [len(line) for line in lines] == [80] * 24
    assert all(map(str.isprintable, lines))
    assert textquest.render(mash(game.clone(), 30).game).split("\n") != lines
    assert game.digest() == before


def test_a_password_starts_its_level():
    password = KIT.password(Setup("crystal", "1-1", difficulty="easy"))
    game = textquest.new_game(password=password.lower(), seed=3)
    assert game.setup == Setup("crystal", "1-1", 3, "easy")
    with pytest.raises(ValueError, match="one or the other"):
        textquest.new_game("crystal", "1-1", password=password)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({}, "name a game"),
        ({"game": "cristal"}, "did you mean 'crystal'"),
        ({"game": "crystal", "level": "1-1x"}, "did you mean '1-1'"),
        ({"game": "crystal", "level": "1.1"}, "did you mean '1-1'"),
        ({"game": "crystal", "level": "x" * 5000}, "unknown level"),
        ({"game": "crystal", "level": "absent.TOML"}, "could not be read: no such file"),
        ({"game": "crystal", "level": "~my levels/a"}, "could not be read: no such file"),
        ({"game": "crystal", "difficulty": "hrad"}, "did you mean 'hard'"),
        ({"password": "ABCD"}, "too short"),
    ],
)
def test_a_bad_request_names_its_cause(arguments, message):
    with pytest.raises(textquest.TextquestError, match=message):
        textquest.new_game(**arguments)


def test_a_path_is_a_file_even_if_it_is_named_like_a_built_in_level(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    path = write(tmp_path / "1-1", level(STROLL)).relative_to(tmp_path)
    names = [textquest.new_game("crystal", each).setup.level for each in (path, "./1-1", "1-1")]
    assert names == ["./1-1", "./1-1", "1-1"]


def test_only_a_won_built_in_level_leads_on(tmp_path):
    assert textquest.next_game(stroll(tmp_path).game) is None
    with pytest.raises(ValueError, match="this one is playing"):
        textquest.next_game(textquest.new_game("crystal"))


@pytest.mark.parametrize(
    ("prepare", "holds_its_level"),
    [
        (lambda game: game, False),
        (lambda game: game.clone(seed=5), True),
        (lambda game: mash(game, 9).game, True),
    ],
    ids=["new", "reseeded", "under way"],
)
def test_a_saved_run_verifies_wherever_it_began(tmp_path, prepare, holds_its_level):
    recorder = mash(prepare(textquest.new_game("crystal", "1-1", seed=-3)), 40)
    textquest.save_replay(recorder, path := tmp_path / "run.replay")
    result = run("replay", path, "--verify", "--json")
    assert (result.exit_code, json.loads(result.stdout)["digest"]) == (0, recorder.game.digest())
    assert (read_replay(path).snapshot is not None) == holds_its_level


def test_playing_imports_no_terminal_library():
    program = """
import sys, textquest, textquest.bots
game = textquest.new_game("crystal")
textquest.bots.play(game, textquest.bots.RandomBot(), max_steps=5)
game.observe(), game.digest(), textquest.render(game)
print(game.tick, *{"blessed", "curses", "termios", "tty", "textquest.term"} & sys.modules.keys())
"""
    result = python("-c", program)
    assert (result.stdout, result.stderr) == ("5\n", "")


def test_a_game_in_progress_stands_for_its_name(game):
    assert textquest.legend(game) == textquest.legend("crystal")
    assert repr(make_bot(game, "expert")) == "<expert bot for crystal, seed 0>"


@pytest.mark.parametrize("leads_on", [textquest.next_game, textquest.next_town])
def test_a_call_that_comes_too_soon_is_one_of_our_errors(game, leads_on):
    with pytest.raises(textquest.TextquestError, match="only a"):
        leads_on(game)
