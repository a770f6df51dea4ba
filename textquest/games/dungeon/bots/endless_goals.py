"""Where a bot goes next in an endless run: to gather while there is time, and then down."""

from collections.abc import Mapping

from textquest.core.limits import TICKS_PER_SECOND
from textquest.games.dungeon.bots.goals import (
    LONGEST_DETOUR,
    Plan,
    Waypoint,
    is_switch,
    last_resorts,
    thing_at,
    waypoint_for,
)
from textquest.games.dungeon.bots.item_values import has_bow
from textquest.games.dungeon.rules import level, pressure
from textquest.games.dungeon.rules.actors import HEART_HP
from textquest.games.dungeon.rules.level import Place
from textquest.games.dungeon.rules.pickups import POTION_HEARTS, is_useful
from textquest.games.dungeon.rules.world import World

LEAVING_TICKS = 75 * TICKS_PER_SECOND  # A bot stops gathering this long before the hunter comes.
SHOPPING_TICKS = 25 * TICKS_PER_SECOND
WORTH_RETURNING = 30  # With this much more gold, a bot goes back to a shop.
ENOUGH_ARROWS = 40


def next_endless_waypoint(
    world: World, stairs: Place, visited: Mapping[Place, int], thorough: bool
) -> Waypoint | None:
    """Return where to walk next. `visited` has the gold with which the hero left each offer."""
    hero, tables, left = world.hero, world.level.tables, pressure.ticks_left(world)
    lack = hero.full_hp - hero.hp
    at_leisure = thorough and (left is None or left > LEAVING_TICKS)
    may_shop = left is None or left > SHOPPING_TICKS
    lairs = [any(c.kind.boss for c in state.creatures) for state in world.cavern_states]
    # A hero who has slain the boss stays in its cavern, where no hunter comes, until he leaves.
    leaving = pressure.is_paused(world)

    def is_in_reach(place: Place, cost: int) -> bool:
        if place.cavern != world.cavern_index and (leaving or lairs[place.cavern]):
            return False
        return at_leisure or cost <= LONGEST_DETOUR * (3 if may_shop else 1)

    def is_wanted(place: Place, cost: int) -> bool:
        thing = thing_at(world, place)
        if thing in level.OFFERS:
            return thing != level.SHOP and is_offer_due(place, cost)
        if not is_in_reach(place, cost):
            return False
        if not thing or not is_useful(world, thing):
            return is_switch(world, place)
        if thing in (level.HEART, level.POTION):
            full_use = HEART_HP if thing == level.HEART else POTION_HEARTS * HEART_HP
            return lack >= min(full_use - 2, hero.full_hp // 2)
        if thing == level.ARROWS:
            return hero.arrows < ENOUGH_ARROWS and has_bow(world)
        if thing in level.TREASURES or thing in tables.consumables or thing == level.BOMBS:
            return at_leisure or cost <= LONGEST_DETOUR
        return True

    def is_offer_due(place: Place, _: int) -> bool:
        thing = thing_at(world, place)
        if thing not in level.OFFERS or not may_shop:
            return False
        if place not in visited:
            return True
        return at_leisure and thing == level.SHOP and hero.gold >= visited[place] + WORTH_RETURNING

    def is_last_healing(place: Place, cost: int) -> bool:
        thing = thing_at(world, place)
        heals = thing in (level.HEART, level.POTION) and is_useful(world, thing)
        return heals and lack >= HEART_HP // 2 and is_in_reach(place, cost)

    plans: list[Plan] = [
        (is_wanted, thorough),
        (is_offer_due, True),
        (is_last_healing, False),
        (lambda place, _: place == stairs, True),
        *last_resorts(world),
    ]
    return waypoint_for(world, plans)
