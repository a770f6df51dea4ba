"""Spikes, darts and poison."""

import pytest

from tests.games.dungeon.scenes import frozen, only, scene, until, walk
from tests.games.real_time import hold, wait
from textquest.core.limits import TICKS_PER_SECOND
from textquest.games.dungeon.rules import traps


def test_spikes_warn_and_then_wound_him_and_the_walking_dead():
    game = frozen(scene("@^^z"))
    walk(game, "right")
    only(game).x -= 1
    until(game, "hurt")
    assert game.tick == traps.SPIKES_RISE >= traps.SPIKES_WARN + 0.4 * TICKS_PER_SECOND
    assert game.world.bane == "spikes" and only(game).hp < only(game).kind.hp


def test_darts_fly_along_the_longest_way():
    assert until(scene("T....@."), "hurt") and not wait(scene("T......\n.@#####"), 200)


@pytest.mark.parametrize("picture", ['@"', "@n"])
@pytest.mark.parametrize(("gear", "drained"), [([], 5), (["Adder Ring"], 0)])
def test_poison_drains_health_for_a_while(picture, gear, drained):
    game = scene("." + picture, gear=gear)
    walk(game, "right") if '"' in picture else until(game, "hurt")
    game.world.here.creatures.clear()
    hp = game.world.hero.hp
    hold(game, "left", 300)
    assert hp - game.world.hero.hp == drained


def test_a_potion_cures_poison_and_the_mending_ring_heals():
    game = scene('@"p', gear=["Mending Ring"])
    walk(game, "right", 2)
    game.world.hero.hp = 10
    wait(game, 4 * 75)
    assert game.world.hero.hp == 14
