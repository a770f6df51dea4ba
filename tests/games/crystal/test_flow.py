"""Flow mode, on real key timing, through the real decoder and controls."""

from itertools import groupby, product

import pytest

from tests.games.crystal.scenes import Typist, hearts, kinds, place, scene
from textquest.games.crystal.rules.actors import Bullet, Spell
from textquest.games.crystal.rules.spells import BOLTS, FIRE, PSYCH

FIELD = " " * 40 + "@\n" + "#" * 120
START = 40
GAP = """
      @
    ####################        ##############################
    ####################        ##############################
    ####################        ##############################
    ####################        ##############################
    ####################        ##############################
    ####################        ##############################
    ##########################################################
"""
EDGE, FAR_SIDE = 19, 28
TOWER = """

    ##################HHH#####
                      HHH
                      HHH
                      HHH
      @               HHH
    ########################################
"""
PORTALS = ("@           1\n" + "#" * 20, "        1\n" + "#" * 30)


@pytest.fixture(params=product((0.25, 0.4, 0.66), (0.033, 0.083)), ids=str)
def typing(request):
    """Return a function that starts a typist on some maps, with one of six keyboards."""
    delay, interval = request.param

    def start(*pictures, **options):
        return Typist(scene(*pictures), delay, "auto", interval, **options)

    return start


def columns(typist, ticks):
    return [typist.tick() and place(typist.game)[0] for _ in range(ticks)]


def longest_pause(trail):
    return max(len(list(same)) for _, same in groupby(trail))


def running(typist, key="right", ticks=24):
    typist.press(key)
    typist.wait(ticks)
    return typist


def until_landed(typist):
    typist.wait(2)
    typist.until(lambda: not typist.game.world.hero.body.airborne)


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


@pytest.mark.parametrize("releases", [False, True])
@pytest.mark.parametrize("late", [0, 8, 10])
def test_letting_go_late_in_a_portal_leaves_him_free_to_turn_round(typing, late, releases):
    typist = typing(*PORTALS, releases=releases)
    typist.press("right")
    typist.until(lambda: typist.game.world.map_number == 1)
    typist.wait(late)
    typist.release()
    typist.wait(6)
    running(typist, "left", 60)
    assert (typist.game.world.map_number, place(typist.game)) == (1, (0, 0))


def test_if_he_overshoots_a_portal_anyway_it_takes_a_new_press_to_go_back(typing):
    typist = typing(*PORTALS)
    typist.press("right")
    typist.until(lambda: typist.game.world.map_number == 1)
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


@pytest.mark.parametrize("gap", [2, 3, 4, 5])
def test_quick_single_steps_are_one_cell_each(typing, gap):
    typist = typing(FIELD)
    for _ in range(9):
        typist.tap(",", then=gap)
    typist.wait(20)
    assert place(typist.game)[0] == START - 9


def guessing(typist):
    """Run right, strike, and let go, which the terminal can't report."""
    running(typist, ticks=3).tap("z")
    typist.release()
    return typist


@pytest.mark.parametrize(
    ("picture", "column"),
    [
        (GAP, EDGE),
        (TOWER, 20),
        ("  @            *\n" + "#" * 30, 14),
    ],
    ids=["ledge", "ladder", "spike"],
)
def test_a_guess_stops_short_of_trouble(typing, picture, column):
    typist = guessing(typing(picture))
    row = place(typist.game)[1]
    typist.wait(120)
    assert place(typist.game) == (column, row)
    assert hearts(typist.game) == 10


def test_a_guess_never_enters_a_portal(typing):
    typist = guessing(typing(*PORTALS))
    typist.wait(120)
    assert (typist.game.world.map_number, place(typist.game)) == (0, (11, 0))


def test_a_guess_stops_where_the_sword_reaches_a_monster_and_runs_on_once_it_is_dead(typing):
    typist = guessing(typing("  @            u\n" + "#" * 60))
    (monster,) = typist.game.world.monsters
    monster.hp, monster.reload = 1, 10_000
    typist.until_column(12)
    typist.wait(8)
    assert place(typist.game)[0] == 12
    typist.tap("x", then=30)
    assert not typist.game.world.monsters
    assert place(typist.game)[0] > 20


def test_up_leaps_from_the_ledge_where_he_waits_unless_he_has_waited_long(typing):
    for waited, leaps in ((10, True), (30, False)):
        typist = guessing(typing(GAP))
        typist.until_column(EDGE)
        typist.wait(waited)
        typist.keyboard.tap("up")
        until_landed(typist)
        x, y = place(typist.game)
        assert y == 0
        assert x >= FAR_SIDE if leaps else x == EDGE


def test_a_guess_doesnt_fly_past_a_platform_or_onto_spikes(typing):
    pillar = "  @\n" + ("#" * 20 + "    ###\n") * 8 + "#" * 40
    spikes = "  @" + " " * 24 + "^" * 9 + "\n" + "#" * 40
    for picture in (pillar, spikes.replace("^", "*")):
        typist = running(typing(picture), ticks=0)
        typist.until_column(19)
        typist.tap("up", then=90)
        x, y = place(typist.game)
        assert 20 < x <= 26 and y == 0
        assert hearts(typist.game) == 10


def test_down_stops_him_without_dropping_him_through_a_ledge(typing):
    typist = guessing(typing("  @\n" + "=" * 40 + "\n\n\n" + "#" * 40))
    typist.wait(10)
    before = place(typist.game)
    typist.tap("down", then=40)
    assert place(typist.game) == before


def test_the_opposite_key_ends_a_guess(typing):
    typist = guessing(typing(FIELD))
    typist.wait(10)
    x, _ = place(typist.game)
    typist.tap("left", then=60)
    assert x - 3 <= place(typist.game)[0] < x


def test_holding_up_climbs_a_ladder_without_a_stall_or_a_jump_at_the_top(typing):
    typist = guessing(typing(TOWER))
    typist.until_column(20)
    typist.wait(4)
    typist.press("up")
    events, rows = [], []
    for _ in range(60):
        typist.tick()
        events += typist.game.world.events
        rows.append(place(typist.game)[1])
    assert place(typist.game) == (20, -1)
    assert longest_pause(rows[: rows.index(-1)]) <= 4
    assert "jump" not in kinds(events)


def test_a_leap_key_goes_no_further_than_its_landing(typing):
    typist = typing(FIELD)
    typist.keyboard.tap("w")
    until_landed(typist)
    landed = place(typist.game)
    typist.wait(30)
    assert place(typist.game) == landed > (START + 8, 0)


@pytest.mark.parametrize("late", [8, 10])
def test_the_first_repeat_of_a_key_pressed_beside_a_portal_is_no_new_press(typing, late):
    typist = guessing(typing(*PORTALS))
    typist.wait(120)
    typist.press("right")
    typist.until(lambda: typist.game.world.map_number == 1)
    typist.wait(late)
    typist.release()
    typist.wait(6)
    running(typist, "left", 60)
    assert (typist.game.world.map_number, place(typist.game)) == (1, (0, 0))


def test_a_repeat_that_the_link_delays_in_a_portal_is_no_new_press(typing):
    typist = typing(*PORTALS)
    typist.press("right")
    typist.until(lambda: typist.game.world.map_number == 1)
    typist.release()
    typist.wait(5)
    typist.send(b"\x1b[C" * 3)
    typist.wait(8)
    running(typist, "left", 60)
    assert (typist.game.world.map_number, place(typist.game)) == (1, (0, 0))


@pytest.mark.parametrize(
    ("name", "ahead", "stop"), [(FIRE, 25, 7), (BOLTS, 8, 7), (FIRE, 15, None), (PSYCH, 8, None)]
)
def test_a_guess_keeps_out_of_a_spell_but_runs_on_if_it_is_inside(typing, name, ahead, stop):
    typist = guessing(typing(FIELD))
    world = typist.game.world
    world.spell = Spell(name, START + ahead, world.hero.body.y - 2, -1, warning=40)
    typist.wait(30)
    x, _ = place(typist.game)
    assert x == START + stop if stop else x > START + 12


def test_a_guess_doesnt_walk_or_fly_into_a_bullet(typing):
    for jumping in (False, True):
        typist = running(typing(FIELD))
        world = typist.game.world
        x, y = world.hero.body.x + 5, world.hero.body.y
        world.bullets += [Bullet(x, y - up, -1, 0, range=9, wait=10_000) for up in range(6)]
        typist.tap("up" if jumping else "z", then=40)
        assert place(typist.game)[0] < x and hearts(typist.game) == 10


def test_a_climb_from_beside_a_ladder_goes_on_until_a_floor(typing):
    typist = typing("  H\n" * 3 + "##H####\n" + "  H\n" * 2 + " @H\n#######")
    typist.tap("up", then=3)
    typist.tap("x", then=60)
    assert place(typist.game) == (2, 2)


def test_drag_mode_ends_a_guess_for_good(typing):
    typist = guessing(typing(FIELD))
    typist.tap("space", then=10)
    before = place(typist.game)
    typist.tap("space", then=30)
    assert not typist.game.world.hero.drag and place(typist.game) == before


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
