"""Finding a level's dead ends, unreachable pickups and blind drops, and the powers it needs."""

from collections.abc import Callable, Iterator

from textquest.games.crystal.bots.distance_maps import ReachableArea
from textquest.games.crystal.bots.move_graph import MoveGraph
from textquest.games.crystal.bots.shortest_paths import UNREACHABLE
from textquest.games.crystal.rules.barriers import terrain_with_opened
from textquest.games.crystal.rules.crumbling import slab_at
from textquest.games.crystal.rules.level import HEART, SHARD, SPIKE, Level, Place
from textquest.games.crystal.rules.powers import Power, powers_after

ROWS_SEEN_BELOW = 8  # An 80×24 view shows at least this many rows under the hero.
LANDING_CLEARANCE = 3  # This many columns each side of a landing should be safe.

Fault = tuple[Place, str]


def find_faults(level: Level, on_step: Callable[[], object] = lambda: None) -> list[Fault]:
    graph = MoveGraph(level, powers_after(level.act - 1))
    stages = list(_stages(graph, level.start, on_step=on_step))
    last = stages[-1]
    if not last.wins:
        highest = min(last.places, key=lambda at: (-at.map, at.y))
        return [(highest, "the crystal can't be reached; this is as high as he gets")]
    found = [fault for area in stages for fault in _dead_ends(area)]
    for number, level_map in enumerate(level.maps):
        for (x, y), thing in level_map.things.items():
            if thing in (SHARD, HEART) and not {(number, x, y), (number, x, y + 1)} & graph.visited:
                found.append((Place(number, x, y), f"this {thing} can't be reached"))
        for bit, barrier in enumerate(level_map.barriers):
            if not last.opened[number] >> bit & 1:
                found.append((Place(number, *min(barrier.cells)), "this can't be opened"))
    return [*found, *_blind_drops(last)]


def needs_power(level: Level, number: int, power: Power) -> bool:
    return not can_cross(level, number, powers_after(level.act - 1) - {power})


def can_cross(level: Level, number: int, powers: frozenset[Power]) -> bool:
    """Return whether the hero can get through a map, entering from an earlier one."""
    ways_in = [to for earlier in level.maps[:number] for to in earlier.portals.values()]
    start = next((to for to in ways_in if to.map == number), level.start)
    graph = MoveGraph(level, powers)
    return any(
        area.wins or any(place.map > number for place in area.places)
        for area in _stages(graph, start, one_map=True)
    )


def _stages(
    graph: MoveGraph,
    start: Place,
    one_map: bool = False,
    on_step: Callable[[], object] = lambda: None,
) -> Iterator[ReachableArea]:
    """Yield the reachable area at first, and again after opening every barrier within it."""
    opened = [0] * len(graph.level.maps)
    while True:
        area = ReachableArea(graph, tuple(opened), start, one_map, on_step)
        yield area
        if not area.opening_places:
            return
        for place, bits in area.opening_places.items():
            opened[place.map] |= bits


def _dead_ends(area: ReachableArea) -> Iterator[Fault]:
    graph = area.graph
    onward = area.to_crystal, area.distance_map("openers", area.opening_places)
    for number, level_map in enumerate(graph.level.maps):
        terrain = terrain_with_opened(level_map, area.opened[number])
        stuck = [
            place
            for place in sorted(area.places)
            if place.map == number
            and terrain.supports(place.x, place.y)
            and all(way.at(node) == UNREACHABLE for way in onward for node in graph.nodes_at[place])
        ]
        if stuck:
            yield stuck[0], f"no way on from here ({len(stuck)} cells)"


def _blind_drops(area: ReachableArea) -> Iterator[Fault]:
    """Yield the edges from which the hero would fall onto a danger that is out of view."""
    for number, level_map in enumerate(area.graph.level.maps):
        terrain = terrain_with_opened(level_map, area.opened[number])
        dangers = [(x, y) for _, x, y in level_map.monsters]
        dangers += (cell for cell, thing in level_map.things.items() if thing == SPIKE)
        for place in sorted(area.places):
            if place.map != number or not terrain.has_floor(place.x, place.y):
                continue
            sides = (x for x in (place.x - 1, place.x + 1) if not terrain.is_solid(x, place.y))
            drops = [(x, place.y) for x in sides]
            if slab_at(terrain, place.x, place.y + 1):
                drops.append((place.x, place.y + 1))
            for x, top in drops:
                y = terrain.ground_below(x, top)
                risky = (abs(x - at) <= LANDING_CLEARANCE and y == row for at, row in dangers)
                if y - place.y > ROWS_SEEN_BELOW and any(risky):
                    yield place, "a blind drop"
