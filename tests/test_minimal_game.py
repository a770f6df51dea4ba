"""A new game needs no bots, arrays or editor, and asking for one gives a clear error."""

import pytest

from tests.support.commands import run
from textquest.bots.gym import TextquestEnv
from textquest.bots.single_run import make_bot
from textquest.core.errors import UnknownName
from textquest.games import load_frontend, load_kit
from textquest.kit import Kit
from textquest.play.frontend import Frontend


@pytest.fixture(autouse=True)
def crystal_without_its_optional_parts(monkeypatch):
    monkeypatch.delattr(type(load_kit("crystal")), "bots")
    monkeypatch.delattr(type(load_kit("crystal")), "array_encoder")
    monkeypatch.delattr(type(load_frontend("crystal")), "editors")


def test_the_optional_parts_need_not_be_written():
    assert not {"bots", "array_encoder"} & Kit.__abstractmethods__
    assert "editors" not in Frontend.__abstractmethods__


def test_a_game_without_bots_still_has_the_random_one():
    game = load_kit("crystal").new_game(None, 0, "normal")
    assert make_bot(game, "random").act(game) in game.legal_actions()
    with pytest.raises(UnknownName, match=r"expert.*random"):
        make_bot(game, "expert")


def test_a_game_without_arrays_has_no_environment():
    with pytest.raises(UnknownName, match="crystal has no arrays"):
        TextquestEnv("crystal")


def test_a_game_without_an_editor_says_so():
    assert "Crystal has no editor" in run("edit", "crystal").output
