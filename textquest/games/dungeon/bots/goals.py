"""The choice of where a bot goes next. Bots know the level, like someone who has played it."""

import heapq
from collections.abc import Callable, Iterator
from itertools import pairwise
from typing import NamedTuple

from textquest.core.geometry import Point
from textquest.games.dungeon.rules import level, terrain
from textquest.games.dungeon.rules.actors import HEART_HP
from textquest.games.dungeon.rules.directions import SIDES
from textquest.games.dungeon.rules.level import Place
from textquest.games.dungeon.rules.pickups import is_useful
from textquest.games.dungeon.rules.world import World

TILE_COSTS = {terrain.POISON: 12, terrain.SPIKES: 2, terrain.SHALLOWS: 2, terrain.CRACKED: 20}
LONGEST_DETOUR = 14  # A bot goes this many steps for supplies that it doesn't need badly.

GoalTest = Callable[[Place, int], bool]  # The arguments are a place and the cost of reaching it.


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
    paths = (_find_path(world, wanted, secrets) for wanted, secrets in plans)
    return next((_first_waypoint(world, path) for path in paths if path), None)


def _find_path(world: World, wanted: GoalTest, secrets: bool) -> list[Place]:
    """Return the cheapest path from the hero to the nearest wanted place, or an empty list."""
    start = Place(world.cavern_index, world.hero.x, world.hero.y)
    before: dict[Place, Place] = {}
    queue = [(0, start, start)]
    while queue:
        cost, place, last = heapq.heappop(queue)
        if place in before:
            continue
        before[place] = last
        if wanted(place, cost):
            path = [place]
            while path[-1] != start:
                path.append(before[path[-1]])
            return path[::-1]
        for extra_cost, beside in _neighbours(world, place, secrets):
            if beside not in before:
                heapq.heappush(queue, (cost + extra_cost, beside, place))
    return []


def _neighbours(world: World, place: Place, secrets: bool) -> Iterator[tuple[int, Place]]:
    number, x, y = place
    state, hero = world.cavern_states[number], world.hero
    if place == world.level.stairs or state.terrain.rows[y][x] == terrain.SWITCH:
        return
    if door := world.level.caverns[number].doors.get((x, y)):
        yield 4, door.to
    openable = {
        terrain.GATE: hero.keys > 0,
        terrain.CRACKED: secrets and hero.bombs > 0,
        terrain.FALSE_WALL: secrets,
        terrain.SWITCH: True,
    }
    for dx, dy in SIDES:
        tile = state.terrain.tile(x + dx, y + dy)
        passable = openable.get(tile, terrain.TILES[tile] & terrain.HERO_WALK)
        if passable and state.things.get((x + dx, y + dy)) != level.KEG:
            yield TILE_COSTS.get(tile, 1), Place(number, x + dx, y + dy)


def _first_waypoint(world: World, path: list[Place]) -> Waypoint:
    for here, there in pairwise(path):
        cell, door = (here.x, here.y), world.cavern.doors.get((here.x, here.y))
        if door and door.to == there:
            return Waypoint(cell, (door.side, 0))
        tile = world.here.terrain.tile(there.x, there.y)
        if tile in terrain.ONCE_OPENED or there == world.level.stairs:
            return Waypoint(cell, (there.x - here.x, there.y - here.y), tile == terrain.CRACKED)
    return Waypoint((path[-1].x, path[-1].y))
