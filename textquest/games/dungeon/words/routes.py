"""Routes over the tiles that the hero has seen, and through the doors that he has used."""

import heapq
from collections.abc import Callable, Iterator

from textquest.core.geometry import Point
from textquest.games.dungeon.rules import terrain
from textquest.games.dungeon.rules.directions import COMPASS, SIDES
from textquest.games.dungeon.rules.level import KEG, OFFERS, Place
from textquest.games.dungeon.rules.world import World
from textquest.games.dungeon.screens.element_sprites import HARMFUL_GROUND
from textquest.games.dungeon.words.things import has_been_through

TILE_COSTS = {terrain.POISON: 24, terrain.SPIKES: 4, terrain.SHALLOWS: 4}
STEP_COST, DOOR_COST, OBSTACLE_COST = 2, 10, 200
OBSTACLES = (terrain.GATE, terrain.SLAB, terrain.CRACKED, terrain.FALSE_WALL)


def find_route(
    world: World, is_goal: Callable[[Place], bool], forcing: bool = False
) -> list[Place]:
    """Return the cheapest route to a goal, beginning with the hero's place, or an empty list.

    A `forcing` route may pass through gates, slabs, kegs and walls that can be opened.
    """
    start = Place(world.cavern_index, world.hero.x, world.hero.y)
    before: dict[Place, Place] = {}
    queue = [(0, start, start)]
    while queue:
        cost, place, last = heapq.heappop(queue)
        if place in before:
            continue
        before[place] = last
        if is_goal(place):
            route = [place]
            while route[-1] != start:
                route.append(before[route[-1]])
            return route[::-1]
        for more, beside in _steps_from(world, place, forcing):
            if beside not in before:
                heapq.heappush(queue, (cost + more, beside, place))
    return []


def cells_to_avoid(world: World) -> set[Point]:
    """Return the fire and gas in sight, and the offers, which would stop a walk."""
    ground, things = world.here.ground.items(), world.here.things.items()
    harmful = {cell for cell, patch in ground if patch.kind in HARMFUL_GROUND and world.sees(*cell)}
    return harmful | {cell for cell, thing in things if thing in OFFERS}


def borders_unseen(world: World, place: Place) -> bool:
    state = world.cavern_states[place.cavern]
    cells = ((place.x + dx, place.y + dy) for dx, dy in SIDES)
    return any(state.terrain.contains(*cell) and not state.has_seen(*cell) for cell in cells)


def is_obstacle(world: World, place: Place) -> bool:
    state, cell = world.cavern_states[place.cavern], place[1:]
    is_shut = state.terrain.tile(*cell) in OBSTACLES or state.things.get(cell) == KEG
    return is_shut and state.has_seen(*cell)


def is_untried_door(world: World, place: Place) -> bool:
    door = world.level.caverns[place.cavern].doors.get(place[1:])
    return bool(door and not has_been_through(world, door))


def _steps_from(world: World, place: Place, forcing: bool) -> Iterator[tuple[int, Place]]:
    number, x, y = place
    state, door = world.cavern_states[number], world.level.caverns[number].doors.get((x, y))
    ground = state.terrain
    if door and has_been_through(world, door):
        yield DOOR_COST, door.to
    for dx, dy in COMPASS:
        beside = Place(number, x + dx, y + dy)
        if forcing and not (dx and dy) and is_obstacle(world, beside):
            yield OBSTACLE_COST, beside
        if (door and dx == door.side) or not ground.allows_step(x, y, dx, dy, terrain.HERO_WALK):
            continue
        tiles = ground.tile(x + dx, y + dy), ground.tile(x + dx, y), ground.tile(x, y + dy)
        is_barred = terrain.FALSE_WALL in tiles or state.things.get(beside[1:]) == KEG
        if (
            state.has_seen(x + dx, y + dy)
            and not is_barred
            and beside not in world.level.staircases
        ):
            yield TILE_COSTS.get(tiles[0], STEP_COST) + bool(dx and dy), beside
