"""Serpentile's body and phases, and the checkpoint before his fight."""

from itertools import pairwise

from tests.games.dungeon.scenes import (
    frozen,
    hall,
    only,
    strike,
    unhurt,
    until,
)
from tests.games.real_time import hold
from textquest.core.game import Setup
from textquest.games.dungeon.kit import KIT
from textquest.games.dungeon.rules.level import Place
from textquest.games.dungeon.table_loader import load_tables


def test_serpentile_is_long_and_his_body_follows_his_head():
    game = unhurt(hall("$", 9))
    for _ in range(600):
        game.step("wait")
        cells = [(only(game).x, only(game).y), *only(game).body]
        assert all(max(abs(a[0] - b[0]), abs(a[1] - b[1])) == 1 for a, b in pairwise(cells))
    assert len(cells) == 16


def test_serpentiles_scales_turn_most_of_a_blow():
    totals = []
    for part in (0, 1):
        game = frozen(hall("$", 6, weapon="Dagger"))
        serpent, hero = only(game), game.world.hero
        serpent.body = ((hero.x + 1, hero.y),) if part else ((1, 1),)
        serpent.x = hero.x + (3 if part else 1)
        hold(game, "attack", 100)
        totals.append(load_tables().creatures["Serpentile"].hp - serpent.hp)
    assert totals[0] > 2.5 * totals[1] > 0


def test_serpentile_has_three_phases_each_with_new_attacks_and_a_new_weakness():
    game, forms = frozen(hall("$", 1, hearts=20)), []
    while serpent := game.world.boss:
        forms.append(serpent.kind)
        serpent.hp = 1
        until(game, "hit", "attack")
    assert (
        len(forms)
        == len({form.vulnerability.index(max(form.vulnerability)) for form in forms})
        == 3
    )
    assert all({*b.attacks} - {*a.attacks} for a, b in pairwise(forms))
    assert game.score == sum(form.score for form in forms)


def test_serpentile_comes_for_a_hero_who_shoots_from_the_far_corner_of_his_cavern():
    game = KIT.begin(Setup("dungeon", "12", carry={"gear": ["Longbow", "Tell's Ring"]}))
    world, hero = game.world, game.world.hero
    world.enter(Place(4, 19, 5))
    hero.weapon, hero.aiming, hero.cursor = "Longbow", 1, (world.boss.x, world.boss.y)
    assert strike(game) and until(game, "hurt", ticks=300)


def test_dying_to_serpentile_restarts_only_his_fight_and_earns_nothing():
    game = KIT.new_game("12", 0, "normal")
    world = game.world
    door = next(iter(world.level.caverns[4].doors))
    world.enter(Place(4, *door))
    things, serpent = dict(world.here.things), world.boss
    world.here.things = {}
    world.hero.x, world.hero.y, serpent.hp, world.score = serpent.x - 1, serpent.y, 1, 500
    strike(game)
    assert (serpent.kind.name, world.score) == ("Serpentile in Bone", 3500)
    assert game.retry().world.cavern_index == 0, "giving up starts the whole level again"
    world.hero.hp = 0
    game.step("wait")
    again = game.retry()
    world, hero = again.world, again.world.hero
    assert (again.status, again.deaths, again.score) == ("playing", 1, 500)
    assert (world.cavern_index, (hero.x, hero.y), hero.hp) == (4, door, hero.full_hp)
    assert (world.boss.kind.name, world.boss.hp) == ("Serpentile", world.full_hp(world.boss.kind))
    assert world.here.things == {at: t for at, t in things.items() if t != "golden chalice"}
