"""Weapons, aiming and bombs."""

from collections import Counter

import pytest

from tests.games.dungeon.scenes import ROOM, frozen, only, place, scene, strike, tile, until, walk
from tests.games.real_time import hold, kinds, wait
from textquest.canvas.appearance import Appearance
from textquest.canvas.canvas import Canvas
from textquest.core.rng import Rng
from textquest.games import load_frontend
from textquest.games.dungeon.rules import aiming, bombs
from textquest.games.dungeon.rules.damage_dice import ELEMENTAL, FULL_DAMAGE, TYPES, roll
from textquest.games.dungeon.rules.weapons import damage_rate
from textquest.games.dungeon.screens.sprites import threatened_tiles
from textquest.games.dungeon.table_loader import load_tables

WEAPONS = load_tables().weapons
GIVEN = {
    "Dagger": {"cutting": "2d6", "piercing": "2d6"},
    "Longsword": {"impact": "2d6", "cutting": "2d8"},
    "Mace": {"impact": "3d8"},
    "Bow": {"impact": "1d4", "cutting": "1d4", "piercing": "2d8"},
}
# What each strikes, facing right from the @.
SWATHS = {
    "Dagger": "@x",
    "Serpent Fang": "@x",
    "Longsword": ".x\n@x\n.x",
    "Greatsword": "xx\n@x\nxx",
    "Club": "@x",
    "Mace": "@x",
    "Warhammer": ".x\n@x\n.x",
    "Spear": "@xxx",
    "Firebrand": "...x\n@xxx\n...x",
    "Storm Rod": "@xxxxxxxx",
    "Bow": "@x",
    "Longbow": "@x",
}
TELL = {"weapon": "Bow", "gear": ["Tell's Ring"]}


@pytest.mark.parametrize("name", GIVEN)
def test_the_first_four_weapons_have_their_dice(name):
    dice = zip(TYPES, WEAPONS[name].damage, strict=True)
    assert {kind: str(some) for kind, some in dice if some.number} == GIVEN[name]


@pytest.mark.parametrize(
    ("name", "least", "most"),
    [("Dagger", 4, 24), ("Longsword", 4, 28), ("Mace", 3, 24), ("Bow", 4, 24)],
)
def test_the_dice_are_rolled_over_their_whole_range(name, least, most):
    rng = Rng(1)
    rolls = {roll(WEAPONS[name].damage, FULL_DAMAGE, rng) for _ in range(20_000)}
    assert rolls == set(range(least, most + 1))


def test_every_shape_of_weapon_is_drawn_here():
    assert {WEAPONS[name].shape for name in SWATHS} == {each.shape for each in WEAPONS.values()}


@pytest.mark.parametrize("name", SWATHS)
def test_each_weapon_strikes_its_own_shape(name):
    crowd = "\n".join(["z" * 12] * 3 + ["zz@" + "z" * 9] + ["z" * 12] * 3)
    game = frozen(scene(crowd, weapon=name), hp=999)
    rows = SWATHS[name].split("\n")
    wanted = {
        (x + 3, y + 4 - len(rows) // 2)
        for y, row in enumerate(rows)
        for x, mark in enumerate(row)
        if mark == "x"
    }
    assert sorted((hit.x, hit.y) for hit in strike(game)) == sorted(wanted)


@pytest.mark.parametrize("name", WEAPONS)
def test_each_weapon_has_its_own_speed(name):
    events = hold(scene(ROOM, weapon=name), "attack", 3 * WEAPONS[name].recovery)
    assert kinds(events).count("shot" if WEAPONS[name].flight else "swung") == 3


def test_each_upgrade_does_more_harm_than_the_one_before():
    plain = load_tables().creatures["Zombie"]._replace(vulnerability=FULL_DAMAGE)
    for family in {weapon.family for weapon in WEAPONS.values()}:
        rates = [
            damage_rate(weapon, plain) for weapon in WEAPONS.values() if weapon.family == family
        ]
        assert rates == sorted(rates)


@pytest.mark.parametrize("names", [WEAPONS, GIVEN], ids=["all", "the first four"])
def test_no_weapon_is_best_against_more_than_half_of_the_bestiary(names):
    bestiary = load_tables().creatures.values()
    bests = Counter()
    for kind in bestiary:
        rates = {name: damage_rate(WEAPONS[name], kind) for name in names}
        bests.update(name for name, rate in rates.items() if 0 < rate == max(rates.values()))
    assert max(bests.values()) <= len(bestiary) / 2


def test_two_weapons_and_the_bomb_are_elemental():
    assert sum(weapon.damage[ELEMENTAL].number > 0 for weapon in WEAPONS.values()) >= 2
    assert [bool(dice.number) for dice in bombs.BLAST] == [kind == "elemental" for kind in TYPES]


@pytest.mark.parametrize(("weapon", "column"), [("Dagger", 2), ("Mace", 3)])
def test_hits_knock_back(weapon, column):
    game = frozen(scene("@z...", weapon=weapon), hp=999)
    strike(game)
    assert place(only(game)) == (column, 0)


@pytest.mark.parametrize(("weapon", "spoilt"), [("Dagger", False), ("Mace", True)])
def test_only_a_heavy_blow_spoils_an_attack(weapon, spoilt):
    game = scene("@z...", weapon=weapon)
    until(game, "wound_up")
    strike(game)
    assert ("hurt" not in kinds(wait(game, 20))) == spoilt


@pytest.mark.parametrize(
    ("weapon", "mark", "effectiveness"),
    [
        ("Mace", "s", "weak"),
        ("Dagger", "s", "resists"),
        ("Dagger", "z", ""),
        ("Longsword", "z", "weak"),
        ("Bow", "z", ""),
    ],
)
def test_a_hit_says_weak_or_resists(weapon, mark, effectiveness):
    (hit,) = strike(frozen(scene(f"@{mark}", weapon=weapon)))
    assert hit.effectiveness == effectiveness and hit.amount > 0


def test_a_blow_turns_to_a_creature_but_prefers_the_one_ahead():
    assert [hit.x for hit in strike(frozen(scene("z@.")))] == [1]
    assert [hit.x for hit in strike(frozen(scene("z@z")))] == [3]


def test_an_attack_pressed_a_little_early_is_not_lost():
    game = scene(ROOM)
    game.step("attack")
    wait(game, 4)
    game.step("attack")
    assert kinds(wait(game, 30)).count("swung") == 1


def test_a_sweep_is_drawn_even_if_he_is_knocked_into_it_in_the_same_tick():
    game = scene("...\nz@z\n...", weapon="Longsword")
    view, left = load_frontend(game).view(game), frozen(game).world.here.creatures[0]
    game.world.here.creatures[1].y -= 1
    left.winding, left.marks, left.footing = 1, ((2, 2),), (left.x, left.y)
    view.update(game, game.step("attack"))
    view.draw(canvas := Canvas(80, 24), game, Appearance())
    assert place(game) == (2, 1) and "─╯" in "".join(canvas.lines())


def test_walls_stop_a_spear_and_an_arrow_and_water_does_not():
    for weapon in ("Spear", "Bow"):
        assert not strike(frozen(scene("@#z", weapon=weapon)))
        assert strike(frozen(scene("@~z", weapon=weapon)))


def test_a_bow_needs_arrows_and_the_rod_does_not():
    for weapon, hits in (("Bow", 1), ("Storm Rod", 2)):
        game = frozen(scene("@...z", weapon=weapon), hp=999)
        game.world.hero.arrows = 1
        events = hold(game, "attack", 45)
        assert kinds(events).count("hit") == hits and ("empty" in kinds(events)) == (hits == 1)


def test_previous_and_next_go_round_the_weapons():
    game = scene(ROOM, gear=["Bow", "Mace", "Shield"])
    wielded = [game.step(action)[0].what for action in ("next", "next", "next", "previous")]
    assert wielded == ["Mace", "Bow", "Dagger", "Bow"]


def test_aiming_shows_a_cursor_and_strikes_nothing():
    game = frozen(scene("@z"))
    assert game.observe()["hero"]["cursor"] is None
    assert "hit" not in kinds(hold(game, "aim", 30))
    assert game.observe()["hero"]["cursor"] == [2, 1]
    assert strike(game) and game.observe()["hero"]["cursor"] is None


def test_without_tells_ring_he_walks_while_aiming():
    game = scene(ROOM, weapon="Bow")
    hold(game, "aim", 10)
    walk(game, "down+aim")
    assert place(game) == (4, 3)


def test_with_tells_ring_the_direction_keys_move_the_cursor_and_centre_puts_it_back():
    game = scene(ROOM, **TELL)
    hold(game, "aim", 10)
    home = aiming.cursor(game.world)
    walk(game, "down", 2)
    assert place(game) == (4, 2) and aiming.cursor(game.world) == (home[0], home[1] + 2)
    game.step("centre")
    assert aiming.cursor(game.world) == home


def test_with_tells_ring_a_hand_weapons_cursor_goes_round_him():
    game = scene(ROOM, gear=["Tell's Ring"])
    hold(game, "aim", 10)
    walk(game, "left+up", 2)
    assert place(game) == (4, 2) and aiming.cursor(game.world) == (4, 2)


def test_with_tells_ring_next_changes_target_and_arrows_fly_at_any_angle():
    picture = "@......\n.......\n.....s.\n..z...."
    assert not strike(frozen(scene(picture, weapon="Bow")))
    for presses, victim in enumerate(("Zombie", "Skeleton", "Zombie")):
        game = frozen(scene(picture, **TELL))
        game.step("aim")
        hold(game, "next", presses)
        assert [hit.kind for hit in strike(game)] == [victim]


def test_a_tap_of_attack_on_the_run_neither_stops_him_nor_spoils_the_shot():
    game = frozen(scene("z......\n...@...", **TELL))
    hold(game, "right+aim", 5)
    assert place(game) == (5, 1) and strike(game)


def test_a_blast_hurts_everyone_in_it_the_hero_too():
    game = frozen(scene("z.@.R..z", bombs=1), hp=999)
    game.step("bomb")
    until(game, "burst")
    assert [creature.hp < 999 for creature in game.world.here.creatures] == [True, False, True]
    assert game.world.hero.hp < 24 and game.world.hero.bombs == 0


def test_three_steps_are_enough_to_be_safe_from_a_bomb_that_opens_a_cracked_wall():
    game = scene("...@XX.", bombs=1)
    game.step("bomb")
    walk(game, "left", 3)
    until(game, "burst")
    assert game.world.hero.hp == 24 and tile(game, 4, 0) == tile(game, 5, 0) == ":"


def test_nothing_but_a_blast_opens_a_cracked_wall():
    game = scene("@X.", weapon="Warhammer")
    assert "hollow" in kinds(hold(game, "right+attack", 60)) and tile(game, 1, 0) == "X"
    assert game.step("bomb")[0].kind == "empty"


def test_kegs_go_off_in_a_chain():
    game = scene("@...o.o.oX", weapon="Bow")
    strike(game)
    assert (11, 1) not in threatened_tiles(game.world) and threatened_tiles(game.world)[9, 1] > 30
    assert kinds(wait(game, 90)).count("burst") == 3 and tile(game, 9, 0) == ":"
