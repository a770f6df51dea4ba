"""Holding, tapping and jumping in flow mode, on real key timing."""

import pytest

from tests.games.crystal.scenes import hearts, place
from tests.games.crystal.typing_scenes import FIELD, START, columns, running, until_landed
from tests.games.real_time import longest_pause


def test_a_held_arrow_moves_him_from_the_first_tick_and_never_stalls(typing):
    typist = typing(FIELD)
    typist.press("right")
    trail = columns(typist, 60)
    assert trail[0] == START + 1
    assert longest_pause(trail) <= max(typist.keyboard.kind.delay // 100 + 1, 4)
    assert longest_pause(trail[30:]) == 2


def test_he_lands_running(typing):
    typist = running(typing(FIELD))
    typist.keyboard.tap("up")
    assert longest_pause(columns(typist, 70)) == 2
    assert not typist.game.world.hero.body.airborne


def test_he_strikes_and_runs_on(typing):
    typist = running(typing(FIELD), "left")
    typist.keyboard.tap("z")
    assert typist.tick() == "left+thrust_left"
    assert longest_pause(columns(typist, 40)) == 2


def test_a_jump_380_ms_into_a_hold_goes_that_way(typing):
    typist = running(typing(FIELD), ticks=11)
    x, _ = place(typist.game)
    typist.keyboard.tap("up")
    until_landed(typist)
    assert place(typist.game)[0] >= x + 8


def test_a_jump_after_he_has_stopped_goes_straight_up(typing):
    typist = running(typing(FIELD))
    typist.release()
    typist.wait(5)
    before = place(typist.game)
    typist.tap("up", then=40)
    assert place(typist.game) == before


@pytest.mark.parametrize("when", [2, 6, 10])
def test_one_tap_in_the_air_steers_him_at_most_three_cells(typing, when):
    typist = typing(FIELD)
    typist.tap("up", then=when)
    typist.tap("left", then=60)
    assert START - 3 <= place(typist.game)[0] < START


@pytest.mark.parametrize("distance", [1, 2, 3, 4])
@pytest.mark.parametrize("when", [2, 5])
def test_one_tap_in_the_air_lands_him_on_a_ledge_three_cells_wide(typing, distance, when):
    typist = typing(" " * (8 - distance) + "===\n\n" + " " * 10 + "@\n" + "#" * 30)
    typist.tap("up", then=when)
    typist.tap("left", then=60)
    assert place(typist.game)[1] == -1


def test_a_tap_is_at_most_three_cells(typing):
    typist = typing(FIELD)
    typist.tap("right", then=60)
    assert START < place(typist.game)[0] <= START + 3


@pytest.mark.parametrize("releases", [False, True])
@pytest.mark.parametrize(
    ("key", "step"), [("shift+right", 1), ("shift+left", -1), (".", 1), (",", -1)]
)
def test_a_step_key_or_shift_and_an_arrow_is_exactly_one_cell(typing, key, step, releases):
    typist = typing(FIELD, releases=releases)
    for count in (1, 2, 3):
        typist.press(key)
        typist.wait(6)  # An arrow that is down this long goes two cells.
        typist.release()
        assert place(typist.game)[0] == START + count * step


def test_a_tap_back_after_a_tap_is_one_cell(typing):
    typist = typing(FIELD)
    typist.tap("right", then=25)
    typist.tap("left", then=60)
    assert place(typist.game)[0] == START + 2


@pytest.mark.parametrize("ticks", range(30, 35))
def test_he_stops_within_120_ms_of_letting_go(typing, ticks):
    typist = running(typing(FIELD), ticks=ticks)
    typist.send(b"\x1b[C")  # At worst, a repeat comes just as the key is let go.
    typist.release()
    assert len(set(columns(typist, 30)[3:])) == 1  # The fourth tick comes 100 ms later.


@pytest.mark.parametrize("gap", [2, 3, 4, 5])
def test_quick_single_steps_are_one_cell_each(typing, gap):
    typist = typing(FIELD)
    for _ in range(9):
        typist.tap(",", then=gap)
    typist.wait(20)
    assert place(typist.game)[0] == START - 9


def test_a_leap_key_goes_no_further_than_its_landing(typing):
    typist = typing(FIELD)
    typist.keyboard.tap("w")
    until_landed(typist)
    landed = place(typist.game)
    typist.wait(30)
    assert place(typist.game) == landed > (START + 8, 0)


def test_a_leap_off_a_ladder_isnt_cut_short_by_the_ladder(typing):
    typist = typing("####HHH####\n####HHH####\n" + "    HHH\n" * 8 + " @  HHH\n" + "#" * 30)
    body = typist.game.world.hero.body
    body.x, body.y, body.hanging = 5, body.y - 5, True
    typist.keyboard.tap("w")
    until_landed(typist)
    assert place(typist.game)[0] > 12


def test_a_leap_key_leaps_off_a_height(typing):
    typist = typing("     @\n" + "#########\n" * 8 + "#" * 40)
    typist.tap("w", then=60)
    assert place(typist.game)[1] == 8


def test_a_run_that_is_broken_for_a_moment_resumes_at_full_speed(typing):
    typist = running(typing(FIELD), ticks=30)
    typist.release()
    typist.wait(6)
    typist.press("right")
    assert longest_pause(columns(typist, 40)[4:]) == 2


def test_a_tap_after_a_run_has_ended_is_at_most_three_cells(typing):
    typist = running(typing(FIELD), ticks=30)
    typist.release()
    typist.wait(10)
    x, _ = place(typist.game)
    typist.tap("right", then=60)
    assert x < place(typist.game)[0] <= x + 3


def test_holding_up_swims_to_the_surface_and_jumps_out(typing):
    typist = typing("@\n" + "#~~~#\n" * 9 + "#####")
    body = typist.game.world.hero.body
    body.x, body.y = 2, body.y + 9
    typist.press("up")
    typist.until(lambda: place(typist.game)[1] < 0)
    assert hearts(typist.game) == 10
