"""The included quests, their solutions and the included parties."""

import re
from itertools import combinations, islice

import pytest

import textquest
from scripts.reports.map_likeness import likeness
from scripts.reports.tactics_evidence import LATE, richest_party
from scripts.reports.tactics_runs import set_out
from scripts.reports.tactics_thief import Rusher, meets_goal, with_boss
from tests.games.tactics.scenes import FIRST_RELEASE
from tests.support.samples import played_back
from textquest.bots import make_bot, play
from textquest.games.tactics import table_loader
from textquest.games.tactics.bots.charger import Charger
from textquest.games.tactics.files import parties, quests
from textquest.games.tactics.files.snapshot import Progress
from textquest.games.tactics.files.solutions import solution
from textquest.games.tactics.kit import KIT
from textquest.games.tactics.pictures import pictures
from textquest.games.tactics.quest_checks import warnings
from textquest.games.tactics.rules.quest import BEHAVIOURS, GOALS
from textquest.replays import start_replay

IDS = quests.quest_ids()


@pytest.mark.parametrize("level", IDS)
def test_a_quest_is_complete_and_sound(level):
    quest = quests.campaign_quest(level)
    assert all((quest.title, quest.story, quest.idea, quest.difficulty, quest.reward))
    named = {placed.enemy.picture for placed in quest.enemies} | {quest.goal.picture} - {""}
    assert named <= set(pictures())
    assert warnings(quest, textquest.new_game("tactics", level).starting_party) == []


@pytest.mark.parametrize("level", IDS)
def test_a_solution_wins_with_the_party_that_is_then_the_default(level):
    replay = solution(level)
    assert replay.snapshot is None
    assert "retry" not in replay.actions()
    *_, (game, _) = played_back(start_replay(KIT, level, replay), replay)
    assert game.status == "won"
    assert textquest.new_game("tactics", level).starting_party == game.starting_party


@pytest.mark.parametrize("adventure", quests.adventures())
def test_the_solutions_are_one_run_from_the_unequipped_war_party(adventure):
    town = textquest.new_town("tactics", f"{adventure}01", party="War_UN")
    assert town.party.worth == town.party.gold == 600
    while town:
        replay = solution(town.level)
        for command in replay.setup.carry["shopping"]:
            town.step(command)
        game = town.set_out(replay.setup.seed)
        assert game.setup == replay.setup
        for action in replay.actions():
            game.step(action)
        assert game.status == "won"
        town = textquest.next_town(game)


@pytest.mark.parametrize("adventure", quests.adventures())
def test_difficulty_rises_from_one(adventure):
    steps = [quests.campaign_quest(level).difficulty for level in quests.quests_of(adventure)]
    assert steps[0] == 1
    assert steps == sorted(steps)


@pytest.mark.parametrize("adventure", quests.adventures())
@pytest.mark.parametrize("party", [name for name in parties.party_ids() if name.endswith("_EQ")])
def test_every_party_can_win_a_first_quest(adventure, party):
    def wins(seed):
        game = textquest.new_game("tactics", f"{adventure}01", party=party, seed=seed)
        return play(game, make_bot("tactics", "expert")).game.status == "won"

    assert any(map(wins, range(3)))


def test_each_equipped_party_is_the_unequipped_one_after_shopping():
    names = ["Duo", "Guard", "Palad", "Shoot", "Trio", "Udead", "War", "Wizar"]
    assert parties.party_ids() == [f"{name}_{state}" for name in names for state in ("EQ", "UN")]
    for name in names:
        town = textquest.new_town("tactics", party=f"{name}_UN")
        assert town.party.worth == town.party.gold
        equipped = parties.built_in_party(f"{name}_EQ")
        for number, hero in enumerate(equipped.heroes):
            assert hero.items
            for item in hero.items:
                town.step(f"{'buy-equip' if item in hero.worn else 'buy'} {number} {item.id}")
        assert town.party == equipped


def test_no_six_word_phrase_is_in_two_stories():
    phrases = {}
    for level in IDS:
        quest = quests.campaign_quest(level)
        words = re.findall(r"[\w']+", f"{quest.story} {quest.ending}".lower())
        phrases[level] = {" ".join(words[n : n + 6]) for n in range(len(words) - 5)}
    shared = {(a, b): phrases[a] & phrases[b] for a, b in combinations(IDS, 2)}
    assert {pair: found for pair, found in shared.items() if found} == {}


def test_no_two_quests_have_alike_maps():
    share, *pair = likeness({id: quests.campaign_quest(id).terrain.rows for id in IDS})[0]
    assert share <= 0.35, pair


def test_every_quest_has_the_chase_key_and_a_late_one_locks_all_its_treasure():
    for quest in map(quests.campaign_quest, IDS):
        assert quest.chase, quest.title
        assert quest.guards or quest.difficulty < LATE, quest.title


def test_a_new_party_cannot_rush_the_gold_in_the_gallery():
    quest = quests.campaign_quest("pro09")
    (cell,) = (box.cell for box in quest.boxes if box.treasure.gold == 5000)
    party = parties.built_in_party("Shoot_EQ")
    game = Progress("pro09", with_boss(quest, quest.guards[cell]), party).set_out(seed=0)
    assert game.field.guard_of(cell)
    assert not meets_goal(game, Rusher(game))


def test_the_charger_with_the_best_gear_loses_half_of_the_quests():
    games = (set_out(level, richest_party(), seed=0) for level in reversed(IDS))
    losses = (game for game in games if play(game, Charger()).game.status == "lost")
    assert len(list(islice(losses, 20))) == 20


def test_there_are_four_adventures_of_ten_quests():
    wanted = [f"{name}{number:02}" for name in quests.adventures() for number in range(1, 11)]
    assert wanted == IDS and len(IDS) == 40


def test_the_quests_use_every_goal_and_behaviour_and_every_enemy_of_the_first_release():
    everything = [quests.campaign_quest(level) for level in IDS]
    placed = [each for quest in everything for each in quest.enemies]
    assert {quest.goal.kind for quest in everything} == set(GOALS)
    assert {each.behaviour for each in placed} == set(BEHAVIOURS)
    used = {each.enemy for each in placed}
    released = [table_loader.enemies()[id] for id in table_loader.enemies(content=FIRST_RELEASE)]
    assert [enemy.name for enemy in released if enemy not in used] == []
    assert any(spell.heals for enemy in used for spell in enemy.spells)
