"""The menus, the town, and what is saved."""

import re

import pytest

from tests.games.tactics.scenes import hero
from tests.games.tactics.screen_driver import (
    SKIRMISH,
    Tactician,
    click_each,
    open_battle,
    quest_text,
    saved,
    strike_nearest,
    visit_town,
    write_user_file,
)
from tests.support.player import pasted
from textquest.games.tactics import table_loader
from textquest.games.tactics.files import quests
from textquest.games.tactics.files.parties import read_party
from textquest.games.tactics.frontend import FRONTEND
from textquest.games.tactics.rules.party import Party
from textquest.games.tactics.screens.title import TacticsTitle
from textquest.store.slots import Slot
from textquest.ui.settings_screen import SettingsScene


def names(items):
    return [item.name for item in items]


def test_war_party_is_suggested_and_one_key_outfits_it(player, tmp_path):
    player.choose("Quest Creator", "New game")
    player.press("enter", "enter")
    player.sees("War Party is in town")
    player.click("Play the quest")
    player.sees("Empty-handed?")
    player.press("esc", "g", "enter")
    assert saved(tmp_path).party.gold < 600
    player.press("u")
    assert saved(tmp_path).party.gold == 600


def test_a_shop_compares_explains_and_equips(player, tmp_path):
    visit_town(player, party=Party("Two", 200, (hero("arn", "dagger"), hero("garg"))))
    click_each(player, "Weapon shop", "Whip")
    assert player.sees("AP 55→60") and player.sees("in place of Dagger")
    player.click("Garg")
    assert player.sees("Garg needs Intelligence 10.") and saved(tmp_path).party.gold == 200
    player.click("Arn")
    party = saved(tmp_path).party
    assert (party.gold, names(party.heroes[0].worn)) == (50, ["Whip"])
    click_each(player, "Club", "  Arn  ")
    player.sees("the party has 50")
    click_each(player, "B sell", "▸ Dagger")
    assert saved(tmp_path).party.gold == 75


def test_a_mouse_without_a_wheel_reaches_all_the_stock(player):
    visit_town(player)
    player.click("Weapon shop")
    seen = player.text
    while "▾ more" in player.text:
        player.click("▾ more")
        seen += player.text
    assert all(t.name in seen for t in table_loader.items().values() if t.kind == "weapon")


def test_a_pad_can_shop(player, tmp_path):
    visit_town(player)
    player.push("down", "a", "r", "r", "a", "down", "a")
    assert sum(names(h.pack).count("Healing Potion") for h in saved(tmp_path).party.heroes) == 2
    player.push("up", "a", "a")
    player.sees("Sold Healing Potion")


def test_things_are_equipped_given_and_discarded(player, tmp_path):
    visit_town(player)
    player.click("Stats and inventory")
    player.press("down", "enter")
    player.choose("Equip")
    player.press("end", "enter")
    player.choose("Give to Maria")
    player.press("enter")
    player.choose("Discard")
    arn, maria = saved(tmp_path).party.heroes
    assert names(arn.items) == ["Whip"] and "Dagger" in names(maria.pack)


@pytest.mark.parametrize(
    "name", ["../../escape", "/no/such/folder/party", "Ünïcode 漢字 😀", "...", "War_UN"]
)
def test_a_name_is_never_a_path(player, tmp_path, name):
    visit_town(player)
    player.click("Save the party")
    player.press("ctrl+u", pasted(name), "enter")
    [path] = tmp_path.parent.rglob(f"{tmp_path.name}/**/*.pty")
    assert path.parent == tmp_path / "tactics" / "parties" and read_party(path).name == name


def test_a_saved_party_is_replaced_only_by_consent_and_can_be_picked(player, tmp_path):
    kept = write_user_file(tmp_path, "parties", "the-pair.pty", "precious")
    visit_town(player)
    click_each(player, "Save the party", "▸ Save", "Cancel")
    assert kept.read_text() == "precious"
    click_each(player, "Save the party", "▸ Save", "Replace it")
    player.press("esc")
    player.choose("Quest Creator", "New game")
    player.click("Your own")
    player.sees("The Pair, 600 gold")


def test_own_quests_are_listed_past_a_bad_one_without_what_is_unset(player, tmp_path):
    write_user_file(tmp_path, "quests", "a.qst", "\0\1\2\3")
    write_user_file(tmp_path, "quests", "b.QST", quest_text(SKIRMISH))
    player.choose("Quest Creator", "New game")
    player.press("enter", "left")
    player.sees("binary file from another")
    player.press("down")
    assert player.sees("Defeat all enemies")
    assert not re.search("Difficulty|Party size|Reward", player.text)


def test_each_turn_is_saved_and_quitting_keeps_the_very_moment(player, tmp_path):
    open_battle(player)
    player.press("t", "enter")
    assert saved(tmp_path).battle.field.turn == 2
    player.press("right", "enter")
    digest = player.controller.undoable.battle.digest()
    player.quit()
    again = Tactician(tmp_path)
    again.choose("Continue")
    assert again.controller.undoable.battle.digest() == digest


def test_a_named_game_is_continued(player, tmp_path):
    open_battle(player)
    player.press("right", "enter", "p")
    digest = player.controller.undoable.battle.digest()
    click_each(player, "Save game", "▸ Save")
    player.watch(4)
    player.click("Save and leave")
    player.choose("Quest Creator", "Load a game", "the-glade.gam")
    assert player.controller.undoable.battle.digest() == digest


def test_a_second_copy_is_told_and_a_damaged_save_is_rescued(player, tmp_path):
    open_battle(player)
    player.press("t")
    second = Tactician(tmp_path)
    second.choose("Continue")
    second.sees("another copy")
    player.quit()
    Slot(tmp_path, "tactics", 1).path.write_text("{")
    second.press("esc")
    second.choose("Continue", "Load the save before it")
    second.sees("Turn 1")


def test_winning_offers_the_next_quest(player, tmp_path, monkeypatch):
    monkeypatch.setattr(quests, "quest_after", lambda level, content: ("farina01", None))
    open_battle(player, SKIRMISH, more="[reward]\ngold = 100")
    strike_nearest(player)
    player.click("Next quest")
    progress = saved(tmp_path)
    assert (progress.level, progress.battle) == ("farina01", None)
    assert progress.party.gold > 700 and player.sees("is in town")


def test_a_party_may_stay_for_the_treasure(player, tmp_path):
    open_battle(player, SKIRMISH.replace("#.......#", "#1......#", 1))
    strike_nearest(player)
    player.quit()
    player = Tactician(tmp_path)
    player.choose("Continue")
    player.settle()
    player.choose("Stay on")
    player.press("o")
    player.settle()
    assert player.sees("Victory") and saved(tmp_path).party.gold > 675


def test_a_wiped_out_party_wakes_in_town_as_it_set_out(player, tmp_path):
    party = Party("One", 30, (hero("maria"),))
    open_battle(player, SKIRMISH.replace("s", "D"), party=party)
    while "Defeat " not in player.text or "End turn" in player.text:
        player.press("t")
        player.settle()
    player.choose("Go to town")
    assert player.sees("One is in town") and saved(tmp_path).party == party


def test_a_long_story_is_told_to_its_end(player):
    story = " ".join(f"word{number}" for number in range(500))
    visit_town(player, more=f'story = "{story}"')
    player.click("Play the quest")
    seen = ""
    while "Set out" not in seen:
        seen += player.text
        player.press("enter")
    assert set(story.split()) <= set(seen.split())


def test_the_title_menu_has_settings(player):
    player.open(TacticsTitle(player.shell, FRONTEND))
    player.select("Settings")
    player.sees("Keys, themes")
    player.press("enter")
    assert isinstance(player.shell.stack[-1], SettingsScene)
