"""One replay holds a run through retries, towns and levels, and can be rewound and watched."""

import pytest

import textquest
import textquest.bots
from tests.support.commands import ROOT, verified
from tests.support.in_process import InProcessPlayer
from tests.support.samples import recorded_win, solution
from textquest.app.replay.frames import load_frames
from textquest.app.replay.viewer import ReplayViewer
from textquest.core.game import Content
from textquest.replays import make_replay


def test_gold_that_was_lost_with_the_party_is_not_in_the_score():
    recorder = textquest.Recorder(textquest.new_game("tactics"))
    recorder.game.field.gathered, recorder.game.status = 50, "lost"
    recorder.play_all(["next_level", "next_level"])
    assert recorder.run.report()["score"] == 0


def test_a_clone_from_an_earlier_level_is_refused_and_no_step_is_lost():
    recorder = recorded_win("crystal", "1-1")
    recorder.play_all(["next_level", *["right"] * 9])
    before = recorder.replay()
    with pytest.raises(textquest.TextquestError, match="rewind"):
        recorder.game = recorder.first.clone()
    assert recorder.replay() == before


@pytest.mark.parametrize("after_a_win", [False, True])
def test_taking_over_in_town_sets_out_with_what_was_bought(tmp_path, after_a_win):
    recorder = recorded_win("tactics", "farina01")
    if not after_a_win:
        recorder = textquest.Recorder(textquest.new_game("tactics", party="War_UN"))
    recorder.play_all(["next_level" if after_a_win else "to_town", "buy 0 dagger"])
    frames = load_frames(tmp_path, make_replay(recorder))
    frames.seek(frames.length)
    recorder.next_level()
    assert frames.game_to_take_over().observe() == recorder.game.observe()
    assert "in town" in frames.caption()


def test_a_run_on_an_old_release_goes_on_through_its_old_town(tmp_path):
    old = textquest.load_replay(ROOT / "saves/formats/v1/replays/tactics/farina01.replay")
    recorder = textquest.Recorder(old.start())
    recorder.play_all([*old.actions, "next_level", "next_level", "end"])
    assert (recorder.game.setup.level, recorder.game.setup.content) == ("farina02", Content(1))
    textquest.save_replay(recorder, tmp_path / "a.replay")
    assert verified(tmp_path / "a.replay")["digest"] == recorder.game.digest()


def test_a_replay_carries_every_changed_level_that_it_played(monkeypatch):
    recorder = recorded_win("crystal", "1-1")
    monkeypatch.setattr("textquest.store.releases.latest_release", lambda game: 0)
    recorder.next_level()
    maps = [name for name, _ in make_replay(recorder).setup.content.files if "maps/" in name]
    assert maps == ["maps/1-1.toml", "maps/1-2.toml"]


@pytest.mark.parametrize("back", [0, 1, 3, 4, 5, 6, 400, "all"])
def test_a_rewind_leaves_the_recording_of_a_shorter_run(back):
    entries = [*solution("crystal", "1-1").actions, "next_level", "right", "retry", "left", "left"]
    back = len(entries) if back == "all" else back
    whole, shorter = (textquest.Recorder(textquest.new_game("crystal")) for _ in range(2))
    whole.play_all(entries)
    shorter.play_all(entries[: len(entries) - back])
    assert whole.rewind(back).digest() == shorter.game.digest()
    assert whole.replay() == shorter.replay() and whole.run.report() == shorter.run.report()
    with pytest.raises(textquest.TextquestError, match="the steps recorded"):
        whole.rewind(len(entries) + 1)


def test_the_viewer_seeks_by_level_shows_the_input_and_lets_you_take_over(tmp_path):
    recorder = recorded_win("crystal", "1-1")
    recorder.play_all(["next_level", *["right"] * 90])
    player = InProcessPlayer(tmp_path)
    player.open(ReplayViewer(player.shell, load_frames(tmp_path, make_replay(recorder)), False))
    player.press("space", "]", ".", ".")
    assert " 1-2 · tick 2 · input: right " in player.text
    player.press("t")
    assert player.game.setup.level == "1-2" and 2 < player.game.tick < 20
    player.press("esc", "esc", "[")
    assert " 1-1 · tick 0 " in player.text


def recording(folder, game):
    player = InProcessPlayer(folder / "saves")
    player.practise(game, folder / "a.replay")
    return player


def test_a_persons_recording_goes_on_to_the_next_level(tmp_path):
    recorder = recorded_win("crystal", "1-1")
    last = solution("crystal", "1-1").actions[-1]
    player = recording(tmp_path, recorder.rewind(1))
    player.shell.stack[-1].step(last)
    player.watch(1.5)
    player.press("enter", "right")
    played = player.game
    player.quit()
    assert verified(tmp_path / "a.replay")["digest"] == played.digest()
    assert played.setup.level == "1-2"


def test_a_persons_recording_holds_the_shopping_that_wasnt_undone(tmp_path):
    recorder = recorded_win("tactics", "farina01")
    last = solution("tactics", "farina01").actions[-1]
    player = recording(tmp_path, recorder.rewind(1))
    player.shell.stack[-1].controller.play(last)
    player.watch(8)
    player.press("enter")
    assert "Play the quest" in player.text and "Change quest" not in player.text
    town = player.shell.stack[-1]
    town._town_session.run("", "buy 0 dagger")
    town._town_session.run("", "buy 1 dagger")
    town._town_session.undo()
    town.open_battle(battle := town._campaign.set_out())
    player.quit()
    actions = textquest.load_replay(tmp_path / "a.replay").actions
    assert actions == [last, "next_level", "buy 0 dagger", "next_level"]
    assert verified(tmp_path / "a.replay")["digest"] == battle.digest()
