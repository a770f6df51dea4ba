"""Saving and loading games and replays through the public API."""

import pytest

import textquest
import textquest.bots
from tests.support.commands import ROOT, run
from tests.support.samples import solution


def test_a_loaded_replay_gives_the_game_before_each_action():
    pairs = list(solution("crystal", "1-1"))
    assert [game.tick for game, _ in pairs] == [*range(len(pairs))]
    game, action = pairs[-1]
    game.step(action)
    assert game.status == "won"


@pytest.mark.parametrize("name", ["crystal", "dungeon", "tactics"])
def test_a_saved_game_plays_on_alike_and_replaces_only_a_save(tmp_path, name):
    game = textquest.bots.play(textquest.new_game(name), textquest.bots.RandomBot(), 9).game
    textquest.save_game(game, path := tmp_path / "a.save")
    loaded = textquest.load_game(path)
    for each in (game, loaded):
        textquest.bots.play(each, textquest.bots.RandomBot(), 9)
    assert loaded.digest() == game.digest() and run("check", path).exit_code == 0
    (notes := tmp_path / "notes").write_text("mine")
    with pytest.raises(textquest.TextquestError, match="would be lost"):
        textquest.save_game(game, notes)


def test_a_replay_is_not_called_a_damaged_save():
    with pytest.raises(textquest.TextquestError, match="`load_replay` reads it"):
        textquest.load_game(ROOT / "levels/crystal/solutions/1-1.replay")
