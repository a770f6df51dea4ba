"""Flow mode, on real key timing, through the real decoder and controls."""

from itertools import product

import pytest

from scripts.reports.simulated_keyboard import KeyboardKind, SimulatedKeyboard
from tests.games.dungeon.scenes import frozen, only, place, scene
from tests.games.real_time import longest_pause
from textquest.games.dungeon.input_mapping import InputMapper, new_controls
from textquest.games.dungeon.key_bindings import SCHEME
from textquest.input.bindings import Keymap

HALL = "." * 40 + "\n@" + "." * 39 + "\n" + "." * 40


class Walker:
    def __init__(self, game, kind):
        self.game, self._mapper = game, InputMapper(new_controls(Keymap(SCHEME), "auto"))
        self.keys = SimulatedKeyboard(self._mapper.controls, kind)
        self.keys.calibrate()

    def columns(self, ticks):
        trail = []
        for _ in range(ticks):
            self.game.step(self._mapper.next_action(self.game.world))
            self.keys.tick()
            trail.append(place(self.game)[0])
        return trail

    def guess(self):
        """Walk right, attack, and let go, which the terminal can't report."""
        self.keys.press("right")
        self.columns(2)
        self.keys.tap("space")
        self.keys.release("right")
        return self


@pytest.fixture(params=product((250, 400, 660), (33, 83)), ids=str)
def walking(request):
    return lambda game: Walker(game, KeyboardKind(*request.param))


def test_a_held_arrow_moves_him_from_the_first_tick_and_never_stalls(walking):
    walker = walking(scene(HALL))
    walker.keys.press("right")
    trail = walker.columns(70)
    assert trail[0] == 1
    assert longest_pause(trail) <= 7
    assert longest_pause(trail[24:]) == 4
    walker.keys.release("right")
    assert len(set(walker.columns(30)[3:])) == 1


def test_attacking_doesnt_end_a_walk_and_the_stop_key_does(walking):
    walker = walking(scene(HALL))
    walker.keys.press("right")
    walker.columns(30)
    walker.keys.tap("space")
    walker.columns(1)
    assert walker.game.world.hero.recovery
    assert longest_pause(walker.columns(60)) == 4
    walker.keys.tap(".")
    assert len(set(walker.columns(30))) == 1


def test_he_turns_a_corner_without_slowing(walking):
    walker = walking(scene("@" + "." * 30 + ("\n" + "." * 31) * 12))
    walker.keys.press("down")
    walker.columns(30)
    walker.keys.press("right")
    assert longest_pause(walker.columns(60)) == 4


def test_a_tap_is_two_tiles_or_three_and_with_shift_it_is_one(walking):
    walker = walking(scene(HALL))
    walker.keys.tap("shift+right")
    assert walker.columns(40)[-1] == 1
    walker.keys.tap("right")
    far = walker.columns(25)[-1]
    assert far == (4 if walker.keys.kind.delay > 600 else 3)
    walker.keys.tap("left")
    assert walker.columns(40)[-1] == far - 1


def test_a_single_step_waits_for_a_slow_step_to_end(walking):
    walker = walking(scene(HALL))
    walker.game.world.hero.stride = 8
    walker.keys.tap("shift+right")
    assert walker.columns(40)[-1] == 1


def test_an_arrow_held_straight_after_a_single_step_goes_at_full_speed(walking):
    walker = walking(scene(HALL))
    walker.keys.tap("shift+down")
    walker.columns(4)
    walker.keys.press("right")
    assert longest_pause(walker.columns(40)) == 4


def test_a_dodge_crosses_marked_tiles_at_full_speed(walking):
    game = frozen(scene("@...........z"))
    hero = game.world.hero
    only(game).marks = ((hero.x, hero.y), (hero.x + 1, hero.y))
    walker = walking(game)
    walker.keys.tap("right")
    assert walker.columns(5) == [1, 1, 1, 1, 2]


def test_in_a_fight_he_takes_no_step_once_a_repeat_is_missed(walking):
    game = frozen(scene("@" + "." * 20 + "\n" + "." * 21 + "\n" + "." * 9 + "z" + "." * 11))
    only(game).awake = True
    walker = walking(game)
    walker.keys.press("right")
    while walker.columns(1)[0] < 8:
        pass
    walker.keys.release("right")
    assert walker.columns(20)[-1] == 8


@pytest.mark.parametrize("tile", ["^", '"', "+", ";"], ids=["spikes", "poison", "gate", "secret"])
def test_a_guess_stops_before_a_trap_and_pushes_nothing(walking, tile):
    walker = walking(scene(f"@.......{tile}...{'k' * (tile == '+')}")).guess()
    walker.game.world.hero.keys = 1
    assert walker.columns(90)[-1] == 7
    assert not walker.game.world.here.opened


def test_a_guess_stops_at_a_side_passage(walking):
    walker = walking(scene("######.#####\n######.#####\n@...........\n############")).guess()
    assert walker.columns(90)[-1] == 6


def test_a_guess_keeps_out_of_marked_tiles_and_away_from_creatures(walking):
    for marked, column in ((False, 10), (True, 5)):
        game = frozen(scene("@...........z"))
        only(game).marks = ((game.world.hero.x + 6, game.world.hero.y),) * marked
        assert walking(game).guess().columns(60)[-1] == column


@pytest.mark.parametrize(("row", "column"), [('@^^"".', 2), ('@""^^.', 2), ("@^^^.", 4)])
def test_a_guess_crosses_the_trap_that_he_is_on_and_enters_no_other(walking, row, column):
    assert walking(scene(row)).guess().columns(40)[-1] == column


def test_a_guess_doesnt_leave_a_trap_for_a_marked_tile(walking):
    game = frozen(scene("@^.........z"))
    only(game).marks = ((game.world.hero.x + 2, game.world.hero.y),)
    assert walking(game).guess().columns(40)[-1] == 1


@pytest.mark.parametrize("pictures", [("@.....1", "1..."), ("@......>",)], ids=["door", "stairs"])
def test_a_guess_never_leaves_the_cavern(walking, pictures):
    walker = walking(scene(*pictures)).guess()
    assert walker.columns(90)[-1] == 6
    assert (walker.game.status, walker.game.world.cavern_index) == ("playing", 0)


def test_aiming_with_tells_ring_ends_a_walk_and_a_tap_moves_the_cursor_one_tile(walking):
    walker = walking(scene(HALL, weapon="Bow", gear=["Tell's Ring"])).guess()
    column, hero = walker.columns(20)[-1], walker.game.world.hero
    x, y = hero.cursor
    walker.keys.tap("right")
    assert walker.columns(40)[-1] == column and hero.cursor == (x + 1, y)
