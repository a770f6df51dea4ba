"""Playing packs through the menus."""

import json
import re

import pytest

import textquest
from tests.games.tactics.screen_driver import Tactician, saved
from tests.packs.small_packs import GAMES, in_saves, install, level_text, make_pack
from tests.support.commands import run
from tests.support.in_process import InProcessPlayer
from tests.support.player import KEYS, pasted
from textquest.bots import make_bot
from textquest.games import LISTINGS, load_frontend, load_kit
from textquest.games.tactics.files import parties
from textquest.play.level_start import play_single_level
from textquest.store.built_in_content import read_built_in
from textquest.store.scores import best_scores

STORIES = 'story = "Mind the cheese."\nending = "It was a mouse."\n'


def open_pack(player, game):
    player.choose(LISTINGS[game].title, "Packs", "Three Cellars")


def walk_to_the_end(player):
    player.hold(KEYS["right"], 1.2)
    player.watch(3)


def password_on_screen(player):
    return re.search(r"assword:? +([-0-9A-Z]+)", player.text)[1]


def test_a_crystal_pack_has_story_powers_records_level_select_and_an_ending(
    tmp_path, saves, player
):
    folder = make_pack(tmp_path / "cellars", "crystal", ["1-1", "two"], own=True, more=STORIES)
    second = level_text("crystal", "two").replace(
        "[[maps]]", 'act = 2\nstory = "Deeper."\n[[maps]]'
    )
    (folder / "two.toml").write_text(second)
    install(saves, folder)
    player.choose("Crystal")
    assert re.search("Packs +Three Cellars", player.text)
    player.choose("Packs", "Three Cellars", "New game", "Normal", "Slot 1")
    assert player.sees("Mind the cheese.")
    player.choose("Set out")
    walk_to_the_end(player)
    player.choose("On to level 2: Cellar Two")
    assert player.sees("You gain Crystal Jump") and "Four crystals" not in player.text
    player.choose("Go on")
    assert player.sees("Deeper.")
    player.choose("Go on")
    walk_to_the_end(player)
    player.choose("Go home")
    assert player.sees("It was a mouse.")
    player.choose("Go on", "Rest")
    assert player.sees("New Game+") and "Continue" not in player.text
    player.choose("Load a game")
    assert player.sees("Three Cellars 2: Cellar Two")
    player.press("esc")
    player.choose("Level select")
    assert player.sees("1  Cellar 1-1") and player.sees("best 0:00")
    player.press("esc", "esc", "esc")
    assert player.sees("Your levels") and "Level select" not in player.text


def test_a_dungeon_pack_is_resumed_by_password_elsewhere_and_has_its_own_board(
    tmp_path, saves, player
):
    install(
        saves,
        folder := make_pack(tmp_path / "cellars", names=["one", "two"], own=True, more=STORIES),
    )
    open_pack(player, "dungeon")
    player.choose("New game", "Slot 1", "Go on")
    walk_to_the_end(player)
    password, friend = password_on_screen(player), InProcessPlayer(tmp_path / "friend")
    friend.choose("Enter a password")
    friend.press(pasted(password), "enter")
    assert friend.sees("isn't installed")
    install(tmp_path / "friend", folder)
    friend.press("enter")
    assert friend.sees("Level 2") and "Ladle" in friend.game.world.hero.gear
    friend.press("esc")
    assert friend.sees(password)
    friend.choose("Resume")
    walk_to_the_end(friend)
    friend.choose("On to the ending")
    assert friend.sees("It was a mouse.") and "endless" not in friend.text
    friend.quit()
    assert [score.mode for score in best_scores(tmp_path / "friend")] == ["“Three Cellars”"]


def test_a_win_whose_pack_is_gone_says_so_and_is_kept(tmp_path, saves, player):
    install(saves, folder := make_pack(tmp_path / "cellars"))
    open_pack(player, "dungeon")
    player.choose("New game", "Slot 1")
    walk_to_the_end(player)
    player.press("esc", "esc", "delete")
    player.choose("Uninstall it")
    player.press("esc")
    player.choose("Continue")
    player.watch(1)
    player.choose("The next level can't be opened")
    assert player.sees("isn't here; install the pack")
    player.press("esc", "esc")
    player.choose("Packs", "Install a pack…")
    player.press(pasted(str(folder)), "enter")
    player.press("esc")
    player.choose("Continue")
    assert player.sees("On to level 2: Cellar Two")


@pytest.fixture
def tactician(saves):
    player = Tactician(saves)
    yield player
    player.quit()


def win_quest(player):
    """Give the charger's orders to the battle on screen."""
    player.click("Play the quest")
    for answer in ("Go without hiring", "Go as we are", "Set out"):
        if answer in player.text:
            player.choose(answer)
    bot, controller = make_bot("tactics", "charger"), player.controller
    while (battle := controller.undoable.battle).status == "playing":
        controller.play(bot.act(battle))
        player.settle()
    player.watch(1)


def test_a_tactics_pack_has_its_party_shops_passwords_proofs_and_ending(saves, tactician):
    more, player = STORIES + 'party = "Duo_EQ"', tactician
    folder = make_pack(
        saves / "tactics" / "packs" / "own", "tactics", ["one", "two"], True, more=more
    )
    open_pack(player, "tactics")
    player.choose("New game")
    assert player.sees("Mind the cheese.")
    player.choose("Go to town")
    win_quest(player)
    password = password_on_screen(player)
    assert json.loads(in_saves(saves, "password", password, "--json").stdout)["level"] == "two"
    player.choose("Next quest: Cellar Two")
    assert password not in player.text  # Spectators may watch the town.
    assert player.shell.stack[-1].password() == password
    player.click("Change quest")
    assert player.sees("1 of 2 won") and "Farina" not in player.text
    player.press("esc")
    player.click("Save the party")
    player.press("enter")
    player.shell.writer.finish()
    (kept,) = parties.USER_PARTIES.read_all(saves).values()
    assert kept.worth == saved(saves).party.worth and kept.gold == saved(saves).party.gold + 70
    win_quest(player)
    assert player.sees("It was a mouse.") and "2 quests, proved" in run("check", folder).stdout


def test_a_quests_password_opens_in_town_and_earlier_treasure_stays_taken(saves, tactician):
    game = textquest.new_game("tactics", "farina03", party="Trio_EQ")
    tactician.choose("Enter a password")
    tactician.press(pasted(load_kit(game).password(game.setup)), "enter")
    assert tactician.sees("is in town") and tactician.sees(f"{game.starting_party.worth:,} gold")
    assert tactician.sees("Quest 3; 2 of 10 won") and "Taken" not in tactician.text
    tactician.click("Change quest")
    tactician.press("up", "enter")
    assert tactician.sees("Taken") and saved(saves).party.taken


def test_own_numbered_quests_follow_each_other(saves, tactician):
    (folder := saves / "tactics" / "quests").mkdir(parents=True)
    for name in ("mine01", "mine02"):
        (folder / f"{name}.qst").write_text(level_text("tactics", name))
    tactician.choose("Quest Creator", "New game")
    tactician.press("right", "enter", "left", "enter")
    win_quest(tactician)
    tactician.choose("Next quest: Cellar Mine02")
    assert saved(saves).level == "./mine02.qst" and saved(saves).pack.title == "Mine"


def test_an_authors_win_is_kept_as_proof_and_the_packs_tunes_play(saves, player):
    folder = make_pack(saves / "crystal" / "packs" / "own", "crystal", ["one", "two"])
    tunes = [read_built_in(game, "sound", "tune.toml")[1] for game in ("dungeon", "tactics")]
    (folder / "sound").mkdir()
    for name, tune in zip(("tune", "two"), tunes, strict=True):
        (folder / "sound" / f"{name}.toml").write_text(tune)
    open_pack(player, "crystal")
    player.choose("New game", "Normal", "Slot 1")
    walk_to_the_end(player)
    assert (
        player.shell.tune == tunes[0] and "1 with no winning replay" in run("check", folder).stdout
    )
    player.choose("On to level 2: Cellar Two")
    walk_to_the_end(player)
    assert player.shell.tune == tunes[1] and "2 levels, proved" in run("check", folder).stdout
    player.press("esc", "esc")
    assert player.shell.tune == ""


@pytest.mark.parametrize("game", GAMES)
def test_a_broken_pack_shows_its_mistake_and_hides_no_other(saves, player, game):
    folder = make_pack(saves / game / "packs" / "own", game)
    next(folder.glob("one.*")).write_text("format = 1\ntitle =\n")
    (folder.parent / "cut.tqpack").write_bytes(b"PK")
    player.choose(LISTINGS[game].title, "Packs", "cut")
    assert player.sees("damaged")
    player.choose("OK", "Three Cellars", "New game")
    assert player.sees("This pack has a mistake in it")


def test_a_long_story_is_told_in_pages(saves, player):
    story = "\\n\\n".join(f"Paragraph {number}." for number in range(30))
    make_pack(saves / "dungeon" / "packs" / "own", more=f'story = "{story}"')
    open_pack(player, "dungeon")
    player.choose("New game", "Slot 1")
    seen = player.text
    while "Read on" in player.text:
        player.press("enter")
        seen += player.text
    assert re.findall(r"Paragraph (\d+)", seen) == [*map(str, range(30))] and player.sees("Go on")


@pytest.mark.parametrize("game", ["crystal", "dungeon"])
def test_a_win_with_nothing_after_it_selects_leave(tmp_path, player, game):
    alone = textquest.new_game(game, pack=make_pack(tmp_path / "one", game, ["one"]))
    play_single_level(player.shell, load_frontend(game), alone)
    walk_to_the_end(player)
    assert player.selected() == ["Leave"] and "Retry" in player.text


@pytest.mark.parametrize(
    ("names", "heading"), [(["one"], "♥  Cellar One"), (["one", "two"], "♥  Level 1 Cellar One")]
)
def test_crystals_top_bar_names_a_new_level_by_its_title(tmp_path, player, names, heading):
    level = make_pack(tmp_path / "pack", "crystal", names) / "one.toml"
    level.write_text(re.sub('(?m)^name = ".*"', 'name = "Map 1"', level.read_text()))
    game = textquest.new_game("crystal", pack=level.parent)
    play_single_level(player.shell, load_frontend("crystal"), game)
    player.watch(0.1)
    assert heading in player.text.split("\n")[0]
