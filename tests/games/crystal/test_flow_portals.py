"""In flow mode, only a new press takes the hero through a portal."""

import pytest

from tests.games.crystal.scenes import place
from tests.games.crystal.typing_scenes import PORTALS, guessing, running


def run_into_the_portal(typist):
    typist.press("right")
    typist.until(lambda: typist.game.world.map_number == 1)


def assert_he_can_turn_round(typist, late):
    """Run into the portal, let go `late` ticks after, and check that he can run back past it."""
    run_into_the_portal(typist)
    typist.wait(late)
    typist.release()
    typist.wait(6)
    running(typist, "left", 60)
    assert (typist.game.world.map_number, place(typist.game)) == (1, (0, 0))


@pytest.mark.parametrize("releases", [False, True])
@pytest.mark.parametrize("late", [0, 8, 10])
def test_letting_go_late_in_a_portal_leaves_him_free_to_turn_round(typing, late, releases):
    typist = typing(*PORTALS, releases=releases)
    assert_he_can_turn_round(typist, late)


def test_if_he_overshoots_a_portal_anyway_it_takes_a_new_press_to_go_back(typing):
    typist = typing(*PORTALS)
    run_into_the_portal(typist)
    typist.wait(20)
    typist.release()
    running(typist, "left", 120)
    assert (typist.game.world.map_number, place(typist.game)) == (1, (9, 0))
    typist.release()
    typist.wait(6)
    typist.tap("left", then=6)
    assert typist.game.world.map_number == 0


@pytest.mark.parametrize("releases", [False, True])
def test_setting_off_the_wrong_way_and_turning_round_stops_at_the_portal(typing, releases):
    typist = running(typing(*PORTALS, releases=releases), ticks=0)
    typist.until(lambda: typist.game.world.map_number == 1)
    typist.release()
    typist.wait(30)
    running(typist, "right", 30).release()
    running(typist, "left", 60)
    assert typist.controls.stopped_at_portal
    if not releases:  # The link stalls, so that the next repeat looks like a new press.
        typist.release()
        typist.wait(8)
        typist.send(b"\x1b[D" * 4)
    typist.wait(10)
    assert (typist.game.world.map_number, place(typist.game)) == (1, (9, 0))
    typist.tap("q", then=30)
    assert typist.game.world.map_number == 1
    assert place(typist.game)[0] < 8


def test_a_guess_never_enters_a_portal(typing):
    typist = guessing(typing(*PORTALS))
    typist.wait(120)
    assert (typist.game.world.map_number, place(typist.game)) == (0, (11, 0))


@pytest.mark.parametrize("late", [8, 10])
def test_the_first_repeat_of_a_key_pressed_beside_a_portal_is_no_new_press(typing, late):
    typist = guessing(typing(*PORTALS))
    typist.wait(120)
    assert_he_can_turn_round(typist, late)


def test_a_repeat_that_the_link_delays_in_a_portal_is_no_new_press(typing):
    typist = typing(*PORTALS)
    run_into_the_portal(typist)
    typist.release()
    typist.wait(5)
    typist.send(b"\x1b[C" * 3)
    typist.wait(8)
    running(typist, "left", 60)
    assert (typist.game.world.map_number, place(typist.game)) == (1, (0, 0))
