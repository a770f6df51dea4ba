"""Everywhere the hero can get to in a level, and how far each place is from a goal.

It is found by trying every move from every pose with the real rules of movement, monsters left out.
A move is held for one beat, which is as long as a tapped key counts as held.
"""

from collections import defaultdict
from collections.abc import Callable, Hashable

from textquest.core.search import UNREACHABLE, distances
from textquest.games.crystal.rules.actions import orders
from textquest.games.crystal.rules.game import portal_at, touches
from textquest.games.crystal.rules.level import SPIKE, Level, Place
from textquest.games.crystal.rules.movement import Body, move
from textquest.games.crystal.rules.powers import Power

BEAT = 4  # Ticks.
BEAT_COST = 10
JUMP_COST = 1  # Extra, so that of two equally quick ways he takes the one on foot.
AIRLESS_COST = 4
SPIKE_COST = 15
STRAY_COST = 25  # Added to the best from a cell, for a pose in it that was never met.
KEPT_FIELDS = 64

Pose = tuple[int, ...]


def moves(powers: frozenset[Power]) -> list[str]:
    return [
        name for name, order in orders(powers).items() if not order.deed and "+down" not in name
    ]


def pose(number: int, body: Body) -> Pose:
    """What matters about a body on a map for where it can go next."""
    dy = body.dy if body.hanging or body.climbing else 0
    return number, body.x, body.y, body.jump, body.fall, body.boost, body.dx, body.stride, dy


class Field:
    """How far each pose is from some goal."""

    def __init__(self, atlas: "Atlas", costs: list[int]) -> None:
        self._atlas = atlas
        self.costs = costs

    def cost(self, number: int, body: Body) -> int:
        node = self._atlas.nodes.get(pose(number, body))
        if node is not None:
            return self.costs[node]
        for dx, dy in ((0, 0), (0, 1), (1, 0), (-1, 0), (0, 2)):
            if nearby := self._atlas.in_cell.get(Place(number, body.x + dx, body.y + dy)):
                costs = sorted(self.costs[node] for node in nearby)
                return costs[len(costs) // 2] + STRAY_COST
        return UNREACHABLE


class Atlas:
    def __init__(self, level: Level, powers: frozenset[Power]) -> None:
        self.level = level
        self.nodes: dict[Pose, int] = {}
        self.places: list[Place] = []  # By node.
        self.in_cell: dict[Place, list[int]] = defaultdict(list)
        self.visited: set[Place] = set()  # Cells passed through in mid-beat too.
        self._sources: list[list[tuple[int, int]]] = []
        self._winning: set[int] = set()
        self._fields: dict[Hashable, Field] = {}
        self._explore(powers)
        self.to_crystal = Field(self, distances(self._sources, self._winning))

    def field(self, name: Hashable, is_goal: Callable[[Place], bool]) -> Field:
        """The way to the cells that `is_goal` picks. It is remembered under `name`."""
        if name not in self._fields:
            if len(self._fields) >= KEPT_FIELDS:
                del self._fields[next(iter(self._fields))]
            goals = [
                node for place, here in self.in_cell.items() if is_goal(place) for node in here
            ]
            self._fields[name] = Field(self, distances(self._sources, goals))
        return self._fields[name]

    def _explore(self, powers: frozenset[Power]) -> None:
        level = self.level
        options = [orders(powers)[name] for name in moves(powers)]
        can_boost = Power.CRYSTAL_JUMP in powers
        bodies: list[Body] = []
        visited = set()
        self._add(level.start.map, Body(level.start.x, level.start.y), bodies)
        for node, start in enumerate(bodies):  # The list grows as we go.
            number = self.places[node].map
            here = level.maps[number]
            in_portal = portal_at(here, start) is not None
            for order in options:
                body, arrival, inside = start.copy(), number, in_portal
                cost = BEAT_COST + JUMP_COST * (order.dy < 0)
                for _ in range(BEAT):
                    move(body, here.terrain, order, False, can_boost)
                    visited.add((number, body.x, body.y))
                    cost += SPIKE_COST * (here.things.get((body.x, body.y)) == SPIKE)
                    if number == level.crystal.map and touches(body, level.crystal):
                        self._winning.add(node)
                    place = portal_at(here, body)
                    if place and not inside:
                        body, arrival = Body(place.x, place.y), place.map
                        break
                    inside = place is not None
                else:
                    cost += AIRLESS_COST * here.terrain.is_airless(body.x, body.y)
                self._sources[self._add(arrival, body, bodies)].append((node, cost))
        self.visited = {Place(*cell) for cell in visited}

    def _add(self, number: int, body: Body, bodies: list[Body]) -> int:
        node = self.nodes.setdefault(pose(number, body), len(bodies))
        if node == len(bodies):
            bodies.append(body)
            self._sources.append([])
            self.places.append(Place(number, body.x, body.y))
            self.in_cell[self.places[-1]].append(node)
        return node


_latest: dict[tuple[str, frozenset[Power]], Atlas] = {}


def atlas_of(level: Level, powers: frozenset[Power]) -> Atlas:
    """An atlas takes seconds to make, so the latest is kept for the next run of its level."""
    key = level.source, powers
    if key not in _latest:
        _latest.clear()
        _latest[key] = Atlas(level, powers)
    return _latest[key]
