"""The choice of where a bot goes next. Bots know the level, like someone who has played it."""

from itertools import pairwise
from typing import NamedTuple

from textquest.core.geometry import Point
from textquest.games.dungeon.bots.routes import GoalTest, find_path
from textquest.games.dungeon.rules import level, terrain
from textquest.games.dungeon.rules.actors import HEART_HP
from textquest.games.dungeon.rules.level import Place
from textquest.games.dungeon.rules.pickups import is_useful
from textquest.games.dungeon.rules.world import World

LONGEST_DETOUR = 14  # A bot goes this many steps for supplies that it doesn't need badly.


class Waypoint(NamedTuple):
    """The next tile that a bot can reach by walking alone, and what it must do there."""

    cell: Point
    way: Point = (0, 0)  # The bot pushes in this direction when it arrives.
    bomb: bool = False


def next_waypoint(world: World, thorough: bool) -> Waypoint | None:
    """Return where a bot should walk next. A `thorough` bot fetches everything before it leaves."""
    tables, hero = world.level.tables, world.hero

    def thing_at(place: Place) -> str:
        return world.cavern_states[place.cavern].things.get(place[1:], "")

    def is_worth_fetching(place: Place, cost: int) -> bool:
        thing = thing_at(place)
        if thing == level.KEY or tables.is_lasting(thing):
            return thorough or place[1:] in world.level.caverns[place.cavern].things
        if thing == level.PIECE or thing in level.TREASURES:
            return thorough
        lack = hero.full_hp - hero.hp
        needed = {level.HEART: HEART_HP // 2, level.POTION: min(3 * HEART_HP, hero.full_hp // 2)}
        near = cost <= LONGEST_DETOUR * (3 if 2 * lack > hero.full_hp else 1)
        return bool(thing) and near and is_useful(world, thing) and lack >= needed.get(thing, 0)

    def is_switch(place: Place, _: int) -> bool:
        return world.cavern_states[place.cavern].terrain.tile(place.x, place.y) == terrain.SWITCH

    def is_needed_bed(place: Place, _: int) -> bool:
        return not hero.bombs and place[1:] in world.level.caverns[place.cavern].bomb_beds

    def is_stairs(place: Place, _: int) -> bool:
        return place == world.level.stairs

    def is_wanted(place: Place, cost: int) -> bool:
        return is_worth_fetching(place, cost) or (thorough and is_switch(place, cost))

    def is_key_or_switch(place: Place, cost: int) -> bool:
        return thing_at(place) == level.KEY or is_switch(place, cost)

    def is_secret_wall(place: Place, _: int) -> bool:
        tile = world.cavern_states[place.cavern].terrain.tile(place.x, place.y)
        return tile in (terrain.CRACKED, terrain.FALSE_WALL)

    plans: list[tuple[GoalTest, bool]] = [
        (is_wanted, False),
        (is_stairs, True),
        (is_key_or_switch, True),
        (is_needed_bed, True),
    ]
    if thorough:
        walls = any(
            terrain.CRACKED in row for state in world.cavern_states for row in state.terrain.rows
        )
        plans = [
            (is_wanted, True),
            (is_secret_wall, True),
            *[(is_needed_bed, True)] * walls,
            (is_stairs, True),
        ]
    paths = (find_path(world, wanted, secrets) for wanted, secrets in plans)
    return next((first_waypoint(world, path) for path in paths if path), None)


def first_waypoint(world: World, path: list[Place]) -> Waypoint:
    for here, there in pairwise(path):
        cell, door = (here.x, here.y), world.cavern.doors.get((here.x, here.y))
        if door and door.to == there:
            return Waypoint(cell, (door.side, 0))
        tile = world.here.terrain.tile(there.x, there.y)
        if tile in terrain.ONCE_OPENED or there in world.level.staircases:
            return Waypoint(cell, (there.x - here.x, there.y - here.y), tile == terrain.CRACKED)
    return Waypoint((path[-1].x, path[-1].y))
