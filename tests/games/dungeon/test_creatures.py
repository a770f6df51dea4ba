"""How each creature moves and attacks, and what hurts it."""

from itertools import pairwise

import pytest

from tests.games.dungeon.scenes import (
    frozen,
    hall,
    only,
    place,
    scene,
    strike,
    track,
    unhurt,
    until,
    walk,
)
from tests.games.real_time import hold, kinds, wait
from textquest.core.limits import TICKS_PER_SECOND
from textquest.games.dungeon.rules.damage_dice import FULL_DAMAGE, expected
from textquest.games.dungeon.rules.traits import NO_TRAITS
from textquest.games.dungeon.table_loader import load_tables

KINDS = load_tables().creatures
FIGHTERS = [kind for kind in KINDS.values() if kind.attacks]
# The way round the water is long, and leads away from the hero at first.
MOAT = """
    ........
    .~~~~~~.
    .@.~.{}~.
    .~~~..~.
    ........
"""


def facing(kind, distance, **options):
    """A hall with any creature in it, even a form that has no mark."""
    game = hall(kind.mark or "$", distance, hearts=20, **options)
    only(game).kind = kind._replace(spawns=(), traits=NO_TRAITS)
    only(game).body = only(game).body[: kind.length]
    return game


def amounts(weapon, mark, tries=60):
    """What a weapon does to a creature, with None for a miss."""
    hits = [strike(frozen(scene(f"@{mark}", weapon=weapon, seed=seed)))[0] for seed in range(tries)]
    return [None if hit.effectiveness == "miss" else hit.amount for hit in hits]


def mean_damage(weapon, mark):
    return sum(filter(None, amounts(weapon, mark))) / 60


def attack_damage(name):
    return expected(KINDS[name].attacks[0].damage, FULL_DAMAGE)


@pytest.mark.parametrize("kind", FIGHTERS, ids=lambda kind: kind.name)
def test_every_attack_marks_its_tiles_for_400_ms_before_it_can_hurt(kind):
    game, shown, used, blows = facing(kind, 1), 0, set(), 0
    creature, hero = only(game), game.world.hero
    for _ in range(1500):
        marked = (hero.x, hero.y) in creature.marks
        shown = shown + 1 if marked else 0
        hero.hp, hero.poison, creature.hp = hero.full_hp, 0, kind.hp
        events = game.step("wait")
        used |= {event.what for event in events if event.kind == "struck"}
        if game.world.bane == creature.kind.with_article and "hurt" in kinds(events):
            assert shown >= 0.4 * TICKS_PER_SECOND
            blows += 1
        if not creature.winding and creature.distance(hero.x, hero.y) > 1 and not kind.boss:
            creature.x, creature.y = hero.x + (1 if hero.x < 12 else -1), hero.y
    assert len(used) >= len(kind.attacks) - kind.boss and blows


@pytest.mark.parametrize("kind", FIGHTERS, ids=lambda kind: kind.name)
def test_every_attack_can_be_left_with_the_arrow_keys_after_a_quarter_second(kind):
    game = unhurt(facing(kind, 2))
    only(game).hp = 10**6  # It may walk into its own gas, or its own bomb.
    for _ in range(4):
        while not only(game).winding and game.tick < 5000:
            game.step("wait" if kind.boss else step_toward_it(game))
        wait(game, 8)
        assert any(escapes(game.clone(), way) for way in ("left", "right", "up", "down"))
        until(game, "struck")


def step_toward_it(game):
    (x, y), (to_x, to_y) = place(game), place(only(game))
    if max(abs(x - to_x), abs(y - to_y)) <= 1:
        return "wait"
    return ("right" if to_x > x else "left") if x != to_x else ("down" if to_y > y else "up")


def escapes(game, way):
    creature, hero = only(game), game.world.hero
    while creature.winding > 1 and (hero.x, hero.y) in creature.marks:
        game.step(way)
    return (hero.x, hero.y) not in creature.marks


def test_an_attack_strikes_only_where_it_was_aimed():
    game = hall("z", 1)
    until(game, "wound_up")
    walk(game, "up")
    until(game, "struck")
    assert game.world.hero.hp == 24


def test_creatures_sleep_until_they_could_see_him():
    game = scene("@#z.")
    assert set(track(game, only(game), 200)) == {(2, 0)}


def test_a_cave_bat_is_weak_quick_and_erratic():
    bat = KINDS["Cave Bat"]
    assert bat.hp == min(kind.hp for kind in KINDS.values())
    game = unhurt(hall("v"))
    path = track(game, only(game), 600)
    steps = [(b[0] - a[0], b[1] - a[1]) for a, b in pairwise(path) if a != b]
    turns = sum(a != b for a, b in pairwise(steps))
    assert len(steps) > 50 and len(set(steps)) == 8 and turns > len(steps) / 2


@pytest.mark.parametrize("mark", "vVW")
def test_bats_are_hard_to_hit_and_blunt_weapons_are_useless(mark):
    assert 10 < amounts("Dagger", mark).count(None) < 35
    assert amounts("Longsword", mark).count(None) < amounts("Dagger", mark).count(None)
    assert (
        mean_damage("Mace", mark)
        == mean_damage("Club", mark)
        == mean_damage("Warhammer", mark)
        == 0
    )


def test_bats_fly_over_water():
    game = scene("@~~~v")
    assert until(game, "hurt", ticks=2000)


def test_deeper_bats_are_worse():
    bats = ["Cave Bat", "Vampire Bat", "Werebat"]
    for measure in (attack_damage, lambda name: KINDS[name].hp, lambda name: KINDS[name].depth):
        assert all(measure(a) < measure(b) for a, b in pairwise(bats))


def test_a_vampire_bat_keeps_what_it_takes():
    game = hall("V", 1)
    only(game).hp = 1
    assert int(until(game, "hurt").what) == only(game).hp - 1


def test_a_werebat_swoops_from_a_distance():
    game = unhurt(hall("W", 4))
    only(game).awake = True
    until(game, "struck")
    assert place(only(game)) == (11, 6)


def test_a_zombie_is_strong_and_wanders_until_it_is_hit():
    assert (
        attack_damage("Mace Zombie")
        > attack_damage("Club Zombie")
        > attack_damage("Zombie")
        > attack_damage("Skeleton")
    )
    far = [hall("z", 9, seed=seed) for seed in range(10)]
    assert sum("wound_up" in kinds(wait(game, 200)) for game in far) <= 4
    assert len({place(only(game)) for game in far}) > 5
    near = [hall("z", 4, seed=seed) for seed in range(10)]
    assert sum("wound_up" in kinds(wait(game.clone(), 90)) for game in near) <= 4
    for game in near:
        only(game).anger = 120
        assert until(game, "wound_up", ticks=90)


def test_a_skeleton_is_weaker_than_a_zombie_and_breaks_under_impact():
    assert KINDS["Skeleton"].hp < KINDS["Zombie"].hp
    assert (
        mean_damage("Mace", "s")
        > 5 * max(mean_damage("Dagger", "s"), 1)
        > 2 * mean_damage("Bow", "s")
    )


@pytest.mark.parametrize(("mark", "clever"), [("s", False), ("z", False), ("P", True)])
def test_only_a_possessed_skeleton_finds_the_way_round(mark, clever):
    game = scene(MOAT.format(mark))
    assert ("wound_up" in kinds(wait(game, 200))) == clever


def test_a_possessed_skeleton_keeps_out_of_a_blast():
    game = unhurt(hall("P", 6, bombs=1))
    game.step("bomb")
    until(game, "burst")
    assert only(game).hp == KINDS["Possessed Skeleton"].hp


@pytest.mark.parametrize(("mark", "tiles"), [("s", 1), ("S", 3), ("L", 3), ("A", 9)])
def test_armed_skeletons_use_their_weapons(mark, tiles):
    game = hall(mark, 5)
    until(game, "wound_up")
    marks = only(game).marks
    assert len(marks) == tiles and (len({y for _, y in marks}) == 3) == (mark == "S")


def test_an_archer_backs_away():
    game = unhurt(hall("A", 2))
    assert track(game, only(game), 120)[-1] == (14, 6)


def test_a_ghost_is_slow_and_aimless_and_passes_through_walls():
    assert KINDS["Ghost"].pace == max(kind.pace for kind in FIGHTERS)
    game, other = (
        unhurt(scene(row + "\n" + "#" * 12 + "\n" + "#" * 12))
        for row in ("@####g######", "#####g####@#")
    )
    path = track(game, only(game), 100)
    assert path == track(other, only(other), 100) and len(set(path)) > 2


def test_ordinary_attacks_do_little_to_a_ghost():
    assert max(mean_damage(weapon, "g") for weapon in ("Dagger", "Longsword", "Mace", "Bow")) < 4
    assert mean_damage("Firebrand", "g") > 12


def test_physical_attacks_often_miss_a_ghoul_and_fire_never_does():
    assert 20 < amounts("Dagger", "G").count(None) < 40
    assert None not in amounts("Firebrand", "G")


def test_a_ghoul_hangs_back_while_watched_and_closes_when_he_turns_away():
    game = hall("G", 7)
    assert "wound_up" not in kinds(wait(game, 200))
    game.step("left")
    assert until(game, "wound_up", ticks=60).what == "scream"


@pytest.mark.parametrize(("gear", "flees"), [([], True), (["Lion Ring"], False)])
def test_a_ghouls_weapon_is_fear(gear, flees):
    game = hall("G", 2, gear=gear)
    only(game).anger = 999
    until(game, "hurt")
    before = only(game).distance(game.world.hero.x, game.world.hero.y)
    spot = only(game).x, only(game).y
    events = hold(game, "right+attack", 16)
    hero = game.world.hero
    assert (max(abs(hero.x - spot[0]), abs(hero.y - spot[1])) > before + 1) == flees
    assert ("swung" not in kinds(events)) == flees


def test_a_spawner_lets_in_a_few_ghosts_and_monsters_and_never_attacks():
    game, born = unhurt(hall("O", 1)), set()
    spawner = only(game)
    for _ in range(12):
        born.add(until(game, "spawned").what)
        assert not spawner.winding and place(spawner) == (11, 6)
        del game.world.here.creatures[1:]
    assert "Ghost" in born and len(born) > 2
    wait(game, 1500)
    assert len(game.world.here.creatures) == 1 + game.world.tuning.most_spawned


def test_a_spawner_is_hard_to_break_except_by_impact():
    assert mean_damage("Mace", "O") > 3 * max(
        mean_damage(w, "O") for w in ("Dagger", "Bow", "Storm Rod")
    )


def test_the_spawned_give_no_score():
    scores = []
    for parent in (-1, 7):
        game = frozen(scene("@s"), hp=1)
        only(game).parent = parent
        strike(game)
        scores.append(game.score)
    assert scores == [100, 0]


def test_the_reaper_is_immune_to_all_but_elemental_weapons():
    for weapon in load_tables().weapons.values():
        assert (max(amounts(weapon.name, "R", 3)) > 0) == (weapon.damage[0].number > 0)


def test_the_reaper_appears_at_his_back_and_strikes_from_afar():
    game = unhurt(hall("R", 8))
    assert until(game, "wound_up").what == "doom"
    games = [unhurt(hall("R", 10, seed=seed)) for seed in range(10)]
    arrivals = {(e.x, e.y) for game in games for e in wait(game, 150) if e.kind == "appeared"}
    assert arrivals == {(9, 7)}


def test_a_shield_halves_impact_and_nothing_else():
    def wound(mark, gear):
        return [int(until(hall(mark, 1, gear=gear, seed=n), "hurt").what) for n in range(10)]

    assert wound("Z", ["Shield"]) == [-(-hp // 2) for hp in wound("Z", [])]
    assert wound("L", ["Shield"]) == wound("L", [])
