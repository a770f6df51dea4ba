"""`save_replay` writes a file that verifies, or none."""

import random

import pytest

import textquest
from tests.support.commands import run
from tests.support.samples import every_game
from textquest.core import limits
from textquest.store.replay_files import read_replay


def play(recorder, steps, rng):
    for _ in range(steps):
        if recorder.game.status == "playing":
            recorder.step(rng.choice(recorder.game.legal_actions()))
        else:
            recorder.retry()


@every_game
@pytest.mark.parametrize(("before", "after"), [(0, 0), (30, 0), (29, 35), (45, 35)])
def test_going_back_to_a_clone_takes_the_steps_since_out(tmp_path, game, before, after):
    recorder, rng = textquest.Recorder(textquest.new_game(game)), random.Random(before)
    play(recorder, before, rng)
    snapshot = recorder.game.clone()
    play(recorder, 20, rng)
    recorder.retry()
    play(recorder, 20, rng)
    recorder.game = snapshot
    play(recorder, after, rng)
    textquest.save_replay(recorder, path := tmp_path / "run.replay")
    assert run("replay", path, "--verify").exit_code == 0
    assert (read_replay(path).steps, read_replay(path).digest) == (
        before + after,
        recorder.game.digest(),
    )


@every_game
@pytest.mark.parametrize("kept", ["before", "after"])
def test_a_clone_may_be_from_either_side_of_a_retry(tmp_path, game, kept):
    recorder, rng = textquest.Recorder(textquest.new_game(game)), random.Random(1)
    play(recorder, 3, rng)
    snapshots = {"before": recorder.game.clone()}
    recorder.retry()
    snapshots["after"] = recorder.game.clone()
    play(recorder, 3, rng)
    recorder.game = snapshots[kept]
    textquest.save_replay(recorder, path := tmp_path / "run.replay")
    assert run("replay", path, "--verify").exit_code == 0


@every_game
@pytest.mark.parametrize("meddling", ["step", "reseed", "other seed", "other game"])
@pytest.mark.parametrize("after", [0, 5])
def test_a_game_changed_behind_the_recorder_is_not_written(tmp_path, game, meddling, after):
    recorder, rng = textquest.Recorder(textquest.new_game(game)), random.Random(1)
    play(recorder, 5, rng)
    textquest.save_replay(recorder, path := tmp_path / "run.replay")
    earlier = path.read_bytes()
    if meddling == "step":
        recorder.game.step(recorder.game.legal_actions()[-1])
    elif meddling == "reseed":
        recorder.game = recorder.game.clone(seed=99)
    elif meddling == "other seed":
        recorder.game = textquest.new_game(game, seed=99)
    else:
        recorder.game = textquest.new_game("dungeon" if game == "crystal" else "crystal")
    play(recorder, after, rng)
    with pytest.raises(textquest.TextquestError, match="behind its recorder's back"):
        textquest.save_replay(recorder, path)
    assert path.read_bytes() == earlier


@every_game
def test_a_game_and_its_recorder_print_as_one_line(game):
    recorder = textquest.Recorder(textquest.new_game(game, seed=7))
    level = recorder.game.setup.level
    line = f"<Game {game} {level!r}, seed 7, normal: playing at tick 0, score 0>"
    assert str(recorder.game) == line
    assert str(recorder) == f"<Recorder with 0 steps of {line}>"


def test_a_recorder_takes_only_a_game():
    with pytest.raises(textquest.TextquestError, match="a Game"):
        textquest.Recorder("crystal")


def test_a_run_past_the_limit_says_so_and_keeps_all_that_fits(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "REPLAY_TICKS", 40)
    recorder, path = textquest.Recorder(textquest.new_game("crystal")), tmp_path / "run.replay"
    play(recorder, 41, random.Random(1))
    with pytest.warns(UserWarning, match="past a replay's limit of 12 hours"):
        textquest.save_replay(recorder, path)
    assert read_replay(path).steps == 40 and run("replay", path, "--verify").exit_code == 0
