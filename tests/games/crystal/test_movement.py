import pytest

from tests.games.crystal.scenes import hearts, place, scene
from tests.games.real_time import hold, kinds, wait
from textquest.games.crystal.rules.powers import Power

FLAT = "@\n" + "#" * 40


def highest(game, script):
    """How many rows he gains, playing (action, ticks) pairs and then waiting."""
    start = top = place(game)[1]
    for action, ticks in [*script, ("wait", 30)]:
        for _ in range(ticks):
            game.step(action)
            top = min(top, place(game)[1])
    return start - top


@pytest.mark.parametrize("held", [1, 4, 12])
def test_a_jump_is_four_rows_however_long_it_is_held(held):
    assert highest(scene(FLAT), [("jump", held)]) == 4


@pytest.mark.parametrize("pause", range(1, 10))
def test_up_again_while_rising_is_a_crystal_jump(pause):
    script = [("jump", 1), ("wait", pause), ("jump", 1)]
    assert highest(scene(FLAT, powers=[Power.CRYSTAL_JUMP]), script) == 7
    assert highest(scene(FLAT), script) == 4


def test_a_crystal_jump_works_once_and_not_while_falling():
    power = [Power.CRYSTAL_JUMP]
    assert highest(scene(FLAT, powers=power), [("jump", 1), ("wait", 1)] * 7) == 7
    assert highest(scene(FLAT, powers=power), [("jump", 1), ("wait", 12), ("jump", 1)]) == 4


def test_its_own_key_makes_a_whole_crystal_jump():
    assert highest(scene(FLAT, powers=[Power.CRYSTAL_JUMP]), [("crystal_jump", 4)]) == 7


def test_he_runs_over_single_steps_without_leaving_the_ground():
    game = scene("""
              ###
           #########
        @ ###########   #
        #################
    """)
    for _ in range(40):
        game.step("right")
        assert not game.world.hero.body.airborne
    assert place(game) == (16, 1)


@pytest.mark.parametrize(("wall", "cleared"), [(5, True), (6, False)])
def test_he_scrambles_onto_a_wall_one_row_higher_than_his_jump(wall, cleared):
    game = scene("     ####\n" * (wall - 1) + "@    ####\n#########")
    hold(game, "right+jump", 4)
    hold(game, "right", 30)
    assert place(game) == ((8, -1) if cleared else (4, wall - 1))


@pytest.mark.parametrize(("late", "jumps"), [(4, True), (6, False)])
def test_a_jump_works_just_after_leaving_a_ledge(late, jumps):
    game = scene("@\n#\n" + "#\n" * 8 + "#####")
    wait(game)
    hold(game, "right")
    wait(game, late)
    assert ("jump" in kinds(hold(game, "jump"))) == jumps


@pytest.mark.parametrize(("early", "jumps"), [(4, True), (7, False)])
def test_a_jump_works_just_before_landing(early, jumps):
    game = scene(FLAT)
    hold(game, "jump")
    trial, ticks = game.clone(), 1
    while "land" not in kinds(trial.step("wait")):
        ticks += 1
    wait(game, ticks - early - 1)
    hold(game, "jump")
    assert ("jump" in kinds(wait(game, 15))) == jumps


def test_a_head_that_clips_a_corner_slides_round_it():
    assert highest(scene("####\n\n   @\n########"), [("jump", 1)]) == 4
    assert highest(scene("#####\n\n   @\n########"), [("jump", 1)]) == 1


def test_he_jumps_up_through_a_ledge_and_drops_down_through_it():
    game = scene("===\n\n @\n###")
    hold(game, "jump")
    wait(game, 25)
    assert place(game) == (1, -1)
    hold(game, "down")
    wait(game, 25)
    assert place(game) == (1, 2)


def test_ladders_are_climbed_both_ways_and_leapt_from():
    game = scene("#H\n H\n H\n H\n@H        \n##########")
    hold(game, "right")
    hold(game, "jump", 30)
    assert place(game) == (1, -1)
    hold(game, "down", 8)
    wait(game, 20)
    assert place(game) == (1, 2)
    assert "jump" in kinds(hold(game, "right+jump"))


@pytest.mark.parametrize(("action", "climbs"), [("jump", True), ("left+jump", False)])
def test_up_from_beside_a_ladder_climbs_it_unless_he_is_heading_away(action, climbs):
    game = scene("   H\n   H\n  @H\n######")
    assert ("jump" not in kinds(hold(game, action))) == climbs
    assert place(game) == (3 if climbs else 1, 1)


POOL = "@\n#~~~~~~#\n#~~~~~~#\n#~~~~~~#\n########"


def test_he_floats_at_the_surface_and_wades_out():
    game = scene(POOL)
    assert "splash" in kinds(hold(game, "right", 6))
    wait(game, 400)
    assert (place(game)[1], hearts(game)) == (1, 10)
    hold(game, "right", 30)
    assert place(game) == (7, 0)


def test_ten_seconds_under_water_start_to_cost_hearts_and_air_comes_back_quickly():
    game = scene(POOL)
    hold(game, "right", 6)
    hold(game, "down")
    wait(game, 298)
    assert hearts(game) == 10
    wait(game, 50)
    assert hearts(game) == 8
    hold(game, "jump")
    wait(game, 31)
    assert game.observe()["hero"]["breath"] == 300


def test_in_drag_mode_a_held_arrow_moves_one_step():
    game = scene(FLAT)
    hold(game, "drag")
    hold(game, "right", 30)
    assert place(game) == (1, 0)
    wait(game)
    hold(game, "right", 30)
    assert place(game) == (2, 0)
    hold(game, "drag")
    hold(game, "right", 30)
    assert place(game)[0] > 14


def test_a_false_wall_is_no_wall():
    game = scene("  ##\n@ //  \n######.")
    hold(game, "right", 12)
    assert place(game) == (5, 1)
