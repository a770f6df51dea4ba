"""The party and quest editors, used through their screens."""

import random
import re

import pytest

from tests.games.tactics.editor_screen_routes import new_party, open_quest, saved_again, settle
from tests.games.tactics.screen_driver import (
    GLADE,
    SKIRMISH,
    click_each,
    down,
    find,
    quest_text,
    visit_town,
)
from tests.support.in_process import InProcessPlayer
from tests.support.player import KEYS, clicked, pasted
from textquest.games.tactics.editor.difficulty_estimate import estimate_difficulty
from textquest.games.tactics.files.quests import parse_quest, read_quest
from textquest.games.tactics.pictures import picture
from textquest.games.tactics.rules.quest import Treasure


def click_cell(player, editor, cell, button=0):
    player.send(clicked(*editor.viewport.screen_position(cell), button))


def click_bar(player, label, block):
    _, y = find(player, rf"{label} +◂ \d+ +▸ +[■·]")
    player.send(clicked(re.search("[■·]", player.text.split("\n")[y]).start() + block - 1, y))


def test_a_custom_hero_shares_400_points_and_shows_what_they_give(player):
    editor = new_party(player)
    player.click("Add a hero")
    player.click("Custom hero")
    player.click("▸ Custom hero")
    for stat in ("Endurance", "Strength", "Dexterity"):
        click_bar(player, stat, 20)
    assert editor.document.heroes[1].stats == (100, 100, 50, 50, 50, 50)
    assert re.search(r"HP +300", player.text) and re.search(r"Attack Power +50", player.text)
    player.sees("0 of 400")
    player.sees("Lower another stat")


def test_race_and_class_are_picked_or_typed_and_the_picture_follows_the_gender(player):
    editor = new_party(player)
    player.press(*down(2), "down", "right", "down", "enter")
    player.click("Troll")
    player.press("down", *"Cook", "enter", *down(1))
    hero = editor.document.heroes[0]
    assert (hero.gender, hero.race, hero.hero_class) == ("female", "Troll", "Cook")
    assert picture(hero.picture).gender == "female"
    assert "Vallene" in player.text and "Quain" not in player.text


def test_a_party_has_one_to_six_heroes(player):
    editor = new_party(player)
    player.press("x")
    player.sees("A party needs a hero")
    player.press(*["a", "enter"] * 5, "a")
    player.sees("at most 6")
    assert len({hero.name for hero in editor.document.heroes}) == 6
    player.press("x", "home", "enter")
    assert [hero.name for hero in editor.document.heroes][:2] == ["Quain", "Izvail"]


def test_many_are_placed_in_a_row_on_open_ground_up_to_the_limit(player):
    editor = open_quest(player, "\n".join(["#" * 30, "#.@..s" + "." * 24, *["." * 30] * 3]))
    player.click("C Copy")
    click_cell(player, editor, (5, 1))
    click_cell(player, editor, (5, 0))
    player.sees("Nothing can stand on the trees")
    for cell in [(x, y) for y in (3, 4) for x in range(5, 30)]:
        click_cell(player, editor, cell)
    player.sees("at most 50 enemies")
    player.sees("Enemies 50/50")


def test_a_quest_has_one_goal_at_a_time(player):
    editor = open_quest(player)
    player.press("enter", *down(5), "esc")
    assert editor.quest.goal_text == "Defeat Slime"
    player.press("right", "q", *down(4), *down(1), "enter", "esc")
    assert editor.quest.goal_text == "Find the Lost Gem"
    assert not any(placed.boss for placed in editor.quest.enemies)
    player.press("delete")
    assert editor.quest.goal_text == "Defeat all enemies"


def test_an_enemy_can_be_promoted_to_boss(player):
    editor = open_quest(player)
    player.press("a", *down(3), "enter", "esc")
    assert (editor.quest.goal_text, len(editor.quest.enemies)) == ("Defeat Slime", 3)


def test_a_custom_enemys_gold_follows_its_strength_until_it_is_set(player):
    editor = open_quest(player, SKIRMISH)
    player.press("enter")
    click_bar(player, "Endurance", 25)
    click_bar(player, "Strength", 25)
    enemy = editor.quest.enemies[0].enemy
    assert enemy.stats[:2] == (250, 250) and enemy.gold == enemy.suggested_gold > 100
    player.press("end", "7", "enter")
    click_bar(player, "Strength", 1)
    assert editor.quest.enemies[0].enemy.gold == 7


def test_a_quest_is_made_by_mouse_alone_and_listed_at_once(player, tmp_path):
    player.choose("Quest Creator")
    click_each(player, "Make or edit a quest", "New quest", "Dense", "Snow", "▸ Snow")
    editor = player.shell.stack[-1]
    x, y = editor.cursor
    first, second, third = list(editor.quest.terrain.distances([(x, y)]))[:3]
    click_cell(player, editor, first)
    click_each(player, "A Add", "Treasure box")
    click_cell(player, editor, second)
    click_each(player, "Thing", "Scrolls", "Fireball", "Enter choose", "Esc done", "M Move")
    click_cell(player, editor, first)
    click_cell(player, editor, third)
    click_each(player, "Esc Leave", "Save and leave", "Enter OK")
    quest = read_quest(tmp_path / "tactics" / "quests" / "untitled.qst")
    assert (quest.background, quest.dense) == ("snow", True)
    assert [placed.cell for placed in quest.enemies] == [third]
    assert [(box.cell, box.treasure.item.name) for box in quest.boxes] == [(second, "Fireball")]
    click_each(player, "Back", "New game", "▸ War Party", "Your own")
    player.sees("1 untitled.qst")


def test_warnings_follow_the_edits_and_lead_to_their_cause(player):
    editor = open_quest(player, SKIRMISH.replace("s..", "..s"))
    player.sees("No warnings")
    player.press("left", "up", "a", *down(6), *["right"] * 4, "enter", "l", "enter")
    player.press("down", "down", "enter", "w")
    player.sees("Slime at [7, 2] is out of")
    player.press("enter")
    assert editor.cursor == (7, 2)


def test_an_empty_quest_can_be_saved_but_not_played(player, tmp_path):
    editor = open_quest(player, SKIRMISH)
    player.press("delete", "s", "t")
    player.sees("nothing to do yet")
    source = (tmp_path / "tactics" / "quests" / "glade.qst").read_text()
    assert editor.opened.doc_type.read("", source).quest.enemies == ()


def test_a_play_test_comes_back_to_the_editor(player):
    editor = open_quest(player, GLADE, more='story = "Once, in a glade."')
    player.press("t", *down(1), "enter")
    player.sees("Once, in a glade.")
    player.press("enter")
    player.watch(2)
    player.sees("End turn")
    player.press("esc", "esc")
    assert player.shell.stack[-1] is editor and not editor.opened.unsaved


def test_the_bots_estimate_can_be_taken_as_the_difficulty(player):
    editor = open_quest(player)
    player.press("b")
    settle(player)
    player.click("Set its difficulty to 1")
    assert editor.quest.difficulty == 1


def test_stronger_enemies_make_a_higher_estimate():
    def difficulty(preset, changes=""):
        text = quest_text(SKIRMISH).replace('"Slime"', f'"{preset}"\n{changes}')
        return estimate_difficulty(parse_quest("", text), lambda *_: None).difficulty

    assert 1 == difficulty("Slime") < difficulty("Gold Dragon") < difficulty("Demon")
    deadly = "defense = 250\nresist = 100\nstrength = 250\nap_mod = 250\nrange = 10"
    assert difficulty("Demon", deadly) == 0


def test_new_asks_about_unsaved_changes_first(player):
    editor = open_quest(player)
    player.press("q", *down(5), *"250", "enter", "esc", "o")
    player.click("New quest")
    assert editor.quest.reward == Treasure(250)
    player.click("throw the changes away")
    player.sees("Pick a background")


def test_a_story_half_typed_survives_a_hang_up(player, tmp_path):
    open_quest(player)
    player.press("q", *down(1))
    player.send(pasted("A long tale. " * 20 + "\r\nThe 漢 end\x1b"))
    player.quit()
    again = InProcessPlayer(tmp_path)
    assert open_quest(again).quest.story == "A long tale. " * 19 + "A long tale.\nThe 漢 end?"


def test_a_map_is_resized_but_never_loses_what_stands_on_it(player):
    editor = open_quest(player, "\n".join(["#" * 12, "#.@....s..~~", *["." * 12] * 5]))
    player.press("q", "end", "up", "7", "enter")
    player.sees("would cut off Slime, at 7,1")
    player.press("8", "enter", "1", "4", "enter", "down", "9", "enter", "esc")
    assert editor.size() == (14, 9) and editor.quest.terrain.rows[1].endswith("..~~~~")
    player.click("M Move")
    click_cell(player, editor, (7, 1))
    click_cell(player, editor, (13, 8))
    assert editor.quest.enemies[0].cell == (13, 8)
    assert saved_again(editor) == editor.document
    player.press("u", "q", "end", "5", "enter", "esc")
    assert editor.size() == (14, 5) and saved_again(editor) == editor.document


def test_a_box_is_not_placed_on_an_enemy(player):
    open_quest(player)
    player.press("a", "down", "enter", "enter")
    player.sees("That place is taken by")


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("begin", [new_party, open_quest])
def test_any_keys_and_then_undos_give_back_the_start(player, begin, seed):
    editor, rng = begin(player), random.Random(seed)
    start, seen = editor.document, []
    keys = [*"axq9.mlfcd", *["up", "down", "left", "right", "enter", "enter"] * 3, "delete"]
    for _ in range(200):
        over_the_editor = player.shell.stack[-1] is not editor
        key = "esc" if over_the_editor and rng.random() < 0.15 else rng.choice(keys)
        player.press(key) if key == "esc" else player.send(KEYS.get(key, key))
        seen += [editor.document] * (editor.document not in seen)
    assert len(seen) > 1
    assert editor.opened.doc_type.read("", editor.opened.contents(seen[-1]).decode()) == seen[-1]
    while player.shell.stack[-1] is not editor:
        player.press("esc")
    while editor.opened.history.can_undo:
        player.press("u")
    assert editor.document == start


@pytest.mark.parametrize("ascii", [False, True])
def test_the_main_menu_has_room_for_both_editors_and_a_game_to_resume(tmp_path, ascii):
    visit_town(first := InProcessPlayer(tmp_path))
    first.quit()
    player = InProcessPlayer(tmp_path, ascii=ascii)
    player.choose("Quest Creator")
    assert re.search(r"Continue.*Make a party.*edit a quest.*Leave.*╰─+╯", player.text, re.S)
