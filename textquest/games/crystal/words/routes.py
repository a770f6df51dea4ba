"""Distances over the ground that the hero has seen, by the bots' graph of his real moves."""

from collections.abc import Hashable, Iterable

from textquest.games.crystal.bots.distance_maps import DistanceMap, ReachableArea
from textquest.games.crystal.bots.move_graph import MoveGraph, NodeExits
from textquest.games.crystal.bots.shortest_paths import UNREACHABLE
from textquest.games.crystal.rules.level import Place
from textquest.games.crystal.rules.world import World
from textquest.games.crystal.words.memory import Memory, hero_cell

LOOKOUT = ((-16, 0), (16, 0), (0, -5), (0, 5))  # A lookout has unseen ground at such an offset.


class SeenGraph(MoveGraph):
    """One map's moves, without those that end on ground which the hero hasn't seen.

    Each portal leads to its own cell in an extra map, so that no route knows where it comes out.
    """

    def __init__(self, world: World, memory: Memory) -> None:
        level, self._number, self._memory = world.level, world.map_number, memory
        self.beyond = len(level.maps)
        portals = {cell: Place(self.beyond, *cell) for cell in world.map.portals}
        maps = [*level.maps, world.map]
        maps[self._number] = world.map._replace(portals=portals)
        super().__init__(level._replace(maps=tuple(maps)), world.powers)
        self.frontier: set[Place] = set()  # From each of these, a move leads out of sight.
        self._all_seen: set[tuple[int, int]] = set()

    def exits(self, node: int, opened: int) -> NodeExits:
        exits = super().exits(node, opened)
        if (node, opened) in self._all_seen:
            return exits
        has_seen, places = self._memory.has_seen, self.places
        edges = tuple(edge for edge in exits.edges if has_seen(self._number, places[edge[0]][1:]))
        if len(edges) == len(exits.edges):
            self._all_seen.add((node, opened))
        else:
            self.frontier.add(places[node])
        return exits._replace(edges=edges)


class Routes:
    """The routes on one map."""

    def __init__(self, world: World, memory: Memory) -> None:
        self._memory = memory
        self.graph = SeenGraph(world, memory)
        self._start = self._place(world)
        self._area: tuple[Hashable, ReachableArea] | None = None

    def area(self, world: World) -> ReachableArea:
        """Return the seen places that can be reached, from a start that leads to the hero."""
        area = self._area_from_start(world)
        if self._place(world) not in area.places and not self._is_near(area, world):
            self._start = self._place(world)
            area = self._area_from_start(world)
        return area

    def to(self, world: World, name: Hashable, goals: Iterable[Place]) -> DistanceMap | None:
        """Return the distances to the nearest of `goals`, or None if the hero knows no way."""
        area = self.area(world)
        distances = area.distance_map(name, area.places.intersection(goals))
        return distances if can_follow(distances, world) else None

    def frontier(self, world: World) -> set[Place]:
        """Return the places from which a move leads out of sight."""
        self.area(world)
        return self.graph.frontier

    def lookouts(self, world: World) -> set[Place]:
        """Return the places near ground that hasn't been seen, which may be beyond a wall."""
        number, ground = world.map_number, world.terrain

        def is_unseen(x: int, y: int) -> bool:
            return ground.contains(x, y) and not self._memory.has_seen(number, (x, y))

        places = (at for at in self.area(world).places if at.map == number)
        return {at for at in places if any(is_unseen(at.x + dx, at.y + dy) for dx, dy in LOOKOUT)}

    def _area_from_start(self, world: World) -> ReachableArea:
        key = self._memory.version, world.opened, self._start
        if not self._area or self._area[0] != key:
            self.graph.frontier = set()
            opened = [0] * (self.graph.beyond + 1)
            opened[world.map_number] = world.opened
            self._area = key, ReachableArea(self.graph, tuple(opened), self._start, one_map=True)
        return self._area[1]

    def _is_near(self, area: ReachableArea, world: World) -> bool:
        number, x, y = self._place(world)
        body = world.hero.body
        is_carried = body.airborne or world.terrain.is_on_platform(x, y, body.clock)
        return is_carried or any(Place(number, x + dx, y) in area.places for dx in (-1, 1))

    def _place(self, world: World) -> Place:
        return Place(world.map_number, *hero_cell(world))


def can_follow(distances: DistanceMap, world: World) -> bool:
    return distances.cost(world.map_number, world.hero.body) < UNREACHABLE
