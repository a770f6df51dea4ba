"""Altars, shops, bargains and vaults: what each offers, its price, and taking it."""

from collections import Counter
from typing import NamedTuple

from textquest.core.text import counted
from textquest.games.dungeon.rules import flasks, level, pickups
from textquest.games.dungeon.rules.actions import CHOICES
from textquest.games.dungeon.rules.actors import MAX_HEARTS, NOBODY
from textquest.games.dungeon.rules.creatures import summon
from textquest.games.dungeon.rules.level import Offer, Option
from textquest.games.dungeon.rules.tables import CONTAINER
from textquest.games.dungeon.rules.world import World

FEWEST_HEARTS = 2  # A bargain leaves the hero at least this many.
AMBUSH_DISTANCE = 3
ABOUT = {
    CONTAINER: "One more heart, and all your wounds healed.",
    level.POTION: f"Heals {pickups.POTION_HEARTS} hearts at once, and cures poison.",
    level.ARROWS: f"{pickups.SUPPLIES[level.ARROWS][1]} arrows for a bow.",
    level.BOMBS: f"{pickups.SUPPLIES[level.BOMBS][1]} bombs, for crowds and cracked walls.",
}


class Choice(NamedTuple):
    action: str
    item: str
    about: str
    price: str  # This is in words, and is empty if the item is free.
    problem: str  # This says why the item can't be taken, and is empty if it can.
    option: Option  # Its gold is what the hero would pay, after any discount.


def offer_here(world: World) -> Offer | None:
    """Return the offer on the hero's tile, if any is left."""
    hero = world.hero
    if world.here.things.get((hero.x, hero.y)) not in level.OFFERS:
        return None
    place = world.cavern_index, hero.x, hero.y
    return next(offer for offer in world.level.run.offers if offer.place == place)


def choices(world: World) -> list[Choice]:
    """Return what the hero is choosing among. Each keeps its action when another is sold."""
    if not (world.choosing and (offer := offer_here(world))):
        return []
    found = []
    for number, (action, option) in enumerate(zip(CHOICES, offer.options, strict=False)):
        if (*offer.place[1:], number) not in world.here.sold:
            gold = option.gold * (100 - world.traits.amount("discount")) // 100
            option = option._replace(gold=gold)
            about = ABOUT.get(option.item) or world.level.tables.item(option.item).about
            problem = _problem(world, option)
            found.append(Choice(action, option.item, about, _price(option), problem, option))
    return found


def choose(world: World, action: str) -> None:
    """Pay for a choice and take it. A shop stays open while it has more."""
    hero, state, left = world.hero, world.here, choices(world)
    cell, option = (hero.x, hero.y), next(c.option for c in left if c.action == action)
    hero.gold -= option.gold
    hero.hearts -= option.hearts
    hero.hp = min(hero.hp, hero.full_hp)
    pickups.take(world, option.item)
    if option.item in world.level.tables.weapons and option.item in hero.gear:
        hero.weapon = option.item
        hero.lower_weapon()
    elif option.item in world.level.tables.consumables:
        flasks.learn(world, option.item)
    world.emit("chose", *cell, option.item)
    for name, elite in option.ambush:
        kind = world.level.tables.creatures[name]
        if creature := summon(world, kind, cell, NOBODY, AMBUSH_DISTANCE):
            creature.elite = elite
    state.sold += ((*cell, CHOICES.index(action)),)
    if len(left) == 1 or state.things[cell] != level.SHOP:
        del state.things[cell]
        world.choosing = False


def _price(option: Option) -> str:
    parts = [f"{option.gold} gold"] * bool(option.gold)
    parts += [f"{counted(option.hearts, 'heart')} for good"] * bool(option.hearts)
    for (name, elite), count in Counter(option.ambush).items():
        parts.append(f"fight {f'{count} × ' * (count > 1)}{elite} {name}")
    return ", ".join(parts)


def _problem(world: World, option: Option) -> str:
    hero, item = world.hero, option.item
    if item in hero.gear:
        return "you have it already"
    if item == CONTAINER and hero.hearts == MAX_HEARTS:
        return "you have all the hearts that you can"
    if not pickups.is_useful(world, item):
        return "your belt is full" if item in world.level.tables.consumables else "you need none"
    if option.gold > hero.gold:
        return f"you need {option.gold - hero.gold} more gold"
    if option.hearts and hero.hearts - option.hearts < FEWEST_HEARTS:
        return "you have too few hearts"
    return ""
