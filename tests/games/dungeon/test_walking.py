"""Walking, doors, gates, switches, stairs and light."""

import pytest

from tests.games.dungeon.scenes import ROOM, frozen, place, scene, tile, until, walk
from tests.games.real_time import hold, kinds, wait
from textquest.games.dungeon.rules.actions import action_name
from textquest.games.dungeon.rules.directions import COMPASS
from textquest.games.dungeon.rules.exploration import count_found
from textquest.games.dungeon.rules.mechanisms import STAIRS_TICKS
from textquest.input.guessed_key import HOLD_TICKS


@pytest.mark.parametrize(("dx", "dy"), COMPASS)
def test_a_tap_is_one_step_in_each_of_eight_directions(dx, dy):
    game = scene(ROOM)
    hold(game, action_name(dx, dy), HOLD_TICKS)
    assert place(game) == (4 + dx, 2 + dy)


def test_shallows_halve_his_speed():
    dry, wet = scene("@........"), scene("@wwwwwwww")
    for game in (dry, wet):
        hold(game, "right", 32)
    assert (place(dry), place(wet)) == ((8, 0), (4, 0))


@pytest.mark.parametrize("obstacle", "#%&~_!Xoz")
def test_what_stops_him(obstacle):
    game = frozen(scene(f"@{obstacle}."))
    walk(game, "right", 3)
    assert place(game) == (0, 0)


def test_he_slides_along_a_wall_and_never_squeezes_between_corners():
    game = scene("@..#\n###.")
    hold(game, "right+down", 30)
    assert place(game) == (2, 0)


@pytest.mark.parametrize(("gap", "end"), [(".", (3, 1)), ("^", (0, 0))])
def test_a_doorway_missed_by_one_tile_takes_him_in_unless_it_is_a_trap(gap, end):
    game = scene(f"@###\n.{gap}..")
    walk(game, "right", 5)
    assert place(game) == end


def test_doors_join_a_right_wall_to_a_left_one_both_ways():
    game = scene("@.1", "1...")
    assert until(game, "entered", "right").what == "Cavern 2"
    assert (game.world.cavern_index, place(game)) == (1, (0, 0))
    until(game, "entered", "left")
    assert (game.world.cavern_index, place(game)) == (0, (2, 0))


def test_a_cavern_stays_as_it_was_left():
    game = scene("c@1", "1.")
    walk(game, "left")
    until(game, "entered", "right")
    until(game, "entered", "left")
    assert not game.world.here.things


def test_creatures_left_behind_recover_and_a_bomb_left_behind_still_goes_off():
    game = frozen(scene("z...X@1", "1.", bombs=1), hp=1)
    game.step("bomb")
    until(game, "entered", "right")
    until(game, "entered", "left")
    (zombie,) = game.world.here.creatures
    assert (zombie.hp, tile(game, 4, 0), game.world.hero.hp) == (zombie.kind.hp, ":", 24)


def test_a_gate_takes_a_key():
    game = scene("k.@+.")
    assert "locked" in kinds(walk(game, "right", 2)) and place(game) == (2, 0)
    walk(game, "left", 2)
    assert game.world.hero.keys == 1
    walk(game, "right", 6)
    assert (place(game), game.world.hero.keys) == ((4, 0), 0)


def test_one_key_opens_the_whole_of_a_wide_gate():
    game = scene("@k+\n..+")
    walk(game, "right", 2)
    assert tile(game, 2, 0) == tile(game, 2, 1) == "."


def test_a_slab_lifts_when_all_its_switches_are_pressed_in_any_cavern():
    game = scene("/@1\n#]#", "1./", switches=[["a"], ["A"]], slabs=[["a"], []])
    before = game.clone()
    assert "barred" in kinds(walk(game, "down"))
    assert until(game, "clicked", "left").what == "1" and tile(game, 1, 1) == "]"
    assert until(game, "lifted", "right").what == "Cavern 1"
    until(game, "entered", "left")
    assert (tile(game, 1, 1), tile(before, 1, 1)) == (".", "]")


@pytest.mark.parametrize(("weapon", "gap"), [("Dagger", ""), ("Bow", "~~~~")])
def test_a_blow_or_an_arrow_presses_a_switch(weapon, gap):
    game = scene(f"]@{gap}/", weapon=weapon, switches=["a"], slabs=["a"])
    until(game, "lifted", "attack")
    assert tile(game, 0, 0) == "."


def test_a_false_wall_hides_what_is_behind_it_until_he_walks_through():
    game = scene("@;;c")
    assert not game.world.here.has_seen(4, 1) and count_found(game.world).secrets == (0, 1)
    walk(game, "right", 4)
    assert (count_found(game.world).secrets, count_found(game.world).treasure) == ((1, 1), (1, 1))


def test_the_staircase_is_hidden_until_he_is_near_and_opens_slowly():
    game = scene("@....>")
    assert {"kind": "draught", "x": 6, "y": 1} in game.observe()["actors"]
    until(game, "stairs", "right")
    assert place(game) == (3, 0)
    hold(game, "right", STAIRS_TICKS - 1)
    assert game.status == "playing"
    hold(game, "right", 4)
    assert game.status == "won"


def test_the_staircase_stays_shut_while_serpentile_lives():
    game = frozen(scene("@>#....\n###.$.."))
    assert "guarded" in kinds(wait(game, 60))
    walk(game, "right")
    assert game.status == "playing"
    game.world.here.creatures.clear()
    until(game, "won", "right")


def test_torchlight_has_a_range_and_the_ground_is_remembered():
    game = scene("@" + "." * 30)
    world = game.world
    assert world.sees(9, 1) and not world.sees(10, 1) and not world.here.has_seen(10, 1)
    walk(game, "right", 20)
    assert not world.sees(1, 1) and world.here.has_seen(1, 1)
    assert game.observe()["tiles"][1] == "#" + "." * 29 + "   "


def test_a_brazier_and_the_lantern_ring_each_light_further():
    assert scene("@" + "." * 14 + "!").world.sees(14, 1)
    assert scene("@" + "." * 15, gear=["Lantern Ring"]).world.sees(12, 1)
    assert not scene("@" + "." * 15).world.sees(12, 1)
