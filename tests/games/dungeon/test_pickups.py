"""What the hero picks up, and what the slain drop."""

import pytest

from tests.games.dungeon.scenes import frozen, only, scene, strike, walk
from tests.games.real_time import wait
from textquest.core.game import Setup
from textquest.games.dungeon.kit import KIT
from textquest.games.dungeon.rules.pickups import REGROWTH_TICKS


def taking(marks, hp=None, **options):
    game = scene("@" + marks, **options)
    game.world.hero.hp = hp or game.world.hero.hp
    walk(game, "right", len(marks))
    return game


def test_the_hero_starts_with_the_dagger_and_three_hearts_of_eight():
    hero = KIT.new_game("1", 0, "normal").world.hero
    assert (hero.gear, hero.hearts, hero.hp) == (("Dagger",), 3, 24)


@pytest.mark.parametrize(
    ("mark", "hp", "healed"), [("h", 1, 9), ("h", 78, 80), ("p", 1, 41), ("p", 60, 80)]
)
def test_a_small_heart_restores_one_and_a_potion_up_to_five(mark, hp, healed):
    assert taking(mark, hp, hearts=10).world.hero.hp == healed


def test_healing_that_he_does_not_need_is_left_for_later():
    assert len(taking("hp").world.here.things) == 2


@pytest.mark.parametrize(("mark", "pocket"), [("a", "arrows"), ("b", "bombs"), ("k", "keys")])
def test_he_carries_up_to_127(mark, pocket):
    game = scene(f"@{mark}{mark}" + "#+#+" * (mark == "k"))
    setattr(game.world.hero, pocket, 126)
    walk(game, "right", 2)
    assert getattr(game.world.hero, pocket) == 127
    assert len(game.world.here.things) == 1


@pytest.mark.parametrize(("brought", "arrows"), [(0, 15), (20, 35), (120, 127)])
def test_each_new_level_gives_15_arrows(brought, arrows):
    assert KIT.begin(Setup("dungeon", "1", carry={"arrows": brought})).world.hero.arrows == arrows


@pytest.mark.parametrize(("mark", "points"), [("c", 1000), ("d", 1500), ("u", 2500)])
def test_candleholder_gem_and_chalice(mark, points):
    assert taking(mark).score == points


def test_a_heart_container_adds_a_heart():
    hero = taking("i", hp=1, items=["Heart Container"]).world.hero
    assert (hero.hearts, hero.hp) == (4, 32)


@pytest.mark.parametrize(("pieces", "hearts", "left"), [(3, 3, 3), (4, 4, 0), (5, 4, 1)])
def test_four_pieces_make_a_heart(pieces, hearts, left):
    hero = taking("q" * pieces).world.hero
    assert (hero.hearts, hero.pieces) == (hearts, left)


def test_a_better_weapon_goes_into_his_hand_and_a_worse_one_does_not_and_he_keeps_them_all():
    hero = taking("iii", items=["Mace", "Warhammer", "Club"]).world.hero
    assert (hero.gear, hero.weapon) == (("Dagger", "Club", "Mace", "Warhammer"), "Warhammer")


def test_a_new_weapon_is_not_forced_on_him_in_a_fight():
    game = frozen(scene("@i.z", items=["Bow"]))
    walk(game, "right")
    assert (game.world.hero.gear, game.world.hero.weapon) == (("Dagger", "Bow"), "Dagger")


@pytest.mark.parametrize(
    ("held", "found", "wielded"),
    [
        ("Dagger", "Longsword", "Longsword"),
        ("Dagger", "Club", "Dagger"),
        ("Dagger", "Longbow", "Dagger"),
        ("Longsword", "Spear", "Longsword"),
        ("Longsword", "Warhammer", "Longsword"),
        ("Greatsword", "Firebrand", "Greatsword"),
        ("Warhammer", "Greatsword", "Greatsword"),
        ("Bow", "Longbow", "Longbow"),
    ],
)
def test_a_new_weapon_is_wielded_only_if_it_is_better(held, found, wielded):
    hero = taking("i", weapon=held, items=[found]).world.hero
    assert found in hero.gear and hero.weapon == wielded


def test_without_the_tuning_row_any_new_weapon_is_wielded_as_old_replays_expect():
    game = scene("@i", weapon="Greatsword", items=["Club"])
    level = game.world.level
    tuning = level.tables.tuning._replace(keeps_better_weapon=0)
    game.world.level = level._replace(tables=level.tables._replace(tuning=tuning))
    walk(game, "right")
    assert game.world.hero.weapon == "Club"


def dropped(mark, seed, **options):
    game = frozen(scene(f"@{mark}", seed=seed, **options), hp=1)
    strike(game)
    return list(game.world.here.things.values())


@pytest.mark.parametrize(
    ("mark", "thing"), [("y", "Club"), ("Z", "Mace"), ("S", "Longsword"), ("L", "Spear")]
)
def test_the_slain_usually_drop_what_they_carried(mark, thing):
    drops = [dropped(mark, seed) for seed in range(60)]
    assert 30 < drops.count([thing]) < 60 == drops.count([thing]) + drops.count([])


def test_a_weapon_that_he_has_bettered_is_never_dropped():
    assert all("Club" not in dropped("y", seed, gear=["Mace"]) for seed in range(20))


def test_what_a_bat_drops_over_water_lands_on_the_bank():
    drops = 0
    for seed in range(20):
        game = frozen(scene("@.~V", weapon="Firebrand", seed=seed), hp=1)
        only(game).x -= 1
        strike(game)
        assert all(game.world.is_floor(*cell) for cell in game.world.here.things)
        drops += len(game.world.here.things)
    assert drops


def test_bombs_grow_back_only_when_he_has_none():
    game = taking("*.")
    wait(game, 2 * REGROWTH_TICKS)
    assert not game.world.here.things
    game.world.hero.bombs = 0
    wait(game, REGROWTH_TICKS)
    assert list(game.world.here.things.values()) == ["bombs"]
