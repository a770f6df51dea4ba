"""Updating or removing a pack loses no save and no replay."""

import shutil

import pytest

import textquest
from tests.packs.small_packs import GAMES, NAMES, in_saves, install, level_text, make_pack, win
from tests.support.commands import run
from textquest.core.errors import BadFile
from textquest.games import load_kit
from textquest.games.tactics.files.saved_games import game_text, read_game
from textquest.games.tactics.files.snapshot import Progress


@pytest.fixture(params=GAMES)
def saved(request, tmp_path, saves):
    """An installed pack's folder, and a save at its second level, with its own item in hand."""
    install(saves, folder := make_pack(tmp_path / "cellars", request.param, own=True))
    game = textquest.next_game(win(textquest.new_game(pack="Three Cellars")).game)
    textquest.save_game(game, tmp_path / "a.save")
    return folder, game, lambda: textquest.load_game(tmp_path / "a.save")


def title_of(game):
    return (game.field.quest if game.setup.game == "tactics" else game.world.level).title


def test_a_save_finishes_its_level_as_it_was_and_goes_on_in_the_newer_copy(saves, saved):
    folder, before, load = saved
    make_pack(folder, before.setup.game, [*NAMES, "four"], own=True)
    for name in ("two", "three"):
        next(folder.glob(f"{name}.*")).write_text(level_text(before.setup.game, "new", own=True))
    install(saves, folder)
    game = load()
    assert (game.digest(), title_of(game)) == (before.digest(), "Cellar Two")
    game = textquest.next_game(win(game).game)
    assert title_of(game) == "Cellar New"
    assert textquest.next_game(win(game).game).setup.level == "four"


@pytest.mark.parametrize("names", [NAMES, ("one", "three"), ("one", "renamed", "last")])
def test_a_save_outlasts_the_loss_of_its_level_its_monsters_and_its_items(saves, saved, names):
    folder, before, load = saved
    install(saves, make_pack(folder, before.setup.game, names))
    game = load()
    assert game.digest() == before.digest()
    following = textquest.next_game(win(game).game)
    assert following.setup.level == names[-1] and "adle" not in str(following.observe())
    assert before.setup.game != "tactics" or following.party.worth == game.party.worth
    assert textquest.next_game(win(following).game) is None


def test_a_save_opens_without_its_pack_and_goes_on_once_that_is_back(tmp_path, saves, saved):
    folder, before, load = saved
    in_saves(saves, "uninstall", "cellars")
    game = load()
    assert game.digest() == before.digest()
    textquest.save_game(win(game).game, tmp_path / "a.save")
    with pytest.raises(BadFile, match="install the pack again"):
        textquest.next_game(game)
    install(saves, folder)
    assert textquest.next_game(load()).setup.level == "three"


def test_a_replay_verifies_without_its_pack_and_holds_no_path_or_other_level(
    tmp_path, saves, saved
):
    folder, before, load = saved
    resumed = load()
    resumed.step("end" if before.setup.game == "tactics" else "wait")
    for name, game in {"whole": before, "resumed": resumed}.items():
        textquest.save_replay(win(game), tmp_path / f"{name}.replay")
    in_saves(saves, "uninstall", "cellars")
    shutil.rmtree(folder)
    for path in tmp_path.glob("*.replay"):
        assert " won after" in run("replay", path, "--verify").stdout
        assert str(tmp_path) not in path.read_text() and "Cellar Three" not in path.read_text()
        run("replay", path, "--to-script", script := path.with_suffix(".toml"))
        assert " won after" in run("script", script).stdout


def test_a_save_from_a_folder_finds_that_folder_again(tmp_path, saves):
    folder = make_pack(tmp_path / "cellars")
    install(saves, folder)
    textquest.save_game(win(textquest.new_game(pack=folder)).game, tmp_path / "a.save")
    (folder / "two.toml").write_text(level_text("dungeon", "draft"))
    assert title_of(textquest.next_game(textquest.load_game(tmp_path / "a.save"))) == "Cellar Draft"
    shutil.rmtree(folder)
    assert title_of(textquest.next_game(textquest.load_game(tmp_path / "a.save"))) == "Cellar Two"


def test_a_save_names_no_home_folder_and_moves_with_its_saves_folder(tmp_path, saves, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    for name, folder in {"far": tmp_path / "far", "near": saves / "dungeon/packs/near"}.items():
        game = textquest.new_game(pack=make_pack(folder, title=name))
        textquest.save_game(win(game).game, tmp_path / f"{name}.save")
    monkeypatch.setenv("TEXTQUEST_SAVES", str(saves.rename(tmp_path / "moved")))
    for path in (tmp_path / "far.save", tmp_path / "near.save"):
        assert str(tmp_path) not in path.read_text()
        assert textquest.next_game(textquest.load_game(path)).setup.pack.title == path.stem


def test_a_named_save_of_quest_creator_keeps_its_pack(tmp_path, saves):
    folder = make_pack(tmp_path / "cellars", "tactics", own=True)
    game = textquest.next_game(win(textquest.new_game(pack=folder)).game)
    (path := tmp_path / "a.gam").write_text(game_text(Progress.of(game)))
    shutil.rmtree(folder)
    assert read_game(path).battle.digest() == game.digest()


@pytest.mark.parametrize("game", GAMES)
def test_a_save_on_the_first_level_keeps_its_password_without_its_pack(tmp_path, saves, game):
    install(saves, make_pack(tmp_path / "cellars", game, own=True))
    textquest.save_game(first := textquest.new_game(pack="cellars"), tmp_path / "a.save")
    text = load_kit(game).password(first.setup)
    assert in_saves(saves, "uninstall", "cellars").exit_code == 0
    loaded = textquest.load_game(tmp_path / "a.save")
    assert load_kit(game).password(loaded.setup) == (None if game == "dungeon" else text)


def test_a_party_keeps_its_password_when_its_gear_needs_more_or_its_file_breaks(tmp_path, saves):
    folder = make_pack(tmp_path / "cellars", "tactics", own=True, more='party = "own.pty"')
    party = 'format = 1\nname = "Cooks"\n[[heroes]]\npreset = "Arn"\nworn = ["Ladle"]'
    (folder / "own.pty").write_text(party)
    textquest.save_game(first := textquest.new_game(pack=folder), tmp_path / "a.save")
    kit = load_kit(first)
    text = kit.password(first.setup)
    (folder / "own.pty").write_text(party.replace("Ladle", "Dagger"))
    (folder / "tables/weapons.csv").write_text(
        "name,like,price,needs_agility\nLadle,Dagger,70,100\n"
    )
    assert kit.password(textquest.load_game(tmp_path / "a.save").setup) == text
    (folder / "tables/weapons.csv").write_text("name,like\nLadle,Dagger\n")
    (folder / "own.pty").write_text("name = ")
    assert kit.password(textquest.load_game(tmp_path / "a.save").setup) is None
