"""Sleepers, noise, and creatures that give chase."""

import pytest

from tests.games.dungeon.player import practising
from tests.games.dungeon.scenes import SNEAKING, only, place, scene, strike, until, walk
from tests.games.real_time import kinds, wait
from tests.games.snapshots import reloaded
from textquest.core.errors import BadFile
from textquest.games.dungeon.step_safety import can_walk


def sneaking(*pictures, **options):
    return scene(*pictures, level_keys=SNEAKING, **options)


def alertness(game):
    return [actor["alertness"] for actor in game.observe()["actors"] if "id" in actor]


def awake(game):
    return [creature.awake for creature in sorted(game.world.here.creatures, key=place)]


@pytest.mark.parametrize(("gap", "state"), [(7, "asleep"), (5, "stirring"), (4, "hunting")])
def test_a_sleeper_stirs_before_it_wakes(gap, state):
    wait(game := sneaking("@" + "." * (gap - 1) + "S"), 8)
    assert alertness(game) == [state]


def test_without_sneaking_a_creature_wakes_from_afar():
    wait(game := scene("@.......S"), 8)
    assert only(game).awake


def test_a_guessed_step_never_wakes_a_sleeper():
    assert can_walk(sneaking("@.....S").world, 1, 0)
    assert not can_walk(sneaking("@....S").world, 1, 0)


def test_a_fight_wakes_those_near_it_but_not_a_guardian():
    game = sneaking("@......S..F..S.S", weapon="Bow")
    strike(game)
    assert awake(game) == [True, False, True, False]


def test_a_guardian_that_wakes_calls_those_that_were_left_alive():
    wait(game := sneaking("S.......@...F............S"), 8)
    assert awake(game) == [True, True, False]


def test_a_mindless_creature_that_is_shot_finds_the_way_round():
    game = sneaking("@.._..S\n..._...\n..._...\n.......", weapon="Bow")
    strike(game)
    assert until(game, "wound_up", ticks=200)


def chased(mark="S"):
    game = sneaking(f"{mark}..@..1", "1..........")
    wait(game, 8)
    until(game, "entered", "right")
    return game


def test_a_hunter_follows_through_a_door_even_across_a_save():
    game = chased()
    assert game.observe()["hero"]["pursuers"] == 1 and not game.world.here.creatures
    resumed = reloaded(game)
    before = game.clone()
    for each in (game, resumed):
        until(each, "followed")
        until(each, "hurt")
    assert game.digest() == resumed.digest() and not game.world.cavern_states[0].creatures
    assert len(before.world.cavern_states[0].creatures) == 1


def test_a_save_whose_pursuer_does_not_exist_is_refused():
    game = chased()
    game.world.pursuers = (game.world.pursuers[0]._replace(id=99),)
    with pytest.raises(BadFile, match="follows the hero"):
        reloaded(game)


@pytest.mark.parametrize("mark", "Fzg")
def test_a_guardian_or_an_aimless_creature_stays_behind(mark):
    assert "followed" not in kinds(wait(chased(mark), 300))


def test_stepping_out_and_in_again_does_not_put_a_hunter_back_to_sleep():
    until(game := chased(), "entered", "left")
    assert only(game).awake and not game.world.pursuers
    walk(game, "wait", 60)
    assert len(game.world.here.creatures) == 1


def test_the_screen_says_who_sleeps_who_hunts_and_who_guards_what(tmp_path):
    floor = "." * 17
    player = practising(tmp_path, f"{floor}\nS......@.....Bk.+\n{floor}", level_keys=SNEAKING)
    for words in ("asleep", "zZ", "stirs", "▼  guards the key", "└──┘"):
        player.sees(words)
    for creature in player.game.world.here.creatures:
        creature.awake = True
    player.watch(0.2)
    player.sees("!  ■■■■■■")
    assert "asleep" not in player.text and "zZ" not in player.text
