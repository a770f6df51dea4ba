"""Treasure that pays once, and the guards who keep it locked."""

import pytest
from attrs import evolve

from tests.games.tactics.scenes import enemy, foe, play, scene
from tests.games.tactics.screen_driver import (
    SKIRMISH,
    open_battle,
    quest_text,
    strike_nearest,
)
from textquest.core.errors import IllegalAction
from textquest.games.tactics.files import file_kinds, parties, quests
from textquest.games.tactics.files.quest_document import QuestDocument
from textquest.games.tactics.files.snapshot import Progress, progress_data, restore
from textquest.games.tactics.quest_checks import warnings
from textquest.games.tactics.rules.game import Battle
from textquest.games.tactics.rules.quest import Treasure

GUARD = enemy("slime", defense=0)._replace(guard=True)


def again(game):
    return Battle.begin(game.field.quest, game.party, game.setup)


def test_a_box_that_was_carried_home_is_gone_and_the_others_are_not():
    game = play(scene("$0@1..$~e"), "open 0 0 0", "move 1 2 0")
    assert (game.status, game.party.gold) == ("left", 125)
    assert list(again(game).field.boxes) == [(6, 0)]


def test_a_box_that_was_lost_in_a_wipe_is_back():
    game = scene("$0d", d=enemy("demon"))
    game.field.heroes[0].hp = 1
    game.step("open 0 0 0")
    assert (game.status, game.party.gold, len(again(game).field.boxes)) == ("lost", 100, 1)


def test_a_reward_pays_once_and_an_enemy_every_time():
    game, paid = scene("@0s", s=enemy("slime", defense=0), reward=Treasure(500)), []
    for _ in range(2):
        foe(game).hp = 1
        while game.status == "playing":
            game.step("attack 0 2 0")
        paid.append(game.score)
        game = again(game)
    assert paid == [510, 10]


def test_an_enemy_in_a_guarded_quest_pays_once_until_the_quest_is_won():
    game, paid = scene("1@0s~g$", s=enemy("slime", defense=0), g=GUARD), []
    for wins in (False, False, True, False):
        slime, guard = game.field.enemies
        slime.hp, guard.hp = 1, 0 if wins else guard.hp
        while slime.alive:
            game.field.heroes[0].done = False
            game.step("attack 0 3 0")
        game.step("leave" if wins else "move 1 1 0")
        paid.append(game.score)
        game = again(game)
    assert paid == [10, 0, 0, 10]


def test_a_box_that_bars_the_way_to_its_own_guard_is_warned_of():
    blocked, clear = (scene(rows, g=GUARD) for rows in ("@0$g", "@0g$"))
    assert "the box at [2, 0] can't be reached" in warnings(blocked.field.quest, blocked.party)
    assert warnings(clear.field.quest, clear.party) == []


def test_neither_a_saved_party_nor_a_renamed_quest_pays_again():
    name, source = quests.quest_source("farina01")
    quest = quests.campaign_quest("farina01")
    party = evolve(parties.built_in_party("Duo_UN"), taken=frozenset([quest.treasure_id()]))
    saved = parties.parse_party("x", file_kinds.document_text(parties.party_data(party)))
    copy = quests.parse_quest(name, source.replace(quest.title, "Another Title"))
    assert copy.title != quest.title and copy.reward_left(saved) is None
    assert quests.campaign_quest("farina02").reward_left(saved)


def test_a_save_that_lists_only_its_wins_has_had_their_rewards():
    first, second = map(quests.campaign_quest, ("farina01", "farina02"))
    old = Progress("farina02", second, parties.built_in_party("War_UN"), won=("farina01",))
    party = restore("old", progress_data(old)).party
    assert (first.reward_left(party), second.reward_left(party)) == (None, second.reward)
    assert first.boxes_left(party) == list(first.boxes)


def test_a_new_quest_in_a_won_quests_file_keeps_its_reward_through_a_save():
    first, second = map(quests.campaign_quest, ("farina01", "farina02"))
    new_party = parties.built_in_party("War_UN")
    paid = evolve(new_party, taken=frozenset([first.treasure_id()]))
    later, old = (Progress("./a.qst", second, p, won=("./a.qst",)) for p in (paid, new_party))
    assert second.reward_left(restore("later", progress_data(later)).party) == second.reward
    assert second.reward_left(restore("old", progress_data(old)).party) is None


def test_a_box_is_locked_until_its_nearest_guard_falls():
    game = scene("g~$0.1$~g", g=GUARD)
    with pytest.raises(IllegalAction, match="locked until Slime falls"):
        game.step("open 0 2 0")
    game.field.enemies[0].hp = 0
    assert [action for action in game.legal_actions() if "open" in action] == ["open 0 2 0"]
    assert game.observe()["locks"] == [{"x": 6, "y": 0, "guard": 3}]


def test_the_thing_to_find_is_locked_too():
    game = scene("@0*~g", g=GUARD)
    assert "move 0 2 0" not in game.legal_actions()
    assert game.refusal("move 0 2 0") == "the Key is locked away until Slime falls"
    foe(game).hp = 0
    assert play(game, "move 0 2 0").status == "won"


def test_the_editor_keeps_guards_and_the_chase_key():
    document = QuestDocument.parse("q", quest_text(SKIRMISH))
    placed = document.quest.enemies[0]._replace(guard=True, steadfast=True)
    edited = document.with_quest(evolve(document.quest, enemies=(placed,), chase=True))
    text = file_kinds.document_text(edited.data())
    assert quests.parse_quest("q", text) == edited.quest


def test_the_town_shows_that_a_reward_is_taken(player):
    open_battle(player, SKIRMISH, more="reward = { gold = 321 }")
    strike_nearest(player)
    assert player.sees("The reward is 321 gold")
    player.click("Go to town")
    assert player.sees("Taken") and "321 gold" not in player.text
