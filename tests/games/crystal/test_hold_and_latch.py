"""What must be easy in the modes `hold` and `latch`, on a terminal that sends no releases."""

import pytest

from tests.games.crystal.scenes import Typist, hearts, place, scene
from tests.games.crystal.typing_scenes import EDGE, FAR_SIDE, GAP, columns

FIELD = "  @\n" + "#" * 80
TOWER = """

    ########HHH#####
            HHH
            HHH
            HHH
      @     HHH
    ################
"""


@pytest.fixture(params=[0.25, 0.4, 0.66])
def delay(request):
    return request.param


def test_a_tap_is_one_step():
    typist = Typist(scene(FIELD))
    for steps in range(1, 6):
        typist.tap("right", then=6)
        assert place(typist.game) == (2 + steps, 0)


def test_a_held_key_runs_smoothly_and_stops_within_four_ticks(delay):
    typist = Typist(scene(FIELD), delay)
    typist.press("right")
    typist.until_column(10)
    assert columns(typist, 30) == [10 + (tick + 1) // 2 for tick in range(30)]
    typist.release()
    typist.wait(3)
    stopped = place(typist.game)
    typist.wait(30)
    assert place(typist.game) == stopped


@pytest.mark.parametrize("late", range(-4, 4))
def test_letting_go_around_the_edge_stops_on_the_ledge(delay, late):
    typist = Typist(scene(GAP), delay)
    typist.press("right")
    typist.until_column(EDGE - 2)
    typist.wait(4 + late)
    typist.release()
    typist.wait(40)
    x, y = place(typist.game)
    assert y == 0
    assert x >= EDGE - 1


@pytest.mark.parametrize("late", range(-4, 11))
def test_a_running_jump_clears_a_gap_over_a_window_of_half_a_second(delay, late):
    typist = Typist(scene(GAP), delay)
    typist.press("right")
    typist.until_column(EDGE - 2)
    typist.wait(4 + late)
    typist.tap("up", then=50)  # The terminal now stops repeating the arrow.
    x, y = place(typist.game)
    assert y == 0
    assert x >= FAR_SIDE


def test_one_key_leaps_a_gap_from_a_standstill():
    typist = Typist(scene(GAP))
    typist.game.world.hero.body.x = EDGE
    typist.tap("w", then=40)
    assert place(typist.game)[0] >= FAR_SIDE
    typist.game.world.hero.body.x = FAR_SIDE
    typist.tap("q", then=40)
    x, y = place(typist.game)
    assert x <= EDGE and y == 0


def test_a_jump_before_the_repeats_begin_still_goes_forward(delay):
    typist = Typist(scene(FIELD), delay)
    typist.press("right")
    typist.wait(7)
    typist.tap("up", then=40)
    assert place(typist.game)[0] >= 12


def test_a_jump_after_stopping_goes_straight_up(delay):
    typist = Typist(scene(FIELD), delay)
    typist.press("right")
    typist.until_column(10)
    typist.release()
    typist.wait(6)
    before = place(typist.game)
    typist.tap("up", then=40)
    assert place(typist.game) == before


@pytest.mark.parametrize("when", range(3, 11))
def test_striking_in_mid_air_keeps_the_jump_going(when):
    picture = "          *\n\n\n\n  @\n" + "#" * 40
    plain, striking = Typist(scene(FIELD)), Typist(scene(picture))
    plain.tap("w", then=40)
    striking.tap("w", then=when)
    striking.tap("x", then=40)
    assert not striking.game.world.things
    assert hearts(striking.game) == 10
    assert place(striking.game)[0] == place(plain.game)[0]


@pytest.mark.parametrize(("key", "column"), [("down", 6), ("left", 5)])
def test_down_or_the_opposite_key_cuts_a_jump_short(key, column):
    typist = Typist(scene(FIELD))
    typist.tap("w", then=8)
    typist.tap(key, then=40)
    assert place(typist.game) == (column, 0)


def test_a_tap_off_a_ledge_drops_straight_down():
    typist = Typist(scene(GAP))
    typist.game.world.hero.body.x = EDGE
    typist.tap("right", then=40)
    assert place(typist.game) == (EDGE + 1, 6)


def test_running_into_a_ladder_and_holding_up_climbs_it_and_stops_at_the_top(delay):
    typist = Typist(scene(TOWER), delay)
    typist.press("right")
    typist.until_column(9)
    typist.press("up")
    typist.wait(90)
    assert place(typist.game) == (9, -1)
    assert not typist.game.world.hero.body.airborne


def test_a_held_arrow_in_drag_mode_never_runs(delay):
    typist = Typist(scene(FIELD), delay)
    typist.tap(" ", then=2)
    typist.press("right")
    typist.wait(90)
    assert place(typist.game) == (4, 0)  # The first repeat can't be told from a second tap.


def test_a_burst_of_queued_repeats_is_one_step():
    typist = Typist(scene(FIELD))
    typist.send(b"\x1b[C" * 200)
    typist.wait(30)
    assert place(typist.game) == (3, 0)


def test_latch_runs_on_through_jumps_and_thrusts_until_down():
    typist = Typist(scene(FIELD), mode="latch")
    typist.tap("right", then=10)
    typist.tap("up", then=30)
    typist.tap("x", then=20)
    assert place(typist.game) == (31, 0)
    typist.tap("down", then=20)
    assert place(typist.game) == (31, 0)


def test_latch_climbs_a_whole_ladder_on_one_press():
    typist = Typist(scene(TOWER), mode="latch")
    typist.tap("right")
    typist.until_column(9)
    typist.tap("up", then=60)
    assert place(typist.game)[1] == -1


def test_with_releases_a_key_is_held_from_press_to_release_whatever_else_is_pressed():
    typist = Typist(scene(FIELD), mode="auto")
    typist.send(b"\x1b[122;1:1u\x1b[122;1:3u")  # Releases are believed once one has come.
    typist.send(b"\x1b[1;1:1C")
    typist.wait(10)
    typist.send(b"\x1b[1;1:1A\x1b[1;1:3A")
    typist.wait(50)
    typist.send(b"\x1b[1;1:3C")
    stopped = place(typist.game)
    typist.wait(10)
    assert place(typist.game) == stopped == (31, 0)


def test_a_press_that_claims_releases_is_not_believed_until_one_comes():
    typist = Typist(scene(FIELD))
    typist.send(b"\x1b[1;1:1C")
    typist.wait(30)
    assert place(typist.game) == (3, 0)
