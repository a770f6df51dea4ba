"""Each row of the monster table, seen behaving."""

from itertools import pairwise

import pytest

from tests.games.crystal.scenes import HEADROOM, hearts, only, scene
from tests.games.real_time import hold, kinds, wait
from textquest.games.crystal.table_loader import kinds as table

FLOOR = "#" * 60
COMMON = [kind for kind in table().values() if not kind.boss]
ORIGINALS = COMMON[:18]  # New monsters go at the end of the table.


def walker(name, **options):
    """On a platform from column 10 to 29, with the hero watching from a niche below."""
    mark = table()[name].mark
    return scene(f"{mark:>21}\n{'#' * 20:>30}\n\n###\n@ #\n{FLOOR}", **options)


def flyer(name, **options):
    """At column 20, with the hero in a niche below."""
    return scene(f"{table()[name].mark:>21}\n\n\n###\n@ #\n{FLOOR}", **options)


def path(game, name, ticks=600):
    monster, cells = only(game, name), []
    for _ in range(ticks):
        game.step("wait")
        if not cells or cells[-1] != (monster.x, monster.y - HEADROOM):
            cells.append((monster.x, monster.y - HEADROOM))
    return cells


def turns(values):
    steps = [b - a for a, b in pairwise(values) if a != b]
    moved = [b for a, b in pairwise(values) if a != b]
    return {at for at, a, b in zip(moved, steps, steps[1:], strict=False) if a * b < 0}


def shots(game, ticks=300):
    """The directions of the bullets fired."""
    fired = []
    for _ in range(ticks):
        count = kinds(game.step("wait")).count("shot")
        fired += [(b.dx, b.dy) for b in game.world.bullets[len(game.world.bullets) - count :]]
    return fired


def test_the_table_has_the_eighteen_with_their_looks():
    assert {kind.name: f"{kind.colour} {kind.glyph}" for kind in ORIGINALS} == {
        "Spike": "green *",
        "Float Spike": "blue *",
        "Bounce Spike": "red *",
        "Idiot": "green ☻",
        "Patroller": "red ☻",
        "Gun Idiot": "cyan ☻",
        "Soldier": "white ☻",
        "Bird": "green π",
        "Spy Bird": "red π",
        "Drop Bird": "cyan π",
        "Bomber": "white π",
        "Bullet Box": "yellow ■",
        "Horror Knight": "blue Ω",
        "Fleet Dracon": "white Ω",
        "Horror Flyer": "blue ∞",
        "Winged Dracon": "white ∞",
        "Reaper": "red ±",
        "Avenger": "white ±",
    }


def test_every_kind_has_an_ascii_shape_of_its_own():
    shapes = [kind.shape for kind in table().values()]
    assert len(set(shapes)) == len(shapes)
    assert all(shape.isascii() and shape != "@" for shape in shapes)


@pytest.mark.parametrize("kind", COMMON, ids=lambda kind: kind.name)
def test_a_touch_costs_one_heart(kind):
    game = scene(f"####\n#@{kind.mark}#\n####")
    hurts = [event.what for event in hold(game, "right", 3) if event.kind == "hurt"]
    assert (hurts, hearts(game)) == ([kind.name], 9)


@pytest.mark.parametrize("kind", COMMON, ids=lambda kind: kind.name)
def test_the_sword_kills_it_in_as_many_hits_as_it_has_hp(kind):
    game = scene(f"#####\n#@[{kind.mark}#\n#####")
    blows = [kind for kind in kinds(hold(game, "thrust_right", 40)) if kind in ("hit", "killed")]
    assert blows == ["hit"] * (kind.hp - 1) + ["killed"]
    assert game.score == kind.score


def test_a_hit_knocks_a_monster_back():
    game = scene(f"@  p\n{FLOOR}")
    hold(game, "thrust_right")
    assert (only(game, "Patroller").x, only(game, "Patroller").hp) == (5, 1)


def test_a_spike_stays_put():
    game = flyer("Spike")
    wait(game, 100)
    assert game.world.things == {(20, HEADROOM): "Spike"}


def test_a_float_spike_goes_up_and_down_at_random():
    paths = [path(flyer("Float Spike", seed=seed), "Float Spike") for seed in (1, 2)]
    assert {x for x, _ in paths[0]} == {20}
    assert len(turns([y for _, y in paths[0]])) > 2
    assert paths[0] != paths[1]


def test_a_bounce_spike_bounces_to_a_steady_height():
    rows = [y for _, y in path(walker("Bounce Spike"), "Bounce Spike", 200)]
    assert turns(rows) == {0, -5}


@pytest.mark.parametrize("name", ["Idiot", "Gun Idiot"])
def test_idiots_wander_on_the_ground(name):
    cells = path(walker(name), name, 1500)
    assert {y for _, y in cells} == {0}
    assert len(turns([x for x, _ in cells])) > 4


@pytest.mark.parametrize("name", ["Patroller", "Soldier", "Reaper"])
def test_patrollers_turn_only_at_ledges(name):
    cells = path(walker(name), name)
    assert ({y for _, y in cells}, turns([x for x, _ in cells])) == ({0}, {10, 29})


@pytest.mark.parametrize("name", ["Bird", "Drop Bird"])
def test_birds_flutter_near_home(name):
    cells = path(flyer(name), name)
    assert {y for _, y in cells} == {-2, -1, 0, 1, 2}
    assert len(turns([x for x, _ in cells])) > 3
    assert all(abs(x - 20) <= 8 for x, _ in cells)


@pytest.mark.parametrize("name", ["Spy Bird", "Bomber"])
def test_spy_birds_fly_left_and_right(name):
    cells = path(flyer(name), name)
    assert ({y for _, y in cells}, turns([x for x, _ in cells])) == ({0}, {6, 34})


@pytest.mark.parametrize("kind", ORIGINALS[1:], ids=lambda kind: kind.name)
def test_who_shoots_and_which_way(kind):
    sideways = dict.fromkeys(("Gun Idiot", "Soldier", "Fleet Dracon", "Bullet Box"), ((-1, 0),))
    down = dict.fromkeys(("Drop Bird", "Bomber", "Winged Dracon"), ((0, 1),))
    game = scene(f"{kind.mark:>14}\n{'=====':>16}\n\n###\n@ #\n{FLOOR}")
    only(game, kind.name).wait = 10**6  # Held still, with room for a shot to be seen.
    assert set(shots(game, 90)) == set({**sideways, **down}.get(kind.name, ()))


def test_a_bullet_box_stays_put_and_fires_along_its_column_too():
    game = scene(f"     u\n\n\n     ###\n     #@#\n{FLOOR}")
    assert set(shots(game)) == {(0, 1)}
    assert path(game, "Bullet Box", 50) == [(5, 0)]


def test_a_bullet_costs_a_heart_and_stops_at_a_wall():
    open_ground, behind_cover = scene(f"@         u\n{FLOOR}"), scene(f"@    #    u\n{FLOOR}")
    assert [e.what for e in wait(open_ground, 90) if e.kind == "hurt"] == ["bullet"]
    assert "ricochet" in kinds(wait(behind_cover, 90))
    assert hearts(behind_cover) == 10


@pytest.mark.parametrize(
    ("across", "up", "fires"), [(24, 0, True), (25, 0, False), (10, 6, True), (10, 7, False)]
)
def test_monsters_shoot_only_from_within_view(across, up, fires):
    game = scene(f"@{'u':>{across}}\n{FLOOR}")
    only(game, "Bullet Box").y -= up
    assert bool(shots(game)) == fires


@pytest.mark.parametrize("name", ["Horror Knight", "Fleet Dracon"])
def test_knights_chase_over_land_and_off_ledges_but_not_into_water(name):
    mark = table()[name].mark
    game = scene(f"{mark:>24}\n{'######':>26}\n\n@\n####~~~~{FLOOR}\n########{FLOOR}")
    assert path(game, name, 200)[-1] == (8, 3)


@pytest.mark.parametrize("name", ["Horror Flyer", "Winged Dracon", "Avenger"])
def test_flyers_chase_through_the_air(name):
    game = scene(f"{table()[name].mark:>24}\n\n\n\n\n@\n#\n#\n{FLOOR}")
    assert name in [event.what for event in wait(game, 150) if event.kind == "hurt"]


@pytest.mark.parametrize("name", ["Horror Knight", "Horror Flyer"])
def test_no_chase_begins_out_of_view(name):
    game = scene(f"@{table()[name].mark:>45}\n{FLOOR}")
    assert min(x for x, _ in path(game, name)) > 30


@pytest.mark.parametrize(
    ("name", "difficulty", "dives"),
    [
        ("Horror Flyer", "easy", False),
        ("Horror Flyer", "normal", False),
        ("Horror Flyer", "hard", True),
        ("Horror Flyer", "nightmare", True),
        ("Winged Dracon", "nightmare", False),
        ("Avenger", "nightmare", False),
    ],
)
def test_only_horror_flyers_enter_water_and_only_on_hard_and_nightmare(name, difficulty, dives):
    water = "~" * 12
    picture = f"{table()[name].mark:>9}\n{water}\n{water}\n{water}\n~@{water[2:]}\n{'#' * 12}"
    cells = path(scene(picture, difficulty=difficulty), name, 200)
    assert (max(y for _, y in cells) > 0) == dives


@pytest.mark.parametrize(
    ("name", "gap", "hurts"),
    [("Reaper", 2, True), ("Reaper", 3, False), ("Avenger", 3, True), ("Avenger", 4, False)],
)
def test_reapers_and_avengers_hurt_when_near(name, gap, hurts):
    game = scene(f"{'#' * 9}\n@{'[' * (gap - 1)}{table()[name].mark}#\n{'#' * 9}")
    wait(game, 20)
    assert hearts(game) == 10 - hurts


def test_each_difficulty_is_faster_and_shoots_more_often():
    levels = ("easy", "normal", "hard", "nightmare")
    steps = [len(path(walker("Patroller", difficulty=d), "Patroller")) for d in levels]
    fired = [len(shots(scene(f"@ #   u\n{FLOOR}", difficulty=d), 600)) for d in levels]
    assert steps == sorted(set(steps))
    assert fired == sorted(set(fired))


def test_a_chaser_that_has_pinned_him_to_a_wall_can_still_be_cut_down():
    game = scene("#@    h\n########")
    while hearts(game) == 10:
        wait(game)
    hold(game, "thrust_left", 120)
    assert (hearts(game), game.world.monsters) == (9, [])
