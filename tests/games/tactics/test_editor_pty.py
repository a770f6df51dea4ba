"""The real program: a party and a quest are made, saved and played."""

from tests.games.tactics.screen_driver import READY, click_each, saved
from tests.support.on_pty import on_pty
from tests.support.player import KEYS, pasted
from textquest.games.tactics.files.quests import read_quest

STORY = "Old Grub has taken the mill. " * 4 + "Zoë wants it back."


def fill_in(player, label, text):
    player.click(label)
    player.sees("Enter OK")
    player.send(text + KEYS["enter"])
    player.wait_until(lambda: "Enter OK" not in player.text)


def save_and_leave(player):
    click_each(player, "S Save", "Enter OK")
    player.sees("Saved as")
    click_each(player, "Esc Leave", "Back")


def make_the_party(player):
    click_each(
        player, "Make a party", "New party", "▸ Arn", "Add a hero", "Custom hero", "▸ Custom"
    )
    player.sees("Points left")
    fill_in(player, "Name", "Wren")
    fill_in(player, "Strength", "100")
    fill_in(player, "Dexterity", "100")
    player.sees("0 of 400")
    player.click("Esc done")
    player.sees("Add a hero")
    fill_in(player, "Name", "The Millers")
    save_and_leave(player)


def make_the_quest(player):
    click_each(player, "Make or edit a quest", "New quest", "▸ Forest", "A Add", "Boss")
    player.sees("Pick a place for the boss")
    player.press("enter")
    fill_in(player, "Name", "Old Grub")
    fill_in(player, "Endurance", "5")
    fill_in(player, "Strength", "1")
    click_each(player, "Behaviour")
    player.sees("Aggressive")
    click_each(player, "Esc done", "A Add", "Treasure box")
    player.sees("Pick a place for the treasure box")
    player.press("up", "enter")
    click_each(player, "Esc done", "Q Quest")
    fill_in(player, "Title", "The Mill")
    fill_in(player, "Reward gold", "777")
    player.click("Story")
    player.sees("new line")
    player.send(pasted(STORY))
    player.sees(f"{len(STORY)} of 10,000")
    player.click("Esc done")
    player.sees("Scenery")
    player.click("Esc done")
    save_and_leave(player)


def fight(player):
    """The boss comes to the party. Strike when he is in reach, and otherwise wait."""
    while "The goal is met" not in player.text:
        player.press("n")
        player.watch(0.2)
        player.press("enter" if "to kill" in player.text else "t")
        player.wait_until(lambda: "to kill" not in player.text)
        player.watch(0.5)
        player.wait_until(lambda: READY in player.text or "The goal is met" in player.text)


def test_a_party_and_a_quest_are_made_and_played_to_the_reward(tmp_path):
    with on_pty(tmp_path, "play", "tactics") as player:
        make_the_party(player)
        make_the_quest(player)
        player.click("New game")
        player.sees("Pick a party")
        click_each(player, "Your own", "▸ The Millers")
        player.sees("Difficulty")
        click_each(player, "Your own", "▸  1 The Mill", "Play the quest", "Go as we are")
        player.sees("Zoë wants it back.")
        player.sees("Goal: Defeat Old Grub.")
        player.click("Set out")
        player.sees(READY)
        fight(player)
        player.sees("Still out there: 1")
        player.click("Go to town")
        player.sees("Victory")
        player.sees("The reward is 777 gold.")
        assert player.quits()
    boss = read_quest(tmp_path / "tactics" / "quests" / "the-mill.qst").enemies[0].enemy
    party = saved(tmp_path).party
    assert [hero.name for hero in party.heroes] == ["Arn", "Wren"]
    assert party.gold == 600 + boss.gold + 777


def test_a_hang_up_keeps_an_unsaved_party(tmp_path):
    path = str(tmp_path / "mine.pty")
    with on_pty(tmp_path, "edit", "tactics", path) as player:
        click_each(player, "▸ Arn", "Name")
        player.sees("Enter OK")
        player.send("The Unsaved")
        player.sees("The Unsaved")
        player.hang_up()
        player.wait_for_exit()
    with on_pty(tmp_path, "edit", "tactics", path) as player:
        player.sees("The Unsaved *")
        assert player.quits()
