"""The endless caverns keep the rules of a level, whatever the seed and the depth."""

from collections import Counter
from functools import cache

import pytest

from tests.support.commands import python
from textquest.core.errors import UnknownName
from textquest.core.game import Setup
from textquest.core.grid import connected_groups
from textquest.core.rng import Rng
from textquest.games.dungeon.endless import grid_shapes
from textquest.games.dungeon.endless.config import load_config
from textquest.games.dungeon.endless.item_schedule import DepthItems
from textquest.games.dungeon.endless.level_generator import generate_level
from textquest.games.dungeon.endless.level_layout import plan_level
from textquest.games.dungeon.kit import KIT
from textquest.games.dungeon.rules import terrain as tiles
from textquest.games.dungeon.rules.damage_dice import expected
from textquest.games.dungeon.rules.game import Dungeon
from textquest.games.dungeon.rules.level import KEY, OFFERS, PIECE, TREASURES
from textquest.games.dungeon.rules.reachability import find_unreachable, things
from textquest.games.dungeon.table_loader import load_tables

CONFIG = load_config()
level_at = cache(generate_level)
CASES = [*((100 + depth, depth) for depth in range(1, 25)), (2**64 + 5, 1_000_000), (-7, 999_996)]
every_level = pytest.mark.parametrize(("seed", "depth"), CASES)


def creatures(level):
    return [kind for cavern in level.caverns for kind, _, _ in cavern.creatures]


def distance(cell, other):
    return max(abs(cell[0] - other[0]), abs(cell[1] - other[1]))


def test_a_seed_and_a_depth_make_one_level_and_no_other():
    assert generate_level(5, 7).source == generate_level(5, 7).source
    maps = {
        generate_level(seed, depth).caverns[0].terrain.rows for seed in (5, 6) for depth in (7, 8)
    }
    assert len(maps) == 4


def test_a_level_is_the_same_whatever_the_hash_seed():
    code = (
        "from textquest.games.dungeon.endless.level_generator import generate_level\n"
        "print(generate_level(9, 20).source, end='')"
    )
    for hash_seed in ("1", "2"):
        printed = python("-c", code, env={"PYTHONHASHSEED": hash_seed}).stdout
        assert printed == generate_level(9, 20).source


@every_level
def test_no_order_of_using_keys_strands_anything(seed, depth):
    assert find_unreachable(level_at(seed, depth)) == []


def test_every_plan_can_be_opened_and_written_down():
    """Planning is much quicker than drawing, so this tries many more seeds."""
    for seed in range(1500):
        depth = 1 + seed % 24
        plans = plan_level(Rng.seeded(seed), CONFIG, depth, DepthItems("", "", True))
        doorways = [doorway for plan in plans for doorway in plan.doorways]
        drawn = [plan for plan in plans if not plan.boss]
        assert all(len(doorway.digit) == 1 for doorway in doorways)
        assert sum(plan.keys for plan in drawn) == sum(d.lock == tiles.GATE for d in doorways)
        switches = sorted(name for plan in drawn for name in plan.switches)
        assert switches == sorted(d.digit for d in doorways if d.lock == tiles.SLAB)


@every_level
def test_a_level_has_all_that_an_authored_one_has(seed, depth):
    level = level_at(seed, depth)
    found = Counter(thing for _, thing in things(level))
    drawn = "".join(row for cavern in level.caverns for row in cavern.terrain.rows)
    doors = sum(len(list(connected_groups(cavern.doors))) for cavern in level.caverns) // 2
    assert 3 <= len(level.caverns) <= 8
    assert doors >= len(level.caverns) - (depth % 3 == 0), "there is no loop"
    assert len({cavern.name for cavern in level.caverns}) == len(level.caverns)
    assert level.title.startswith(f"Depth {depth}: ")
    assert found[PIECE] == 1
    assert len(level.run.offers) == 1 == sum(found[k] for k in OFFERS)
    assert found[KEY] >= 1
    assert sum(found[treasure] for treasure in TREASURES) >= 4
    assert {tiles.CRACKED, tiles.FALSE_WALL, tiles.SPIKES} <= set(drawn)
    assert tiles.SLAB in drawn or depth % 3 == 0
    for cavern in level.caverns:
        for crack in cavern.terrain.find(tiles.CRACKED):
            assert min(distance(crack, bed) for bed in cavern.bomb_beds) <= 10


@every_level
def test_nothing_harmful_is_near_a_door_or_the_start(seed, depth):
    level = level_at(seed, depth)
    for number, cavern in enumerate(level.caverns):
        arrivals = [*cavern.doors, *[level.start[1:]] * (number == level.start.cavern)]
        harms = [(x, y) for _, x, y in cavern.creatures]
        harms += [*cavern.spikes, *cavern.terrain.find(tiles.POISON)]
        harms += [p[1:] for p, kind in level.run.ground if p.cavern == number and kind == "gas"]
        harms += [cell for run in cavern.darts for cell in run.cells]
        assert all(distance(harm, cell) > 5 for harm in harms for cell in arrivals)


@every_level
def test_creatures_keep_to_their_depths_and_a_boss_ends_each_region(seed, depth):
    level = level_at(seed, depth)
    assert all(kind.boss or kind.guardian or 0 < kind.depth <= depth for kind in creatures(level))
    guards = [kind.name for kind, _, _ in level.caverns[level.stairs.cavern].creatures]
    assert (guards == ["Serpentile"]) == (depth % 12 == 0)
    assert sum(kind.boss for kind in creatures(level)) == (depth % 3 == 0)
    world = Dungeon.begin(level, Setup("dungeon", "endless")).world
    posts = [c.post for state in world.cavern_states for c in state.creatures if c.kind.guardian]
    assert posts == [level.stairs[1:]] * (
        depth % 3 > 0 or guards not in (["Serpentile"], ["Storm Eel"])
    )


def test_every_creature_with_a_depth_belongs_to_a_theme():
    themed = {kind.name for region in CONFIG.regions for theme in region.themes for kind in theme}
    assert themed == {kind.name for kind in load_tables().creatures.values() if kind.depth}


def test_there_are_35_creatures_and_six_bosses_to_meet():
    themed = {kind.name for region in CONFIG.regions for theme in region.themes for kind in theme}
    assert len(themed) >= 35
    assert len({boss for region in CONFIG.regions for boss in region.bosses}) >= 6


def test_the_dagger_can_hurt_whatever_bars_the_stairs():
    tables = load_tables()
    for kind in tables.creatures.values():
        if kind.boss or kind.guardian:
            assert expected(tables.weapons["Dagger"].damage, kind.vulnerability), kind.name
            assert not kind.traits.has("shielded")


@pytest.mark.parametrize("hero", load_tables().heroes)
def test_the_first_weapon_offered_can_hurt_the_first_creatures(hero):
    weapons = load_tables().weapons
    for seed in range(6):
        level = generate_level(seed, 1, carry={"hero": hero})
        offered = [o.item for offer in level.run.offers for o in offer.options if o.item in weapons]
        assert offered
        for name in offered:
            assert all(expected(weapons[name].damage, k.vulnerability) for k in creatures(level))


def test_the_map_follows_the_seed_and_the_offers_leave_out_what_the_hero_has():
    first = generate_level(4, 5)
    offered = {option.item for offer in first.run.offers for option in offer.options}
    owned = [item for item in offered if item in first.tables.relics]
    second = generate_level(4, 5, carry={"gear": owned, "hero": "Sapper"})
    assert [c.terrain.rows for c in first.caverns] == [c.terrain.rows for c in second.caverns]
    assert owned and not {o.item for offer in second.run.offers for o in offer.options} & {*owned}


def test_the_elements_hurt_more_on_each_depth_down_to_the_last():
    first, last, beyond = (generate_level(2, depth).run.element_percent for depth in (1, 12, 13))
    assert 100 < first < last == beyond


def test_a_tier_makes_the_same_caverns_harder():
    usual, hard = (generate_level(2, 6, carry={"tier": tier}) for tier in (0, 5))
    assert hard.menace > usual.menace and hard.run.patience < usual.run.patience
    assert len(hard.run.elites) > len(usual.run.elites)
    assert hard.run.offers[0].options[0].gold > usual.run.offers[0].options[0].gold > 0
    with pytest.raises(UnknownName, match="no tier 6; expected 0 to 5"):
        generate_level(2, 6, carry={"tier": 6})


def fork_grounds(seed):
    """Return the ground below each staircase of the first depth, if it has two."""
    run = level_at(seed, 1).run
    return [route.split()[0] for route in run.routes] if run.other_stairs else []


@pytest.mark.parametrize("wanted", CONFIG.run.ground_hints)
def test_each_staircase_of_a_fork_leads_where_its_sign_says(wanted):
    seed = next(seed for seed in range(100) if wanted in fork_grounds(seed))
    game = KIT.begin(Setup("dungeon", "endless", seed))
    level, routes = game.world.level, set()
    for stairs in level.staircases:
        taken = game.clone()
        taken.world.enter(stairs)
        taken.step("wait")
        setup = KIT.next_setup(taken)
        ground, offer = setup.carry["route"].split()
        signs = level.caverns[stairs.cavern].signs
        (hint,) = (text for cell, text in signs.items() if distance(cell, stairs[1:]) == 1)
        assert CONFIG.run.ground_hints[ground] in hint and CONFIG.run.offer_hints[offer] in hint
        below = KIT.begin(setup).world.level.run
        assert below.offers[1].kind == offer
        assert {kind for _, kind in below.ground} == {ground} - {"bare", "powder"}
        routes.add((ground, offer))
    assert len(routes) == 2 and wanted in dict(routes)


@pytest.mark.parametrize("depth", [11, 12, 13])
def test_the_twelfth_depth_wins_the_run_which_may_go_on_with_wounds_gold_and_flasks(depth):
    game = KIT.begin(KIT.endless_setup(Setup("dungeon", "endless", 1), depth, None))
    hero = game.world.hero
    hero.hp, hero.gold, hero.belt, hero.known = 5, 77, ("", "Miasma", ""), ("Wildfire",)
    game.world.enter(game.world.level.stairs)
    assert not KIT.wins_run(game)
    game.step("wait")
    assert KIT.wins_run(game) == (depth == 12)
    below = KIT.begin(KIT.next_setup(game)).world.hero
    assert (below.hp, below.gold) == (5 + game.world.tuning.stairs_healing, 77)
    assert (below.belt, below.known, below.gear) == (hero.belt, hero.known, hero.gear)


def test_deeper_is_larger_more_crowded_and_more_menacing():
    levels = [generate_level(3, depth) for depth in (1, 13, 49, 1000)]
    for measure in (lambda level: level.menace, lambda level: len(creatures(level))):
        figures = [measure(level) for level in levels]
        assert figures == sorted(set(figures))
    assert [len(levels[0].caverns), len(levels[-1].caverns)] == [3, 8]


def test_regions_last_three_depths_and_come_round_again():
    regions = [level_at(*case).region for case in CASES[:15]]
    assert regions == [r for r in ("caves", "crypt", "grotto", "temple", "caves") for _ in range(3)]


def test_a_bot_goes_down_two_depths_and_keeps_what_it_finds():
    setup = Setup("dungeon", "endless", 1)
    for _ in range(2):
        game, bot = KIT.begin(setup), KIT.bots()["hasty"](0)
        while game.status == "playing" and game.tick < 6000:
            game.step(bot.act(game))
        assert game.status == "won"
        setup = KIT.next_setup(game)
    assert setup.carry["depth"] == 3
    assert setup.carry["gold"] > 0 or any(setup.carry["belt"])


def test_a_route_goes_round_what_is_in_the_way():
    room = grid_shapes.box(1, 1, 5, 3) & ~grid_shapes.box(3, 1, 3, 2)
    start, goal = grid_shapes.tile_at(1, 1), grid_shapes.tile_at(5, 1)
    walk = grid_shapes.shortest_path(Rng(0), start, goal, room)
    assert walk.bit_count() == 9
    assert walk & grid_shapes.tile_at(3, 3)
    assert not grid_shapes.shortest_path(Rng(0), start, goal, room & ~grid_shapes.tile_at(3, 3))


@pytest.mark.parametrize("seed", range(4))
def test_the_stairs_lie_beyond_serpentile(seed):
    level = generate_level(seed, 12)
    ((_, x, _),) = level.caverns[level.stairs.cavern].creatures
    assert level.stairs.x > x
