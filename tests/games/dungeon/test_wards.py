"""Things that are warded until their guard is slain, and the double blow after a miss."""

import pytest

from tests.games.dungeon.player import practising
from tests.games.dungeon.scenes import frozen, only, scene, strike, until, walk
from tests.games.real_time import kinds, wait
from textquest.games.dungeon.rules.world import HIDDEN
from textquest.games.dungeon.table_loader import load_tables

EXPOSED_TICKS, GUARD_STEPS = load_tables().tuning.exposed_ticks, load_tables().tuning.guard_steps


def gets_the_key(picture, **options):
    game = frozen(scene(picture, **options))
    walk(game, "right")
    return game.world.hero.keys == 1


def test_a_key_is_warded_until_its_guard_is_slain():
    game = frozen(scene("+@kz"), hp=1)
    assert kinds(walk(game, "right", 2)).count("guarded") == 1 and not game.world.hero.keys
    strike(game)
    assert game.world.hero.keys == 1


def test_a_heart_container_is_warded_and_a_weapon_is_not():
    game = frozen(scene("@ii.z", items=["Heart Container", "Mace"]))
    walk(game, "right", 2)
    assert game.world.hero.hearts == 3 and "Mace" in game.world.hero.gear


def test_the_stairs_stay_hidden_until_their_guard_is_slain():
    game = frozen(scene("z@.>"), hp=1)
    assert "guarded" in kinds(wait(game, 5)) and game.world.stairs == HIDDEN
    strike(game)
    assert game.world.stairs != HIDDEN


@pytest.mark.parametrize(("steps", "taken"), [(GUARD_STEPS, False), (GUARD_STEPS + 1, True)])
def test_only_what_is_near_guards(steps, taken):
    assert gets_the_key("+@k" + "." * (steps - 1) + "z") == taken


@pytest.mark.parametrize("picture", ["+@k_A", "+@k#z", "+@k.g", "+@k.R"])
def test_nothing_guards_that_he_cannot_reach_or_cannot_hurt(picture):
    assert gets_the_key(picture)


def test_a_reaper_guards_against_a_hero_with_fire():
    assert not gets_the_key("+@k.R", gear=["Firebrand"])


def test_a_guard_round_a_corner_is_roused_and_shown(tmp_path):
    player = practising(tmp_path, "+@k...\n#####.\n##z...")
    player.press("right")
    player.sees("The key is warded")
    (zombie,) = (actor for actor in player.game.observe()["actors"] if actor["kind"] == "Zombie")
    assert zombie["guard"] and only(player.game).awake and "Z≈" in player.text


def after_an_attack(dodged, picture="...\n.@z\n..."):
    game = scene(picture, weapon="Spear")
    until(game, "wound_up")
    until(game, "struck", "left" if dodged else "wait")
    return frozen(game, hp=999)


def test_the_first_blow_after_a_miss_counts_double():
    game = after_an_attack(dodged=True)
    ordinary = game.clone()
    only(ordinary).exposed = 0
    assert strike(game)[0].amount == 2 * strike(ordinary)[0].amount
    wait(game, game.world.hero.recovery)
    assert not strike(game)[0].doubled


def test_there_is_no_opening_after_a_hit_or_for_long():
    assert not strike(after_an_attack(dodged=False))[0].doubled
    wait(game := after_an_attack(dodged=True), EXPOSED_TICKS)
    assert not strike(game)[0].doubled


def test_a_creature_that_has_missed_cannot_dodge():
    game = frozen(scene("@G"))
    only(game).exposed = EXPOSED_TICKS
    assert all(strike(game.clone(seed))[0].amount for seed in range(20))
