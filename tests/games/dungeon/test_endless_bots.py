"""The bots that play endless runs."""

import pytest

import textquest
from tests.games.dungeon.roguelike_scenes import in_a_run, standing_at
from tests.games.dungeon.scenes import frozen, only, place, scene
from tests.games.real_time import kinds
from textquest.bots import make_bot
from textquest.games.dungeon.bots.endless_bots import EndlessExpert
from textquest.games.dungeon.bots.item_values import item_value
from textquest.games.dungeon.bots.offer_choice import best_answer, best_staircase
from textquest.games.dungeon.rules.actors import Patch
from textquest.games.dungeon.rules.level import Option, Place
from textquest.games.dungeon.table_loader import load_tables

HALL = """
    ...........
    .@......z..
    ...........
"""


def play(game, ticks, bot=None):
    bot, events = bot or EndlessExpert(), []
    while game.status == "playing" and game.tick < ticks:
        events += game.step(bot.act(game))
    return events


@pytest.mark.parametrize(
    ("hero", "bot"),
    [("knight", "clumsy"), ("poacher", "skilled"), ("sapper", "expert"), ("stormcaller", "hasty")],
)
def test_each_hero_takes_from_the_first_altar_and_finds_the_stairs(hero, bot):
    game = textquest.new_game("dungeon", hero=hero, seed=1)
    events = kinds(play(game, 6000, make_bot("dungeon", bot)))
    assert game.status == "won" and "chose" in events and "hunted" not in events


def test_it_waits_for_a_fire_across_its_way_to_burn_out():
    game = in_a_run(scene("@.....>"))
    game.world.here.ground[4, 1] = Patch("fire", 60)
    assert "hurt" not in kinds(play(game, 200)) and game.status == "won"


def test_it_walks_round_lasting_gas_but_through_it_if_it_must():
    wide, narrow = in_a_run(scene("@.....>\n.......")), in_a_run(scene("@.....>"))
    for game in (wide, narrow):
        game.world.here.ground[3, 1] = Patch("gas", 0)
    poisoned = ["poisoned" in kinds(play(game, 200)) for game in (wide, narrow)]
    assert poisoned == [False, True] and wide.status == narrow.status == "won"


def test_it_leaves_a_pool_before_it_sends_lightning_into_it():
    game = in_a_run(scene(".....\n@wwz.\n.....", weapon="Storm Rod"))
    game.world.here.ground[1, 2] = Patch("water", 0)
    events = kinds(play(frozen(game), 200))
    assert "killed" in events and "hurt" not in events


def test_it_treats_every_unlearnt_flask_alike():
    names, histories = list(load_tables().consumables), set()
    for name in names:
        game, bot, actions = scene(HALL), EndlessExpert(), []
        frozen(in_a_run(game, looks=dict.fromkeys(names, names[0])))
        game.world.hero.belt, game.world.hero.hp = (name, name, name), 20
        while all(game.world.hero.belt) and game.tick < 100:
            game.step(action := bot.act(game))
            actions.append(action)
        histories.add(tuple(actions))
    assert [history[-1] for history in histories] == ["use_1"]


def test_it_keeps_a_known_healing_flask_until_it_is_hurt():
    game = in_a_run(scene("@..", hearts=6))
    game.world.hero.belt = "", "Healing Draught", ""
    assert "used" not in kinds(play(game, 30))
    game.world.hero.hp = 10
    assert "used" in kinds(play(game, 60))


def test_it_throws_a_bomb_if_it_can():
    game = frozen(in_a_run(scene(HALL, gear=["Sapper's Satchel"], bombs=3)), hp=1000)
    lit = next(event for event in play(game, 100) if event.kind == "lit")
    assert (lit.x - 1, lit.y - 1) == place(only(game))


def test_a_relic_is_worth_more_with_another_that_it_combines_with():
    alone, with_fire = scene("@").world, scene("@", gear=["Ember Tooth"]).world
    assert item_value(with_fire, "Tar Brush") > 1.3 * item_value(alone, "Tar Brush") > 0


def test_it_buys_healing_only_when_it_is_badly_hurt():
    game = standing_at("shop", Option("Lantern Ring", 50), Option("potion", 50), hearts=6)
    game.world.hero.gold, game.world.hero.hp = 50, 47
    assert best_answer(game.world, 1) == "leave"
    game.world.hero.hp = 8
    assert best_answer(game.world, 1) == "choose_2"


def test_it_takes_the_stairs_to_a_shop_only_with_gold_to_spend():
    other = Place(0, 1, 1)
    world = in_a_run(scene(".@>"), other_stairs=other, routes=("bare altar", "bare shop")).world
    assert best_staircase(world) == world.level.stairs
    world.hero.gold = 400
    assert best_staircase(world) == other
