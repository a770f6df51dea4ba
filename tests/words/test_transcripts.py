"""Word mode, tried as a new user would: each file has all that a model typed at its first try.

The model read only the program's answers. If a level or a command changes so that its lines no
longer win, have the task tried afresh in the same way.
"""

from pathlib import Path

import pytest

from tests.support.in_words import WordPlayer
from textquest.chargen.character_files import read_character
from textquest.chargen.frontend import open_generator


def play(player, name):
    lines = (Path(__file__).with_name("transcripts") / f"{name}.txt").read_text().splitlines()
    answers = [player.type(line) for line in lines]
    assert player.session.is_over
    player.shell.writer.finish()
    return "\n".join(answers)


@pytest.fixture
def seed_one(monkeypatch):
    """The seed that was given for every new game in these tries."""
    for module in ("games.tactics.screens.session", "chargen.screens.title"):
        monkeypatch.setattr(f"textquest.{module}.fresh_seed", lambda: 1)


@pytest.mark.parametrize(("name", "level"), [("crystal", "1-1"), ("dungeon", "1")])
def test_the_first_level_is_won(tmp_path, name, level):
    player = WordPlayer.practising(tmp_path, name, level)
    game = player.game
    assert "You have won the level" in play(player, name) and game.status == "won"


def test_farinas_first_quest_is_found_from_the_launcher_and_won(tmp_path, seed_one):
    assert "Next quest: Five Hundred Crowns" in play(WordPlayer(tmp_path), "farina")


def test_a_character_is_made(tmp_path, seed_one):
    assert "Skill: Sword" in play(WordPlayer(tmp_path, open_generator), "character")
    assert read_character(next(tmp_path.rglob("borin.pnp"))).current["S"] == 31
