"""Each row of the boss table, seen behaving."""

from itertools import pairwise

import pytest

from tests.games.crystal.scenes import HEADROOM, hearts, only, scene
from tests.games.real_time import hold, kinds, wait
from textquest.games.crystal.rules.hero_hits import strike_cells
from textquest.games.crystal.rules.powers import Power
from textquest.games.crystal.table_loader import kinds as table

BOSSES = [kind for kind in table().values() if kind.boss][:8]  # New ones go after these.
IMP, RUJA, GUARDIAN, PROJECTOR, ANIMATOR, VENGEFUL, SUMMONER, DRAGON = (k.name for k in BOSSES)
PERCHES = {(20, 5), (40, 5), (55, 5)}


def arena(name, stage=1, **options):
    """The boss on the floor at column 20, and the hero safe in a cell under it."""
    fill = "~" if name == GUARDIAN else " "
    stars = "*" if name == ANIMATOR else fill
    rows = [
        "#" + ("x" if name == GUARDIAN else " ").rjust(30).ljust(60) + "#",
        "#" + fill * 60 + "#",
        "#" + (fill * 3 + stars) * 15 + "#",
        "#" + fill * 60 + "#",
        "#" + fill * 60 + "#",
        "#" + f"{fill * 19}{table()[name].mark}{fill * 19}x{fill * 14}x{fill * 5}#",
        *["#" * 62] * 3,
        "#" * 10 + "@" + "#" * 20 + "C" + "#" * 30,
        "#" * 62,
    ]
    game = scene("\n".join(rows), stage=stage, **options)
    assert "awoke" in kinds(wait(game))
    return game


def watch(game, name, ticks):
    """The boss's cells and the events, with the hero kept alive."""
    boss, cells, events = only(game, name), [], []
    for _ in range(ticks):
        game.world.hero.hearts = 10
        events += game.step("wait")
        cells.append((boss.x, boss.y - HEADROOM))
    return cells, events


def strike(game, name):
    """Strike the boss's cell, and return the kinds of event that follow."""
    boss = only(game, name)
    game.world.events = []
    strike_cells(game.world, [(boss.x, boss.y)])
    return kinds(game.world.events)


def volley(game, name):
    """The directions of the boss's next shots, and the way it faced."""
    boss = only(game, name)
    while not any(e.kind == "shot" and e.what == name for e in game.step("wait")):
        game.world.bullets = []
        boss.y = min(boss.y, HEADROOM + 3)  # Off the floor, which would stop a shot at once.
    return {(bullet.dx, bullet.dy) for bullet in game.world.bullets}, boss.facing


def test_the_looks_that_the_rules_give():
    assert (BOSSES[0].glyph, BOSSES[0].colour) == ("¿", "white")
    assert [kind.glyph for kind in BOSSES[1:3]] == ["Ä", "ç"]


@pytest.mark.parametrize(
    ("name", "spawns"),
    [
        (IMP, {"Idiot", "Bird"}),
        (RUJA, {"Bounce Spike", "Gun Idiot", "Patroller"}),
        (GUARDIAN, {"Horror Flyer"}),
        (PROJECTOR, {"Winged Dracon", "Bullet Box"}),
        (ANIMATOR, {"Float Spike", "Bounce Spike"}),
        (VENGEFUL, {"Reaper"}),
        (SUMMONER, {"Idiot", "Gun Idiot", "Horror Knight", "Fleet Dracon", "Bird", "Spy Bird"}),
        (DRAGON, {"Avenger"}),
    ],
)
def test_what_each_boss_spawns_and_that_minions_are_capped(name, spawns):
    game = arena(name)
    boss, summoned = only(game, name), set()
    for _ in range(3):
        _, events = watch(game, name, 1500)
        summoned |= {event.what for event in events if event.kind == "summoned"}
        assert len(game.world.monsters) - 1 <= boss.kind.minions
        game.world.monsters = [boss]
    assert summoned == spawns


@pytest.mark.parametrize("kind", BOSSES, ids=lambda kind: kind.name)
def test_a_boss_holds_the_crystal_and_takes_its_minions_with_it(kind):
    game = arena(kind.name)
    watch(game, kind.name, 400)
    boss = only(game, kind.name)
    assert len(game.world.monsters) > 1
    assert game.world.crystal is None
    boss.hp, boss.mood = 1, ""
    assert "boss_defeated" in strike(game, kind.name)
    assert (game.world.monsters, game.world.bullets, game.score) == ([], [], kind.score)
    assert game.world.crystal == (31, HEADROOM + 9)


def test_a_boss_sleeps_until_he_is_near():
    game = scene(f"@{'R':>40}\n{'#' * 60}")
    assert wait(game, 200) == []
    assert "awoke" in kinds(hold(game, "right", 40))


def test_a_boss_cannot_be_pinned_by_holding_thrust():
    game = scene("#######\n#@[   #\n#=[ R #\n#######")
    hits = [game.tick for _ in range(100) if "hit" in kinds(game.step("thrust_right"))]
    assert len(hits) > 2
    assert all(later - earlier >= 29 for earlier, later in pairwise(hits))


def test_the_imp_summons_as_soon_as_it_has_landed():
    assert "summoned" in kinds(wait(arena(IMP), 25))


def test_the_imp_flees_when_hit_and_cannot_be_hit_in_the_air():
    game = arena(IMP)
    wait(game, 5)
    assert strike(game, IMP) == ["hit"]
    watch(game, IMP, 12)
    only(game, IMP).reeling = 0
    assert strike(game, IMP) == []
    cells, _ = watch(game, IMP, 60)
    assert cells[-1] in PERCHES - {(20, 5)}
    assert strike(game, IMP) == ["hit"]


@pytest.mark.parametrize("dodges", [True, False])
def test_at_half_health_the_imp_warns_dives_and_lies_dazed(dodges):
    game = scene(f"{'@':>12}{'I':>12}\n{'#' * 60}")
    wait(game, 5)
    only(game, IMP).hp = 5
    strike(game, IMP)
    while "warning" not in kinds(game.step("wait")):
        pass
    events = hold(game, "left" if dodges else "wait", 10) + wait(game, 50)
    assert [(e.x, e.y) for e in events if e.kind == "slam"] == [(11, HEADROOM)]
    assert hearts(game) == (10 if dodges else 9)
    assert strike(game, IMP) == ["hit"]


def test_ruja_sweeps_from_side_to_side_dropping_bullets_below_and_behind():
    game = arena(RUJA)
    cells, _ = watch(game, RUJA, 500)
    assert (min(cells), max(cells), {y for _, y in cells}) == ((2, 5), (59, 5), {5})
    game = arena(RUJA)
    directions, facing = volley(game, RUJA)
    assert directions == {(0, 1), (-facing, 0)}
    strike(game, RUJA)
    assert only(game, RUJA).facing == -facing


@pytest.mark.parametrize("name", [GUARDIAN, PROJECTOR, ANIMATOR])
def test_three_move_at_random(name):
    one, other = (watch(arena(name, seed=seed), name, 400)[0] for seed in (1, 2))
    assert one != other
    assert len({x for x, _ in one}) > 5
    assert len({y for _, y in one}) > 1


def test_the_guardian_keeps_under_water_shoots_both_ways_and_posts_flyers_in_the_air():
    game = arena(GUARDIAN)
    assert volley(game, GUARDIAN)[0] == {(-1, 0), (1, 0)}
    cells, events = watch(game, GUARDIAN, 900)
    assert min(y for _, y in cells) >= 1
    assert {(e.x, e.y) for e in events if e.kind == "summoned"} == {(30, HEADROOM)}


@pytest.mark.parametrize("kind", BOSSES, ids=lambda kind: kind.name)
def test_who_teleports_when_hit(kind):
    game = arena(kind.name)
    wait(game, 5)
    teleports = kind.name in (GUARDIAN, ANIMATOR, SUMMONER, DRAGON)
    assert ("appeared" in strike(game, kind.name)) == teleports
    boss = only(game, kind.name)
    assert ((boss.x, boss.y - HEADROOM) in PERCHES - {(20, 5)}) == teleports


@pytest.mark.parametrize("kind", BOSSES, ids=lambda kind: kind.name)
def test_who_teleports_when_the_hero_is_hurt(kind):
    game = arena(kind.name)
    game.world.place_things({(10, HEADROOM + 9): "Spike"})
    events = kinds(wait(game))
    assert "hurt" in events
    assert ("appeared" in events) == (kind.name in (GUARDIAN, ANIMATOR))


def test_the_projector_shoots_left_right_and_down():
    assert volley(arena(PROJECTOR), PROJECTOR)[0] == {(-1, 0), (1, 0), (0, 1)}


def test_the_animator_uses_up_the_maps_stars_nearest_first():
    game = arena(ANIMATOR)
    stars = set(game.world.things)
    _, events = watch(game, ANIMATOR, 160)
    woken = [(event.x, event.y) for event in events if event.kind == "summoned"]
    assert set(woken) == stars - set(game.world.things)
    assert sorted(x for x, _ in woken) == [4, 8, 12]


def test_the_vengeful_lord_moves_sideways_and_teleports_at_a_wall():
    cells, events = watch(arena(VENGEFUL), VENGEFUL, 400)
    assert {y for _, y in cells} == {5}
    assert {event.x for event in events if event.kind == "vanished"} == {2}


@pytest.mark.parametrize("row", [0, 4])
def test_the_vengeful_lord_comes_to_the_heros_level_from_each_end_by_turns(row):
    rows = [f"#x{'x':>37}#", "#" * 40, "#", "#", f"#x{'x':>37}#", "#" * 40, f"#{'V':>19}", "#" * 40]
    rows[row] = rows[row][:20] + "@" + rows[row][21:]
    _, events = watch(scene("\n".join(rows)), VENGEFUL, 600)
    arrivals = [(event.x, event.y - HEADROOM) for event in events if event.kind == "appeared"]
    assert set(arrivals) == {(1, row), (38, row)}
    assert all(one != other for one, other in pairwise(arrivals))


def test_the_projector_leaves_a_seat_from_which_he_is_bombed():
    game = scene(f"{'@':>15}\n{'=' * 30}\n\n\n\n\n{'P':>16}{'x':>40}\n{'#' * 80}", powers=Power)
    boss = only(game, PROJECTOR)
    for _ in range(1500):
        game.world.hero.hearts = 10
        game.step("bomb_right")
    assert 6 <= boss.hp < 12
    assert boss.x > 40


def test_dracon_gon_keeps_to_his_perchs_row_where_a_sword_can_reach():
    cells, _ = watch(arena(DRAGON), DRAGON, 400)
    assert {y for _, y in cells} == {5}
    assert len(set(cells)) > 5


@pytest.mark.parametrize("kind", BOSSES, ids=lambda kind: kind.name)
def test_who_hurts_when_near(kind):
    game = arena(kind.name)
    boss, body = only(game, kind.name), game.world.hero.body
    body.x, body.y = boss.x + 4, boss.y
    wait(game)
    assert hearts(game) == (9 if kind.name in (VENGEFUL, DRAGON) else 10)


def test_the_summoner_has_five_hp_the_fewest_of_the_lords_and_rains_walkers():
    assert table()[SUMMONER].hp == 5 < min(table()[n].hp for n in (PROJECTOR, ANIMATOR, VENGEFUL))
    game = scene(f"{'@':>30}{'U':>20}\n{'#' * 70}")
    _, events = watch(game, SUMMONER, 250)
    calls = [event for event in events if event.kind == "summoned"]
    assert len(calls) == 8
    assert {event.y for event in calls if "Bird" not in event.what} == {0}


def test_bullets_rain_while_dracon_gon_is_there_and_he_is_stronger_each_time():
    game = scene(f"\n\n\n{'@':>30}{'D':>22}\n{'#' * 70}")
    watch(game, DRAGON, 90)
    assert game.world.bullets
    assert {(bullet.dx, bullet.dy) for bullet in game.world.bullets} == {(0, 1)}
    only(game, DRAGON).hp = 1
    strike(game, DRAGON)
    wait(game, 60)
    assert not game.world.bullets
    assert [only(arena(DRAGON, stage), DRAGON).hp for stage in (1, 2, 3, 4)] == [6, 8, 10, 12]


def test_a_boss_struck_in_its_sleep_wakes():
    game = scene(f"@{'R':>40}\n{'#' * 60}")
    assert strike(game, RUJA) == ["awoke", "hit"]
    wait(game, 30)
    assert strike(game, RUJA) == ["hit"]


def test_a_boss_recovers_when_he_leaves_its_map():
    game = scene(f"1@{'U':>20} C\n{'#' * 30}", "1  \n###")
    wait(game, 70)
    strike(game, SUMMONER)
    assert len(game.world.monsters) > 1
    for action, ticks in (("left", 1), ("wait", 9), ("right", 1), ("left", 1)):
        hold(game, action, ticks)
    assert game.world.map_number == 0
    assert [(m.kind.name, m.hp) for m in game.retry().world.monsters] == [(SUMMONER, 5)]


@pytest.mark.parametrize(("gap", "hits"), [(6, True), (7, False)])
def test_a_sword_that_touches_a_wing_is_a_hit(gap, hits):
    game = scene(f"@{'R':>{gap}}\n{'#' * 30}")
    assert ("hit" in kinds(hold(game, "thrust_right"))) == hits
