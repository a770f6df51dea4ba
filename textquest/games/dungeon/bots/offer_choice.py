"""How a bot chooses at an altar, a shop, a bargain or a vault, and between two staircases."""

from textquest.games.dungeon.bots.item_values import (
    PARTNERS,
    build_effects,
    hearts_value,
    item_value,
)
from textquest.games.dungeon.rules import level, offers
from textquest.games.dungeon.rules.actions import LEAVE
from textquest.games.dungeon.rules.level import Option, Place
from textquest.games.dungeon.rules.world import World

GOLD_VALUE = 0.1  # A piece of gold is worth this much at the start, and nothing at the end.
AMBUSH_COST = 3  # Each creature of an ambush costs this much, to a hero with all his health.
SHOPPING_GOLD = 150
GROUND_VALUE = 4


def best_answer(world: World, depth: int) -> str:
    """Return the action that takes the option that is most worth its price, or that leaves."""
    gains = {
        choice.action: item_value(world, choice.item) - _price(world, choice.option, depth)
        for choice in offers.choices(world)
        if not choice.problem
    }
    gains = {LEAVE: 0} | gains
    return max(gains, key=gains.__getitem__)


def _price(world: World, option: Option, depth: int) -> float:
    hero, last = world.hero, world.level.run.last_depth
    gold = option.gold * GOLD_VALUE * max(last - depth, 0) / last
    fight = AMBUSH_COST * len(option.ambush) * (hero.full_hp / hero.hp) ** 2
    return gold + fight - hearts_value(world, -option.hearts)


def best_staircase(world: World) -> Place:
    """Return the staircase whose hint suits the hero's purse and health, and then his build."""
    hero, stairs = world.hero, world.level.staircases
    offer_values = {
        level.ALTAR: 20,
        level.SHOP: 25 * hero.gold / SHOPPING_GOLD,
        level.BARGAIN: 25 + hearts_value(world, -1),
        level.VAULT: 22 * hero.hp / hero.full_hp,
    }

    def value(route: str) -> float:
        ground, _, offer = route.rpartition(" ")
        return offer_values.get(offer, 0) + _ground_value(world, ground)

    values = dict(zip(stairs, map(value, world.level.run.routes), strict=False))
    return max(stairs, key=lambda place: values.get(place, 0))


def _ground_value(world: World, ground: str) -> float:
    """Return the value of a kind of ground to a hero whose build can use it."""
    effects = build_effects(world.level.tables, world.hero.gear)
    return GROUND_VALUE * (not effects.isdisjoint(PARTNERS.get(ground, ())))
