"""The elements act on the ground, on creatures and on the hero by the same rules."""

import pytest

from tests.games.dungeon.roguelike_scenes import arena, blows, bring, creatures, ground, lost
from tests.games.dungeon.scenes import place, scene, until, walk
from tests.games.real_time import kinds, wait


@pytest.fixture(params=["hero", "creature"])
def pair(request):
    """A game, and the hero or a creature in it, who stands at 1, 0."""

    def make(row):
        is_hero = request.param == "hero"
        game = arena(row.replace("X", "@" if is_hero else "z") + "#" + ("" if is_hero else "@"))
        return game, game.world.hero if is_hero else creatures(game)[0]

    return make


def test_fire_runs_along_oil_and_burns_whoever_stands_in_it(pair):
    game, actor = pair(".Xøøøø.ø")
    bring(game, "oil", 1, 0)
    bring(game, "fire", 5, 0)
    assert ground(game, 2, 0) == "oil"
    wait(game, 32)
    assert [ground(game, x, 0) for x in (0, 1, 6, 7)] == ["", "fire", "", "oil"]
    assert lost(actor) > 0
    wait(game, 300)
    assert ground(game, 1, 0) == "" and not actor.conditions


def test_water_puts_out_the_burning_and_the_wet_do_not_catch(pair):
    game, actor = pair(".X.")
    bring(game, "fire", 1, 0)
    assert "burning" in actor.conditions
    bring(game, "water", 1, 0)
    bring(game, "fire", 1, 0)
    wait(game, 60)
    assert not lost(actor) and ground(game, 1, 0) == "water"


@pytest.mark.parametrize(("row", "hurt"), [("wXww≈≈", True), ("wXw.≈≈", False)])
def test_lightning_runs_through_water_that_is_joined(pair, row, hurt):
    game, actor = pair(row)
    bring(game, "water", 1, 0)
    bring(game, "lightning", 5, 0)
    assert (lost(actor) > 0) == hurt


def test_frost_chills_the_dry_and_freezes_the_wet(pair):
    for first, condition in (("oil", "chilled"), ("water", "frozen"), ("frost", "frozen")):
        game, actor = pair(".X.")
        bring(game, first, 1, 0)
        bring(game, "frost", 1, 0)
        assert actor.conditions.keys() - {"oiled"} == {condition}


def test_gas_poisons_and_one_flame_explodes_the_whole_cloud(pair):
    game, actor = pair(".X§§§§")
    bring(game, "gas", 1, 0)
    wait(game, 30)
    poisoned = lost(actor)
    bring(game, "fire", 5, 0)
    assert 0 < poisoned < lost(actor) and ground(game, 2, 0) == "fire"


def test_frost_makes_a_bridge_and_a_thaw_leaves_a_ford():
    game = arena("@~~~.", flask="Bottled Winter")
    walk(game, "right")
    assert place(game) == (0, 0)
    game.step("use_1")
    assert [ground(game, x, 0) for x in (1, 2, 3)] == ["water", "ice", "ice"]
    bring(game, "frost", 1, 0)
    walk(game, "right", 4)
    assert place(game) == (4, 0)
    bring(game, "fire", 2, 0)
    walk(game, "left", 6)
    assert ground(game, 2, 0) == "water" and place(game) == (0, 0)


def test_a_flyer_is_above_the_water_that_carries_lightning():
    game = arena("@.wwVw")
    bring(game, "water", 4, 0)
    bring(game, "lightning", 2, 0)
    assert not lost(creatures(game)[0])


def test_a_blow_shatters_the_frozen_for_double():
    plain, iced = arena("@z"), arena("@z")
    for _ in range(2):
        bring(iced, "frost", 1, 0)
    blows(plain)
    assert "shattered" in kinds(blows(iced))
    assert lost(creatures(iced)[0]) in (2 * lost(creatures(plain)[0]) - n for n in (0, 1))
    assert "frozen" not in creatures(iced)[0].conditions


def test_a_bomb_lights_oil():
    game = arena("@.øø", bombs=1)
    until(game, "burst", "bomb")
    assert ground(game, 2, 0) == "fire"


def test_a_level_without_elements_has_none():
    game = scene("@wzw", weapon="Firebrand")
    blows(game)
    assert not creatures(game)[0].conditions and not game.world.here.ground


@pytest.mark.parametrize("action", ["use_1", "attack"])
def test_nothing_that_aims_itself_is_wasted_on_the_hunter(action):
    game = arena("z.@\n...\n...\n...\n...\n.z.", "Poacher's Quiver", flask="Wildfire", weapon="Bow")
    hunter, zombie = creatures(game)
    hunter.kind = game.world.level.tables.creatures["Tallyman"]
    game.step(action)
    wait(game, 20)
    assert lost(zombie) > 0


def test_a_shield_stops_weapons_until_its_bearer_has_missed():
    game = arena("@η")
    blows(game, 2)
    (skeleton,) = creatures(game)
    assert not lost(skeleton)
    skeleton.exposed = 30
    blows(game)
    assert lost(skeleton)


def test_a_boar_tramples_what_is_in_the_way_and_an_ooze_splits():
    game = arena("@.θ..β")
    ooze, boar = creatures(game)
    ooze.hp, boar.wait = 1, 0
    until(game, "killed")
    assert [creature.kind.name for creature in creatures(game)].count("Oozelet") == 3


@pytest.mark.parametrize("element", ["fire", "gas"])
def test_burning_and_poison_grow_with_menace_only_in_a_run(element):
    losses = []
    for last_depth, percent in ((0, 100), (12, 100), (12, 133)):
        game = arena("@.")
        run = game.world.level.run._replace(last_depth=last_depth, element_percent=percent)
        game.world.level = game.world.level._replace(menace=300, run=run)
        bring(game, element, 0, 0)
        wait(game, 50)
        losses.append(lost(game.world.hero))
    assert losses[0] > 0 and losses[1:] == [3 * losses[0], 4 * losses[0]]
