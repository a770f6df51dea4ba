"""Springs, moving platforms, currents, belts and crumbling ledges."""

import pytest

from tests.games.crystal.scenes import HEADROOM, Typist, hearts, place, scene
from tests.games.real_time import hold, kinds, wait
from tests.games.snapshots import reloaded
from textquest.bots import make_bot, play
from textquest.core.errors import BadFile
from textquest.games.crystal.bots.distance_maps import GraphKey, cached_area
from textquest.games.crystal.bots.level_analysis import find_faults
from textquest.games.crystal.bots.mechanic_needs import mechanics_of, needs_mechanic
from textquest.games.crystal.rules.crumbling import FALL_TICKS, REGROWN_TICKS
from textquest.games.crystal.rules.platforms import PAUSE_TICKS
from textquest.games.crystal.rules.powers import Power, powers_after
from textquest.games.crystal.step_safety import can_climb

SKY = "`\n" * 8
PIT = "#" + "`" * 40 + "\n"
FERRY = "   @                            C\n###TTTTTTT                  t#####\n" + PIT * 7
LIFT = "#       C\n#  t  ###\n" + "#     ###\n" * 7 + "#TTTTT @#\n#########"
WHEEL = SKY + "            O           `\n" + "`\n" * 3 + "            @\n          TTTTT\n`"
BOMB_CHUTE = """
    ##########################
    @                 ]      C
    ##=#######################
    ##   [          S#########
    ##}}}}}}}}}}}}}}##########
"""


def rows_visited(game, action, ticks):
    return [y for _, y in places_visited(game, action, ticks)]


def places_visited(game, action, ticks):
    for _ in range(ticks):
        game.step(action)
        yield place(game)


@pytest.mark.parametrize(("action", "rows"), [("wait", 12), ("crystal_jump", 15)])
def test_a_spring_throws_the_hero_up(action, rows):
    game = scene(SKY + " @\n#Z#", powers=[Power.CRYSTAL_JUMP])
    assert kinds(wait(game)) == ["sprung"]
    assert min(rows_visited(game, action, 40)) == 8 - rows


def test_a_platform_waits_at_each_end_and_carries_the_hero_between():
    game = scene(FERRY)
    wait(game, PAUSE_TICKS)
    assert place(game) == (3, 0)
    wait(game, 60)
    assert place(game) == (22, 0)
    assert game.observe()["platforms"] == [{"x": 22, "y": 10, "width": 7, "dx": 0, "dy": 0}]
    assert game.observe()["tiles"][HEADROOM + 1].startswith("###" + " " * 19 + "TTTTTTT###")
    wait(game, 96)
    assert place(game) == (3, 0)


def test_a_hop_on_a_moving_platform_lands_on_it():
    game = scene(FERRY)
    wait(game, PAUSE_TICKS + 5)
    hold(game, "jump")
    wait(game, 54)
    assert place(game) == (22, 0)


def test_a_wall_scrapes_a_rider_off():
    game = scene(FERRY.replace("@          ", "@         #"))
    wait(game, 96)
    assert place(game)[0] == 12 and place(game)[1] > 2


def test_a_lift_that_comes_down_on_the_hero_picks_him_up():
    game = scene(LIFT)
    wait(game, 96)
    hold(game, "left", 9)
    assert place(game)[1] == 9
    wait(game, 192 - 9)
    assert place(game)[1] == 0


def test_a_wheel_carries_the_hero_right_round():
    game = scene(WHEEL)
    start, places = place(game), list(places_visited(game, "wait", 288))
    assert places[71::72] == [(2, 7), (12, 2), (22, 7), start]


@pytest.mark.parametrize(
    ("picture", "problem"),
    [
        ("@ TTT\n#####", "column 3: this platform has no stop"),
        ("@ t\n#####", "column 3: no platform has this"),
        ("@ O\n TTT\n#####", "1 row from its hub"),
        ("@ O\n`\n`\n`\n TTT\n#####", "doesn't fit"),
        ("@\n" + "T t\n" * 41, "limit of 40"),
    ],
)
def test_a_platform_that_cannot_move_is_refused(picture, problem):
    with pytest.raises(BadFile, match=problem):
        scene(picture)


def test_a_current_carries_the_hero_and_cannot_be_swum_against():
    game = scene("~>@>>>>>>>>~~~\n##############")
    wait(game, 8)
    assert place(game) == (6, 0)
    hold(game, "left", 40)
    assert place(game) == (11, 0)


def test_the_hero_rests_at_the_top_of_a_spout_and_leaps_from_it():
    game = scene("nnn\n" * 6 + "n@n\n###")
    wait(game, 14)
    assert set(rows_visited(game, "down", 20)) == {0}
    assert min(rows_visited(game, "jump", 10)) == -4


def test_a_belt_carries_the_hero_and_monsters_but_not_off_its_end():
    game = scene("@" + " " * 30 + "u\n}}}}}}}" + " " * 20 + "{{{{{\n" + PIT * 3)
    wait(game, 16)
    assert place(game) == (4, 0)
    wait(game, 16)
    assert place(game) == (6, 0) and game.world.monsters[0].x == 27


@pytest.mark.parametrize(("belt", "column"), [("}}}}}}}}", 9), ("}}}}{{{{", 4)])
def test_a_bomb_rolls_along_a_belt_until_it_falls_off_or_meets_another(belt, column):
    game = scene(f"@\n#{belt}  \n###########", powers=[Power.BOMB])
    hold(game, "bomb_right")
    assert [event.x for event in wait(game, 40) if event.kind == "burst"] == [column]


def test_a_crumbling_ledge_falls_a_slab_at_a_time_and_grows_back():
    game = scene("@\n" + "W" * 16 + "\n`\n" + "#" * 16)

    def ledge():
        return game.observe()["tiles"][HEADROOM + 1]

    wait(game, FALL_TICKS)
    assert place(game) == (0, 0) and ledge() == "w" * 8 + "W" * 8
    assert "crumbled" in kinds(wait(game, 12))
    assert place(game) == (0, 2) and ledge() == " " * 8 + "W" * 8
    wait(game, REGROWN_TICKS - FALL_TICKS)
    assert ledge() == "W" * 16


@pytest.mark.parametrize("picture", [FERRY, SKY + "@\nZ", "@\nWWW\n`\n###"])
def test_a_save_resumes_in_mid_ride_bounce_or_fall(picture):
    game = scene(picture)
    wait(game, 50)
    loaded = reloaded(game)
    for _ in range(70):
        assert (loaded.digest(), loaded.observe()) == (game.digest(), game.observe())
        wait(game), wait(loaded)


@pytest.mark.parametrize("ahead", ["ZZZZ", "WWWW", ">>>>", "}}}}"])
def test_a_guessed_step_stops_short_of_ground_that_would_take_the_hero_away(ahead):
    spike = "*" if "}" in ahead else ""
    game = scene(f"@{spike:>22}\n{'#' * 18}{ahead}#####\n" + PIT * 3)
    typist = Typist(game, delay=0.66, mode="flow", interval=0.083)
    typist.press("right")
    typist.wait(24)
    typist.tap("x", then=70)
    assert (place(game), hearts(game)) == ((17, 0), 10)


def test_a_guessed_stroke_keeps_out_of_a_lane_of_current_that_leads_to_a_spike():
    lane = ">" * 40
    game = scene(f"{'#' * 40}\n>@{lane[2:]}\n{lane}\n{lane[:9]}*{lane[10:]}\n{'#' * 40}")
    assert can_climb(game.world, 1, past_floor=False)
    hold(game, "down")
    assert not can_climb(game.world, 1, past_floor=False)


def test_a_first_press_crosses_a_current_at_full_speed():
    game = scene("nnnnnnn\n" * 9 + "@nnnnnn\n#######")
    typist = Typist(game, delay=0.66, mode="flow", interval=0.083)
    typist.press("right")
    typist.wait(14)
    assert place(game)[0] == 5


def test_a_guessed_run_along_a_moving_platform_stops_at_its_edge():
    game = scene(FERRY)
    wait(game, PAUSE_TICKS)
    typist = Typist(game, delay=0.66, mode="flow", interval=0.083)
    typist.press("right")
    typist.tap("x", then=55)
    assert place(game)[1] == 0 and place(game)[0] == game.observe()["platforms"][0]["x"] + 6


@pytest.mark.parametrize(
    ("mechanic", "picture"),
    [
        ("springs", SKY + "      C\n" + "    ###\n" * 9 + "@   ###\n#ZZ####"),
        ("moving platforms", FERRY.replace("   @", "@   ")),
        ("moving platforms", LIFT),
        ("currents", "         C\n" + "   nn ####\n" * 14 + "@  nn ####\n##########"),
        ("crumbling ledges", "@" + " " * 28 + "C\n##     WWWW     WWWW     #####\n" + PIT * 7),
        ("belts", BOMB_CHUTE),
    ],
)
def test_the_expert_uses_a_mechanic_that_the_analysis_finds_needed(mechanic, picture):
    game = scene(picture, powers=powers_after(3 if mechanic == "belts" else 0))
    level = game.world.level._replace(act=len(game.world.powers) + 1)
    assert mechanics_of(level.maps[0]) == [mechanic] and needs_mechanic(level, 0, mechanic)
    assert play(game, make_bot("crystal", "expert"), 600).game.status == "won"


def test_a_mechanic_beside_the_way_is_not_needed():
    assert not needs_mechanic(scene("@       C\n###ZZ####").world.level, 0, "springs")


def test_a_danger_far_below_a_crumbling_ledge_is_a_blind_drop():
    picture = "@       C\n##WW#####\n" + "##H #####\n" * 9 + "##H*#####\n#########"
    assert {text for _, text in find_faults(scene(picture).world.level)} == {"a blind drop"}


def test_one_run_of_the_expert_leaves_the_next_runs_graph_alone():
    game = scene("#   ]   #\n#@S ] C #\n#########")
    shared = cached_area(GraphKey.of(game.world)).graph
    known = dict(shared.nodes)
    assert play(game, make_bot("crystal", "expert"), 300).game.world.opened
    assert shared.nodes == known
