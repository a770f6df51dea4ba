"""The choice of where a bot goes next. Bots know the level, like someone who has played it."""

from functools import partial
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

Plan = tuple[GoalTest, bool]  # These are a goal, and whether the way may pass secret walls.


class Waypoint(NamedTuple):
    """The next tile that a bot can reach by walking alone, and what it must do there."""

    cell: Point
    way: Point = (0, 0)  # The bot pushes in this direction when it arrives.
    bomb: bool = False


def next_waypoint(world: World, thorough: bool) -> Waypoint | None:
    """Return where a bot should walk next. A `thorough` bot fetches everything before it leaves."""
    tables, hero = world.level.tables, world.hero

    def is_worth_fetching(place: Place, cost: int) -> bool:
        thing = thing_at(world, place)
        if thing == level.KEY or tables.is_lasting(thing):
            return thorough or place[1:] in world.level.caverns[place.cavern].things
        if thing == level.PIECE or thing in level.TREASURES:
            return thorough
        lack = hero.full_hp - hero.hp
        needed = {level.HEART: HEART_HP // 2, level.POTION: min(3 * HEART_HP, hero.full_hp // 2)}
        near = cost <= LONGEST_DETOUR * (3 if 2 * lack > hero.full_hp else 1)
        return bool(thing) and near and is_useful(world, thing) and lack >= needed.get(thing, 0)

    def is_stairs(place: Place, _: int) -> bool:
        return place == world.level.stairs

    def is_wanted(place: Place, cost: int) -> bool:
        return is_worth_fetching(place, cost) or (thorough and is_switch(world, place))

    def is_secret_wall(place: Place, _: int) -> bool:
        return _terrain_at(world, place) in (terrain.CRACKED, terrain.FALSE_WALL)

    plans: list[Plan] = [(is_wanted, False), (is_stairs, True), *last_resorts(world)]
    if thorough:
        walls = any(
            terrain.CRACKED in row for state in world.cavern_states for row in state.terrain.rows
        )
        plans = [
            (is_wanted, True),
            (is_secret_wall, True),
            *[(partial(_is_needed_bed, world), True)] * walls,
            (is_stairs, True),
        ]
    return waypoint_for(world, plans)


def last_resorts(world: World) -> list[Plan]:
    """Return the plans for when the stairs can't be reached: a key or a switch, and then bombs."""

    def is_key_or_switch(place: Place, _: int) -> bool:
        return thing_at(world, place) == level.KEY or is_switch(world, place)

    return [(is_key_or_switch, True), (partial(_is_needed_bed, world), True)]


def waypoint_for(world: World, plans: list[Plan]) -> Waypoint | None:
    """Return the first waypoint of the first plan that has a path."""
    paths = (find_path(world, wanted, secrets) for wanted, secrets in plans)
    return next((_first_waypoint(world, path) for path in paths if path), None)


def thing_at(world: World, place: Place) -> str:
    return world.cavern_states[place.cavern].things.get(place[1:], "")


def is_switch(world: World, place: Place) -> bool:
    return _terrain_at(world, place) == terrain.SWITCH


def _terrain_at(world: World, place: Place) -> str:
    return world.cavern_states[place.cavern].terrain.tile(place.x, place.y)


def _is_needed_bed(world: World, place: Place, _: int) -> bool:
    return not world.hero.bombs and place[1:] in world.level.caverns[place.cavern].bomb_beds


def _first_waypoint(world: World, path: list[Place]) -> Waypoint:
    for here, there in pairwise(path):
        cell, door = (here.x, here.y), world.cavern.doors.get((here.x, here.y))
        if door and door.to == there:
            return Waypoint(cell, (door.side, 0))
        tile = world.here.terrain.tile(there.x, there.y)
        if tile in terrain.ONCE_OPENED or there in world.level.staircases:
            return Waypoint(cell, (there.x - here.x, there.y - here.y), tile == terrain.CRACKED)
    return Waypoint((path[-1].x, path[-1].y))
