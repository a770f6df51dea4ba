"""Hearts, portals, pickups, retrying, and what must hold whatever is played."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import textquest
from tests.games.crystal.scenes import hearts, level_text, only, place, scene
from tests.games.real_time import hold, kinds, wait
from textquest.bots import RandomBot
from textquest.core.errors import NewerFile
from textquest.games.crystal.kit import KIT
from textquest.games.crystal.level_loader import parse_level
from textquest.games.crystal.rules.hero_hits import UNHITTABLE_MOODS


def test_a_touch_costs_a_heart_knocks_back_and_leaves_him_briefly_immune():
    game = scene("@   *   .\n#########")
    assert kinds(hold(game, "right", 9)) == ["hurt"]
    assert (hearts(game), place(game)) == (9, (2, 0))
    assert "hurt" not in kinds(hold(game, "right", 20))
    wait(game, 25)
    assert "hurt" in kinds(hold(game, "left", 10))


def test_a_wound_never_knocks_him_off_a_ledge():
    game = scene("  @*\n  ##\n\n\n####")
    hold(game, "right")
    assert (hearts(game), place(game)) == (9, (2, 0))


def test_he_and_a_monster_cannot_swap_cells_unharmed():
    for distance in range(6, 14):
        game = scene("@" + " " * distance + "p\n" + "#" * 30)
        hold(game, "right", 30)
        assert hearts(game) == 9


def test_with_no_hearts_the_game_is_lost_and_takes_no_more_actions():
    game = scene("@*\n##")
    game.world.hero.hearts = 1
    assert kinds(game.step("right")) == ["hurt", "died"]
    assert (game.status, game.legal_actions()) == ("lost", [])
    with pytest.raises(textquest.IllegalAction, match="already lost"):
        game.step("wait")


def test_the_crystal_wins_and_hearts_left_count():
    game = scene("@ $    C\n########")
    hold(game, "right", 30)
    assert (game.status, game.score) == ("won", 50 + 1000 + 10 * 100)


def test_a_heart_heals_three_and_waits_until_it_is_needed():
    game = scene("@+ \n###")
    hold(game, "right", 8)
    assert game.world.things
    game.world.hero.hearts = 5
    hold(game, "left")
    assert (hearts(game), game.world.things) == (8, {})


TWO_MAPS = ("@ $  1\n######", "1    $ *    i\n#############")


def test_portals_join_maps_both_ways_and_hearts_carry():
    game = scene(*TWO_MAPS)
    game.world.hero.hearts = 4
    assert "entered" in kinds(hold(game, "right", 11))
    assert (game.world.map.name, place(game), hearts(game)) == ("Map 2", (0, 0), 4)
    assert "portal" not in kinds(wait(game, 20) + hold(game, "right", 2))
    hold(game, "left", 2)
    assert (game.world.map.name, place(game), game.world.things) == ("Map 1", (5, 0), {})


def test_retrying_restarts_the_current_map_with_full_hearts_and_counts_a_death():
    game = scene(*TWO_MAPS)
    game.world.hero.hearts = 1
    hold(game, "right", 11)
    assert game.observe()["hero"]["immune"]  # For a moment, on arriving.
    wait(game, 36)
    hold(game, "right", 30)
    assert (game.status, game.score) == ("lost", 100)
    before = game.digest()
    again = game.retry()
    assert game.digest() == before
    assert (again.status, again.deaths, again.tick) == ("playing", 1, game.tick)
    assert (again.world.map.name, place(again), hearts(again)) == ("Map 2", (0, 0), 10)
    assert (again.score, len(again.world.things), only(again, "Idiot").x) == (50, 2, 12)
    assert "portal" not in kinds(wait(again, 5))


@settings(max_examples=40)
@given(
    level=st.sampled_from(KIT.level_ids()),
    difficulty=st.sampled_from(KIT.difficulties),
    seed=st.integers(0, 2**32),
    last_map=st.booleans(),
)
def test_random_play_breaks_nothing_and_a_clone_keeps_step(level, difficulty, seed, last_map):
    game = textquest.new_game("crystal", level, seed=seed, difficulty=difficulty)
    if last_map:  # Where the bosses are, next to whatever is there.
        world = game.world
        world.leave_map()
        world.enter_map(world.level.crystal)
        near = world.boss or world.level.crystal
        world.hero.body.x, world.hero.body.y = near.x, near.y
    bot, twin = RandomBot(seed), None
    while game.status == "playing" and game.tick < 400:
        if game.tick == 150:
            twin = game.clone()
        action = bot.act(game)
        events = game.step(action)
        assert twin is None or twin.step(action) == events
        world, terrain = game.world, game.world.terrain
        assert 0 <= world.hero.hearts <= 10
        for actor in (world.hero.body, *world.monsters):
            assert terrain.contains(actor.x, actor.y)
            if getattr(actor, "mood", "") not in UNHITTABLE_MOODS:
                assert not terrain.is_solid(actor.x, actor.y)
    assert twin is None or twin.digest() == game.digest()


def test_a_level_from_a_later_version_is_refused_for_that_whatever_else_it_holds():
    text = level_text("@C").replace("format = 1", 'format = 2\nmusic = "drums"')
    with pytest.raises(NewerFile, match="format 2"):
        parse_level("test", "test.toml", text)


def test_what_stands_on_a_ladder_or_before_a_trunk_leaves_it_whole():
    assert scene("@ H$H ||$$| .$ \n######").observe()["tiles"][-2] == "  HHH ||||| .. "
