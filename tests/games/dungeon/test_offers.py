"""Choices, flasks and the hunter, in the endless caverns."""

import json

import pytest

from tests.games.dungeon.scenes import until
from tests.games.real_time import hold, kinds, wait
from tests.games.snapshots import reloaded
from textquest.core.errors import IllegalAction
from textquest.core.game import Setup
from textquest.games.dungeon.kit import KIT
from textquest.games.dungeon.rules import flasks, offers, pickups, pressure
from textquest.games.dungeon.rules.level import Place


def depth(number=1, seed=1, **carry):
    return KIT.begin(Setup("dungeon", "endless", seed, carry={"depth": number, **carry}))


def on_offer(kind, **carry):
    """A game whose hero has just stepped onto an offer, with no creature about."""
    game = depth(3 if kind == "altar" else 2, route=f"bare {kind}", **carry)
    number, x, y = game.world.level.run.offers[1].place
    game.world.enter(Place(number, x - 1, y))
    game.world.here.creatures.clear()
    game.step("right")
    assert game.world.choosing
    return game


def test_a_choice_stops_the_clock_until_it_is_answered_or_walked_away_from():
    for answer in ("leave", "left", "choose_1"):
        game = on_offer("altar")
        clock = game.world.tick, pressure.ticks_left(game.world)
        assert not hold(game, "attack", 50)
        assert (game.world.tick, pressure.ticks_left(game.world)) == clock
        game.step(answer)
        wait(game)
        assert game.world.tick > clock[0] and not game.observe()["choices"]


def test_an_altar_gives_one_of_three():
    game = on_offer("altar")
    first, second, _ = game.observe()["choices"]
    assert second["about"] and second["action"] in game.legal_actions()
    game.step(second["action"])
    inventory = game.observe()["inventory"]
    assert second["item"] in inventory and first["item"] not in inventory
    assert "altar" not in [actor["kind"] for actor in game.observe()["actors"]]
    with pytest.raises(IllegalAction, match="no offer"):
        game.step(first["action"])


def test_a_shop_takes_gold_names_its_flask_and_says_what_is_lacking():
    game = on_offer("shop", gold=55)
    relic, *_, flask, _ = offers.choices(game.world)
    before = game.digest()
    with pytest.raises(IllegalAction, match=f"you need {relic.option.gold - 55} more gold"):
        game.step(relic.action)
    assert game.digest() == before
    game.step(flask.action)
    assert game.world.hero.gold == 55 - flask.option.gold
    assert game.observe()["hero"]["belt"][0] == flask.item
    loaded = reloaded(game)
    assert [c.action for c in offers.choices(loaded.world)] == [f"choose_{n}" for n in (1, 2, 3, 5)]


def test_a_bargain_takes_hearts_but_never_the_last_two():
    game = on_offer("bargain", hearts=3)
    game.step("choose_1")
    assert (game.world.hero.hearts, game.world.hero.hp, game.world.choosing) == (2, 16, False)
    frail = on_offer("bargain", hearts=2).world
    assert {choice.problem for choice in offers.choices(frail)} == {"you have too few hearts"}


def test_a_vault_brings_the_elites_that_its_price_names():
    game = on_offer("vault")
    _, choice = offers.choices(game.world)
    game.step(choice.action)
    came = [f"{c.elite} {c.kind.name}" for c in game.world.here.creatures if c.awake]
    assert came == came[:1] * 2 and choice.price == f"fight 2 × {came[0]}"


def test_prices_rise_with_depth_and_no_creature_drops_a_weapon():
    near, far = (depth(number).world for number in (3, 9))
    assert 0 < near.level.run.offers[0].options[-1].gold < far.level.run.offers[0].options[-1].gold
    before = dict(near.here.things)
    pickups.drop(near, near.hero.x, near.hero.y, "Mace")
    assert near.here.things == before


def test_a_run_has_room_for_nine_bombs_but_takes_none_from_a_hero_who_came_with_more():
    for carried, kept in ((8, 9), (30, 30)):
        world = depth(bombs=carried).world
        pickups.take(world, "bombs")
        assert world.hero.bombs == kept and not pickups.is_useful(world, "bombs")


def test_a_flask_goes_by_its_look_until_it_is_used_and_looks_change_with_the_seed():
    game = depth(belt=["Fury Brew", "Fury Brew"])
    look = game.observe()["hero"]["belt"][0]
    assert look.endswith(" flask") and "Fury" not in json.dumps(game.observe())
    assert {"used", "learnt"} <= {*kinds(game.step("right+use_1"))}
    assert game.observe()["hero"]["belt"] == ["", "Fury Brew", ""]
    assert "raging" in game.world.hero.conditions
    assert flasks.shown_name(depth(2).world, "Fury Brew") == look
    assert len({flasks.shown_name(depth(seed=s).world, "Fury Brew") for s in range(4)}) > 1


def test_the_hunter_comes_after_three_warnings_and_follows_through_a_door():
    game = depth()
    world = game.world
    world.hero.immune, world.lingered = 10**6, world.level.run.patience - 61 * 30
    world.here.creatures.clear()
    events = wait(game, 61 * 30)
    assert [e.amount for e in events if e.kind == "omen"] == [60, 30, 10]
    assert kinds(events)[-1] == "hunted"
    (hunter,) = world.here.creatures
    assert hunter.distance(world.hero.x, world.hero.y) >= 3
    cell, door = next(iter(world.cavern.doors.items()))
    world.hero.x, world.hero.y = cell
    until(game, "entered", "right" if door.side > 0 else "left")
    assert until(game, "hunted", ticks=100) and not world.cavern_states[0].creatures


def test_the_hunter_keeps_out_of_a_bosss_cavern():
    game = depth(3)
    world = game.world
    world.enter(
        Place(number := world.level.stairs.cavern, *next(iter(world.level.caverns[number].doors)))
    )
    world.lingered = world.level.run.patience - 5
    assert "hunted" not in kinds(wait(game, 100)) and pressure.ticks_left(world) == 5
