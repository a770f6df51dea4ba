"""Saving a party or a game under a name."""

import shutil

from attrs import evolve

from tests.support.commands import ROOT
from textquest.games.tactics.files.parties import read_party
from textquest.games.tactics.files.saved_games import read_game
from textquest.games.tactics.frontend import FRONTEND
from textquest.games.tactics.screens.save_as import save_game, save_party

SAMPLES = ROOT / "saves/formats/v1/player/tactics"


def save_the_game(player):
    save_game(player.shell, read_game(SAMPLES / "games/own.gam"))
    player.press("\x1bd", "own", "enter")


def test_a_failed_save_is_not_called_saved_and_can_be_tried_again(player, tmp_path):
    (tmp_path / "tactics").write_text("In the way.")
    save_the_game(player)
    assert player.sees("Not saved") and "Saved as" not in player.text
    (tmp_path / "tactics").unlink()
    player.choose("Try again")
    assert player.sees("Saved as own.gam") and read_game(tmp_path / "tactics/games/own.gam")


def test_a_game_that_changes_under_the_question_is_asked_about_again(player, tmp_path):
    save_the_game(player)
    save_the_game(player)
    path = tmp_path / "tactics/games/own.gam"
    path.write_text(theirs := path.read_text() + "\n")
    player.choose("Replace it")
    assert player.sees("There is already") and path.read_text() == theirs


def test_a_damaged_game_is_set_aside_and_a_later_versions_is_not_replaced(player, tmp_path):
    save_the_game(player)
    path = tmp_path / "tactics/games/own.gam"
    path.write_text(torn := path.read_text()[:99])
    save_the_game(player)
    player.choose("Replace it")
    assert path.with_name("own.gam.damaged").read_text() == torn
    path.write_text(path.read_text().replace("format = 2", "format = 99"))
    save_the_game(player)
    assert player.sees("Use another name") and "Replace it" not in player.text


def test_a_named_game_can_be_erased_for_good(player, tmp_path):
    save_the_game(player)
    save_the_game(player)
    player.choose("Replace it")
    FRONTEND.open_title(player.shell)
    player.resize(80, 24)
    player.choose("Load a game")
    player.press("delete")
    player.choose("Erase it for good")
    assert list((tmp_path / "tactics/games").iterdir()) == [] and player.sees("None yet")


def test_saving_a_party_names_the_heroes_it_would_lose_and_keeps_comments(player, tmp_path):
    path = shutil.copytree(SAMPLES / "parties", tmp_path / "tactics/parties") / "own.pty"
    party = evolve(read_party(path), name="Own", gold=77)
    path.write_text(f'# Mine.\n{path.read_text()}\n[[heroes]]\npreset = "Quain"\n')
    save_party(player.shell, party)
    player.press("enter")
    assert player.sees("would lose Quain")
    player.choose("Replace it")
    assert read_party(path) == party and "# Mine." in path.read_text()
