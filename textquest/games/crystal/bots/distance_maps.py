"""The places that the hero can reach, and how far each is from a goal."""

from collections.abc import Callable, Hashable, Iterable, Iterator
from functools import cached_property, lru_cache
from operator import attrgetter

from attrs import field, frozen

from textquest.games.crystal.bots.move_graph import MoveGraph, pose
from textquest.games.crystal.bots.shortest_paths import UNREACHABLE, distances
from textquest.games.crystal.rules import sword
from textquest.games.crystal.rules.barriers import terrain_with_opened
from textquest.games.crystal.rules.bombs import BURST_SIDE, next_cell, rubble_hit
from textquest.games.crystal.rules.hero_movement import Body
from textquest.games.crystal.rules.level import Barrier, Level, Place
from textquest.games.crystal.rules.powers import Power
from textquest.games.crystal.rules.terrain import BARS, GATE, SOLID, Terrain
from textquest.games.crystal.rules.world import World

UNKNOWN_POSE_COST = 25  # A pose outside the graph costs this much more than is usual for its cell.
MAX_CACHED_DISTANCE_MAPS = 48
MAX_BOMB_DROP_ROWS = 12  # From higher, a player couldn't see the target.

OpenedBarriers = tuple[int, ...]  # Each map has a number, with a bit for each barrier.


@frozen
class GraphKey:
    """All that a move graph depends on. The first body to reach a pose stands for that pose."""

    level: Level = field(eq=attrgetter("source"))
    powers: frozenset[Power]
    opened: OpenedBarriers
    start: Place

    @classmethod
    def of(cls, world: World) -> "GraphKey":
        opened = tuple(map_state.opened for map_state in world.all_map_states())
        start = Place(world.map_number, world.hero.body.x, world.hero.body.y)
        return cls(world.level, world.powers, opened, start)


class DistanceMap:
    """The cost of reaching a goal from each pose in a move graph."""

    def __init__(self, graph: MoveGraph, opened: OpenedBarriers, costs: list[int]) -> None:
        self._graph = graph
        self._opened = opened
        self._costs = costs

    def at(self, node: int) -> int:
        return self._costs[node] if node < len(self._costs) else UNREACHABLE

    def cost(self, number: int, body: Body) -> int:
        seats = self._graph.seats_in_reach(number, body, self._opened[number])
        if not seats:
            return self._cost_on_foot(number, body)
        aboard = min(self.at(node) + flight for node, flight in seats)
        if aboard < UNREACHABLE and not body.airborne:
            return aboard
        return min(aboard, self._cost_on_foot(number, body))

    def _cost_on_foot(self, number: int, body: Body) -> int:
        node = self._graph.nodes.get(pose(number, body))
        if node is not None and self.at(node) < UNREACHABLE:
            return self.at(node)
        for dx, dy in ((0, 0), (0, 1), (1, 0), (-1, 0), (0, 2)):
            nearby = self._graph.nodes_at.get(Place(number, body.x + dx, body.y + dy), ())
            on_foot = (node for node in nearby if node not in self._graph.riding)
            if costs := sorted(cost for cost in map(self.at, on_foot) if cost < UNREACHABLE):
                return costs[len(costs) // 2] + UNKNOWN_POSE_COST
        return UNREACHABLE


class ReachableArea:
    """The poses that the hero can reach from a start while some barriers are open."""

    def __init__(
        self,
        graph: MoveGraph,
        opened: OpenedBarriers,
        start: Place,
        one_map: bool = False,
        on_step: Callable[[], object] = lambda: None,
    ) -> None:
        """Explore from `start`. With `one_map`, stop at the portals out of its map."""
        self.graph = graph
        self.opened = opened
        self.reached = [graph.node(start.map, Body(start.x, start.y))]
        self._winning = []
        self._distance_maps: dict[Hashable, DistanceMap] = {}
        seen, edges = set(self.reached), []
        for node in self.reached:  # The list grows during the loop.
            on_step()
            number = graph.places[node].map
            if one_map and number != start.map:
                continue
            exits = graph.exits(node, opened[number])
            if exits.wins:
                self._winning.append(node)
            edges.append((node, exits.edges))
            for target, _ in exits.edges:
                if target not in seen:
                    seen.add(target)
                    self.reached.append(target)
        self.wins = bool(self._winning)
        self.places = {graph.places[node] for node in self.reached}
        self._sources: list[list[tuple[int, int]]] = [[] for _ in graph.places]
        for node, onward in edges:
            for target, cost in onward:
                self._sources[target].append((node, cost))

    @cached_property
    def to_crystal(self) -> DistanceMap:
        return DistanceMap(self.graph, self.opened, distances(self._sources, self._winning))

    @cached_property
    def opening_places(self) -> dict[Place, int]:
        """The places from which the hero can open barriers, each with those barriers' bits."""
        found: dict[Place, int] = {}
        for number, level_map in enumerate(self.graph.level.maps):
            terrain = terrain_with_opened(level_map, self.opened[number])
            for bit, barrier in enumerate(level_map.barriers):
                if not self.opened[number] >> bit & 1:
                    for x, y in _opening_spots(terrain, barrier, self.graph.powers):
                        if (place := Place(number, x, y)) in self.places:
                            found[place] = found.get(place, 0) | 1 << bit
        return found

    def distance_map(self, name: Hashable, goals: Iterable[Place]) -> DistanceMap:
        """Return the distances to the nearest of `goals`, which are cached under `name`."""
        if name not in self._distance_maps:
            if len(self._distance_maps) >= MAX_CACHED_DISTANCE_MAPS:
                del self._distance_maps[next(iter(self._distance_maps))]
            nodes = [node for place in goals for node in self.graph.nodes_at.get(place, ())]
            known = [node for node in nodes if node < len(self._sources)]
            costs = distances(self._sources, known)
            self._distance_maps[name] = DistanceMap(self.graph, self.opened, costs)
        return self._distance_maps[name]


def _opening_spots(
    terrain: Terrain, barrier: Barrier, powers: frozenset[Power]
) -> Iterator[tuple[int, int]]:
    for x, y in barrier.switches:
        for side in (-1, 1):
            columns = sword.blade_columns(terrain, x, y, side, sword.reach(powers))
            yield from ((column, y) for column in columns)
    if Power.BOMB not in powers:
        return
    targets = barrier.switches if barrier.tile == GATE else sorted(barrier.cells)
    spread = range(-BURST_SIDE, BURST_SIDE + 1)
    for x, y in {(x + dx, y + dy) for x, y in targets for dx in spread for dy in (-1, 0, 1)}:
        if not terrain.contains(x, y) or terrain.is_solid(x, y) or not terrain.is_solid(x, y + 1):
            continue
        if next_cell(terrain, x, y):
            continue  # A belt carries the bomb on.
        if barrier.tile == GATE:
            hits = any(abs(x - at) <= BURST_SIDE and 0 <= y - row <= 1 for at, row in targets)
        else:
            hits = not barrier.cells.isdisjoint(rubble_hit(terrain, x, y))
        for column, top in _bomb_sources(terrain, x, y) if hits else ():
            beside = (column - 1, column + 1)
            yield from ((side, top) for side in beside if terrain.supports(side, top))


def _bomb_sources(terrain: Terrain, x: int, y: int) -> Iterator[tuple[int, int]]:
    """Yield the cells from which a bomb falls, or rolls along belts, to this one."""
    trail = [(x, y, 1)]
    for column, row, fallen in trail:  # The list grows during the loop.
        if not terrain.is_solid(column, row):
            yield column, row
        if fallen < MAX_BOMB_DROP_ROWS and not terrain.is_solid(column, row - 1):
            trail.append((column, row - 1, fallen + 1))
        for side in (column - 1, column + 1):
            is_open = terrain.flags[row][side] & (SOLID | BARS) != SOLID
            if is_open and next_cell(terrain, side, row) == (column, row):
                trail.append((side, row, 1))


@lru_cache(maxsize=1)
def cached_move_graph(key: GraphKey) -> MoveGraph:
    """Return the graph that is explored from a start. That takes seconds, so the latest is kept."""
    return MoveGraph(key.level, key.powers)


@lru_cache(maxsize=1)
def cached_area(key: GraphKey) -> ReachableArea:
    """Return a bot's first area. Explore on only in a copy of its graph, as other runs share it."""
    return ReachableArea(cached_move_graph(key), key.opened, key.start)
