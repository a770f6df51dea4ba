"""Pairs of relics or effects that do something together which neither does alone.

Each scene takes what the hero has, and returns whether the thing happened.
"""

import pytest

from tests.games.dungeon.roguelike_scenes import arena, blows, creatures, dodge, ground, lost
from tests.games.dungeon.scenes import place, walk
from tests.games.real_time import kinds, wait
from textquest.games.dungeon.table_loader import load_tables

PAIRS = []


def together(first, second):
    def register(function):
        PAIRS.append(pytest.param(function, first, second, id=function.__name__))
        return function

    return register


def with_items(picture, items, **options):
    """A flask goes in the belt's next slot, a weapon in the hand, and a relic among the gear."""
    tables = load_tables()
    options["weapon"] = next((item for item in items if item in tables.weapons), "Dagger")
    game = arena(picture, *(item for item in items if item in tables.relics), **options)
    game.world.hero.belt = (*(i for i in items if i in tables.consumables), "", "", "")[:3]
    return game


def use_flasks(game):
    return game.step("use_1") + game.step("use_2")


def slay(game, creature):
    creature.hp = 1
    return blows(game)


@together("Tar Brush", "Ember Tooth")
def oil_carries_the_fire_to_a_creature_that_was_never_struck(*items):
    game = with_items("@zz", items)
    blows(game, 3)
    wait(game, 12)
    return "burning" in creatures(game)[1].conditions


@together("Drowned Bell", "Static Cloak")
def a_dodge_shocks_the_attackers_neighbour_through_the_flood(*items):
    game = with_items("@..z#\n...z#", items)
    attacker, neighbour = creatures(game)
    dodge(game, attacker)
    return lost(neighbour) > 0


@together("Drowned Bell", "Winter Cloak")
def one_dodge_freezes_the_attacker(*items):
    game = with_items("@z#", items)
    dodge(game, attacker := creatures(game)[0])
    return "frozen" in attacker.conditions


@together("Rime Edge", "Winter Cloak")
def two_kinds_of_chill_add_up_to_ice(*items):
    game = with_items("@z", items)
    blows(game, 3)
    dodge(game, attacker := creatures(game)[0])
    return "frozen" in attacker.conditions


@together("Bottled Winter", "Glacier Shard")
def shattering_one_creature_wounds_a_distant_one(*items):
    game = with_items("@z....z", items)
    use_flasks(game)
    blows(game)
    return lost(creatures(game)[1]) > 0


@together("Rot Censer", "Firebrand")
def a_flame_explodes_the_gas_of_the_slain(*items):
    game = with_items("@z...", items)
    return "flared" in kinds(slay(game, creatures(game)[0]) + blows(game))


@together("Plague Needle", "Flint Spurs")
def striking_back_at_a_burning_creature_explodes(*items):
    game = with_items("@z#\n..#", items)
    dodge(game, creatures(game)[0])
    return "flared" in kinds(blows(game))


@together("Powder Heart", "Frost Powder")
def the_slain_freeze_their_neighbours(*items):
    game = with_items("@z.z#", items)
    first, second = creatures(game)
    slay(game, first)
    wait(game, 40)
    return "frozen" in second.conditions


@together("Powder Heart", "Blast Apron")
def the_hero_stands_unhurt_in_the_blast_of_the_slain(*items):
    game = with_items("@z..", items)
    events = slay(game, creatures(game)[0]) + wait(game, 40)
    return "burst" in kinds(events) and not lost(game.world.hero)


@together("Powder Heart", "Splinter Bone")
def one_kill_sets_off_a_blast_far_away(*items):
    game = with_items("@z.....z", items)
    first, far = creatures(game)
    far.hp = 5
    events = slay(game, first) + wait(game, 40)
    return ("burst", far.x) in [event[:2] for event in events]


@together("Goatherd's Sling", "Naphtha Jar")
def a_bomb_lights_a_fire_from_afar(*items):
    game = with_items("@.....z#", items, bombs=1)
    game.step("bomb")
    wait(game, 70)
    return ground(game, 6, 0) == "fire"


@together("Goatherd's Sling", "Frost Powder")
def a_bomb_thrown_at_a_bat_bridges_the_water_under_it(*items):
    game = with_items("@..~~V~~.\n...~~~~~.", items, bombs=1)
    game.step("bomb")
    wait(game, 70)
    return all(ground(game, x, 0) == "ice" for x in range(3, 8))


@together("Whirling Sash", "Long Haft")
def one_blow_strikes_two_tiles_away_on_both_sides(*items):
    game = with_items("z.@.z", items)
    blows(game)
    return all(map(lost, creatures(game)))


@together("Lodestone", "Lead Gauntlet")
def a_creature_that_never_attacked_is_dragged_in_and_stunned(*items):
    game = with_items("@...z", items)
    game.step("attack")
    wait(game, game.world.hero.recovery)
    game.step("attack")
    return "stunned" in creatures(game)[0].conditions


@together("Thunder Drum", "Ram's Horn")
def being_hit_slams_a_creature_into_the_wall(*items):
    game = with_items("@z.#", items)
    creature = creatures(game)[0]
    creature.winding, creature.marks, creature.footing = 1, ((1, 1),), (creature.x, creature.y)
    game.step("wait")
    return lost(creature) > 0


@together("Undine's Slippers", "Copper Crown")
def lightning_runs_down_the_trail_to_a_second_pursuer(*items):
    game = with_items("z@.......\nz........", items)
    walk(game, "right", 3)
    wait(game, 50)
    return all(map(lost, creatures(game)))


@together("Cinder Boots", "Lamp Oil")
def footsteps_set_a_slick_and_the_creature_in_it_alight(*items):
    game = with_items(".@..z", items)
    use_flasks(game)
    walk(game, "left")
    wait(game, 20)
    return "burning" in creatures(game)[0].conditions


@together("Bottled Flood", "Storm Rod")
def a_bolt_strikes_a_creature_that_is_out_of_its_line(*items):
    game = with_items("@.....z#\n.......#\n......z#", items)
    use_flasks(game)
    blows(game)
    return lost(creatures(game)[1]) > 0


@together("Miasma", "Wildfire")
def two_flasks_make_an_explosion(*items):
    return "flared" in kinds(use_flasks(with_items("@.....z..", items)))


@together("Slumber Dust", "Assassin's Veil")
def a_creature_that_was_awake_is_struck_for_over_twice_the_daggers_most(*items):
    game = with_items("@n", items)
    use_flasks(game)
    blows(game)
    return lost(creatures(game)[0]) > 45


@together("Matador's Cape", "Witch's Salt")
def a_dodge_makes_several_blows_stronger(*items):
    def damage(*relics):
        game = with_items("@z", relics)
        dodge(game, creature := creatures(game)[0])
        blows(game, 3)
        return lost(creature)

    return damage(*items) > damage()


@together("Tar Brush", "Firebrand")
def a_moss_troll_burns_twice_as_fast(*items):
    game = with_items("@ρ#", items)
    blows(game)
    wait(game, 30)
    return creatures(game)[0].conditions.keys() >= {"oiled", "burning"}


@together("Bounty Seal", "Miser's Purse")
def a_kill_makes_the_next_blow_stronger(*items):
    def damage(*relics):
        game = with_items("z@z", relics)
        game.world.hero.gold = 98
        other, first = creatures(game)
        slay(game, first)
        blows(game)
        return lost(other)

    return damage(*items) > damage()


@together("Winter Boots", "Undine's Slippers")
def walking_away_freezes_a_pursuer(*items):
    game = with_items("@........\n....z....", items)
    events = walk(game, "right", 7)
    assert place(game) == (7, 0)
    return ("afflicted", "frozen") in [(event.kind, event.what) for event in events]


@pytest.mark.parametrize(("happens_with", "first", "second"), PAIRS)
def test_a_pair_does_what_neither_does_alone(happens_with, first, second):
    assert happens_with(first, second)
    assert not happens_with(first)
    assert not happens_with(second)
