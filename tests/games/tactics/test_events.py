"""A quest's events and allies, and the goals of surviving and of bringing someone to a place."""

import re

import pytest

from scripts.soak.invariants import tactics_step
from tests.games.snapshots import reloaded
from tests.games.tactics.sample_files import WALLED_QUEST, battle_with
from tests.games.tactics.scenes import events, play
from tests.support.commands import ROOT
from textquest.bots import play as play_out
from textquest.core.errors import BadFile, IllegalAction
from textquest.games.tactics.action_numbers import BLOCK
from textquest.games.tactics.arrays import TacticsArrayEncoder
from textquest.games.tactics.bots.expert import Expert
from textquest.games.tactics.files import quests
from textquest.games.tactics.quest_checks import warnings
from textquest.games.tactics.rules.quest_event import WHENS

MANUAL = (ROOT / "docs" / "tactics-files.md").read_text()
EXAMPLE = re.search(r"### Events and allies\s+```toml\n(.*?)```", MANUAL, re.S)[1]
OPEN_WALL = "[[events]]\nwhen_turn = 1\nclear = [[8, 1], [8, 3]]\n"


def test_running_through_an_area_springs_an_ambush_once_and_beside_whoever_is_in_the_way():
    game = battle_with(
        '[[events]]\nwhen_entered = [[4, 1], [4, 3]]\narrive = "giant rat"\nsay = "Hi"'
    )
    assert [foe["kind"] for foe in game.observe()["actors"]] == ["Slime"]
    assert game.observe()["triggers"][0]["enemies"] == 1
    kinds = [event.kind for event in game.step("move 0 7 3")]
    assert kinds == ["move", "arrive", "say"]
    assert game.field.enemies[1].cell in ((7, 2), (6, 3))
    assert not events(play(game, "end"), "say") and game.observe()["triggers"] == []


def test_defeating_all_waits_for_a_turns_enemies_but_not_for_an_unsprung_ambush():
    def phase_without_the_slime(when):
        game = battle_with(f'[[events]]\n{when}\narrive = "Giant Rat"')
        game.field.enemies[0].hp = 0
        return play(game, "stay 0").field.phase

    assert phase_without_the_slime("when_turn = 5") == "seeking"
    assert phase_without_the_slime('when_opened = "bait"') == "deciding"


def test_a_box_that_an_event_needs_comes_back_empty_even_through_a_save():
    lever = '[[events]]\nwhen_opened = "bait"\nclear = [8, 2]'
    first = play(battle_with(lever), "open 0 3 1")
    again = play(reloaded(battle_with(lever, first.party)), "open 0 3 1")
    assert (first.party.gold, again.party.gold) == (70, 70)
    assert again.observe()["tiles"][2][8] == "." != again.field.quest.terrain.tile((8, 2))


def test_an_enemy_who_never_came_is_not_counted_as_robbed():
    guarded = WALLED_QUEST.replace('"Slime"', '"Slime"\nguard = true')
    game = battle_with('[[events]]\nwhen_turn = 9\narrive = "Slime"', source=guarded)
    with pytest.raises(IllegalAction, match="locked until Slime falls"):
        game.step("open 0 3 1")
    assert play(game, "move 0 2 2").party.taken == frozenset()


def test_an_ally_keeps_its_things_and_stays_out_of_the_party():
    game = battle_with(OPEN_WALL)
    game.field.heroes[1].cell = (1, 1)
    for command in ("give 1 dagger 0", "give 0 claymore 1", "equip 1 dagger", "move 1 2 2"):
        assert "is an ally" in game.refusal(command) and command not in game.legal_actions()
    game.field.heroes[1].hp = 1
    play(game, "use 1 healing-potion")
    assert reloaded(game).observe() == game.observe()
    assert game.party.heroes == game.starting_party.heroes


def test_surviving_is_won_when_the_last_turn_is_over():
    game = play(battle_with("[goal]\nturns = 2"), "end")
    assert (game.observe()["goal"]["turns"], game.field.phase) == (1, "seeking")
    assert play(game, "end").legal_actions() == ["leave", "remain"]


def test_only_the_named_ally_meets_the_goal_and_its_fall_loses_the_quest():
    game = play(
        battle_with(OPEN_WALL + '[goal]\nwho = "jane"\nto = [[6, 1], [7, 2]]'), "move 0 6 1"
    )
    fallen = game.clone()
    assert game.field.phase == "seeking" and play(game, "move 1 7 2").field.phase == "deciding"
    fallen.field.heroes[1].hp = 0
    assert play(fallen, "stay 0").status == "lost"


def test_the_manuals_quest_is_won_and_is_the_same_after_a_save_or_a_clone_at_any_step():
    game, expert = battle_with("", heroes=2, source=EXAMPLE), Expert()
    assert warnings(game.field.quest, game.starting_party) == []
    while game.status == "playing":
        action, copies = expert.act(game), (game.clone(), reloaded(game))
        happened = tactics_step(game, action)
        for copy in copies:
            assert (copy.step(action), copy.digest()) == (happened, game.digest())
        assert reloaded(game).observe() == game.observe()
    assert (game.status, sorted(game.field.happened)) == ("won", [0, 1, 2, 3])
    assert game.retry().observe() == battle_with("", heroes=2, source=EXAMPLE).observe()


def test_the_expert_seeks_out_the_event_that_brings_the_ally():
    more = '[[events]]\nwhen_entered = [11, 3]\njoin = "Jane"\n[goal]\nwho = "Jane"\nto = [1, 3]'
    assert play_out(battle_with(OPEN_WALL + more), Expert()).game.status == "won"


def test_a_seventh_fighter_borrows_the_action_numbers_of_a_hero_who_has_acted():
    game, encoder = battle_with("", heroes=6), TacticsArrayEncoder()
    assert "stay 6" not in encoder.numbered_actions(game).values()
    number = next(n for n, a in encoder.numbered_actions(game).items() if a == "stay 0")
    numbered = encoder.numbered_actions(play(game, "stay 2"))
    assert numbered[number + 2 * BLOCK] == "stay 6"
    assert sorted(numbered.values()) == sorted(game.legal_actions())
    heroes = memoryview(encoder.encode(game, [])["heroes"]).cast("i").tolist()
    assert heroes[2 * 15 :][:2] == [12, 2]


@pytest.mark.parametrize(
    ("text", "problem"),
    [
        ('[[events]]\nsay = "Hi"\nwhen_fallen = "Slim"', "did you mean 'Slime'"),
        ('[[events]]\nsay = "Hi"\nwhen_opened = "chest"', "box tag 'chest'"),
        ('[[events]]\nwhen_turn = 1\njoin = "Slime"', "ally 'Slime'"),
        ('[[events]]\nsay = "Hi"\nwhen_entered = [[1, 1], [14, 2]]', "[14, 2], off the map"),
        ('[[events]]\nsay = "Hi"\nwhen_entered = [8, 2]', "no ground"),
        ('[[events]]\nwhen_turn = 1\nwhen_opened = "bait"', "just one when"),
        ("[[events]]\nwhen_turn = 1", "nothing happens"),
        ("[[events]]", "doesn't say when"),
        ("[[events]]\nwhen_turn = 1\nclear = [1, 1]", "nothing to open"),
        ('[[events]]\nwhen_turn = 1\nbehaviour = "defensive"', "goes with 'change'"),
        ('[[events]]\narrive = "Slime"\nwhen_fallen = "Slime"', "can never fall"),
        ('[goal]\nturns = 3\n[[events]]\narrive = "Slime"\nwhen_turn = 4', "too late"),
        ('[goal]\nto = [1, 1]\nwho = "Tib"', "ally 'Tib'"),
        ('[goal]\nwho = "Jane"\nto = [12, 2]', "nothing to do"),
        ('[goal]\nkind = "all"\nturns = 3', "is for the goal 'survive'"),
        ('[[enemies]]\npreset = "Slime"\ntag = "late"\nat = [8, 1]', "on '#'"),
        ('[[allies]]\nat = [9, 1]\npreset = "Jane"', "called Jane already"),
    ],
)
def test_a_mistake_on_the_last_line_is_named_with_that_line(text, problem):
    with pytest.raises(BadFile, match=re.escape(problem)) as caught:
        quests.parse_quest("q", WALLED_QUEST + text)
    assert caught.value.line == (WALLED_QUEST + text).count("\n") + 1


def test_a_wall_counts_as_open_only_if_its_trigger_can_be_reached():
    def found(cell):
        game = battle_with(f"[[events]]\nwhen_entered = {cell}\nclear = [8, 2]")
        return warnings(game.field.quest, game.starting_party)

    assert found([7, 1]) == []
    assert "the area of event 1 at [9, 1] can't be reached" in found([9, 1])


def test_a_dozen_included_quests_have_events_and_use_every_part():
    eventful = {
        id: q.events for id in quests.quest_ids() if (q := quests.campaign_quest(id)).events
    }
    assert len(eventful) >= 12 and len(set(map(quests.adventure_of, eventful))) == 4
    listed = [event for each in eventful.values() for event in each]
    assert {event.when.kind for event in listed} == set(WHENS)
    for part in ("say", "arrive", "join", "change", "clear"):
        assert any(getattr(event, part) for event in listed), part
