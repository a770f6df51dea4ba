"""Every pose that the hero has been found in, and where each move takes him from it.

It comes from the real rules of movement, monsters left out. A move is held for one beat, which is
as long as a tapped key counts as held.
"""

from collections import defaultdict
from typing import NamedTuple

from textquest.games.crystal.rules.actions import orders
from textquest.games.crystal.rules.barriers import terrain_of
from textquest.games.crystal.rules.game import portal_at, touches
from textquest.games.crystal.rules.level import SPIKE, Level, Place
from textquest.games.crystal.rules.movement import Body, move
from textquest.games.crystal.rules.powers import Power

BEAT = 4  # Ticks.
BEAT_COST = 10
JUMP_COST = 1  # Extra, so that of two equally quick ways he takes the one on foot.
AIRLESS_COST = 4
SPIKE_COST = 15

Pose = tuple[int, ...]


class Ways(NamedTuple):
    """What can come of one pose."""

    edges: tuple[tuple[int, int], ...]  # The node reached, and the cost.
    wins: bool


def moves(powers: frozenset[Power]) -> list[str]:
    return [
        name for name, order in orders(powers).items() if not order.deed and "+down" not in name
    ]


def pose(number: int, body: Body) -> Pose:
    """What matters about a body on a map for where it can go next."""
    dy = body.dy if body.hanging or body.climbing else 0
    return number, body.x, body.y, body.jump, body.fall, body.boost, body.dx, body.stride, dy


class Chart:
    def __init__(self, level: Level, powers: frozenset[Power]) -> None:
        self.level = level
        self.powers = powers
        self.nodes: dict[Pose, int] = {}
        self.places: list[Place] = []  # By node.
        self.in_cell: dict[Place, list[int]] = defaultdict(list)
        self.visited: set[tuple[int, int, int]] = set()  # Places passed in mid-beat too.
        self._bodies: list[Body] = []
        self._ways: dict[tuple[int, int], Ways] = {}
        self._orders = [orders(powers)[name] for name in moves(powers)]

    def node(self, number: int, body: Body) -> int:
        node = self.nodes.setdefault(pose(number, body), len(self._bodies))
        if node == len(self._bodies):
            self._bodies.append(body)
            self.places.append(Place(number, body.x, body.y))
            self.in_cell[self.places[-1]].append(node)
        return node

    def ways(self, node: int, opened: int) -> Ways:
        """The ways on from a node, when these of its map's barriers are gone."""
        if (node, opened) not in self._ways:
            self._ways[node, opened] = self._try_every_move(node, opened)
        return self._ways[node, opened]

    def _try_every_move(self, node: int, opened: int) -> Ways:
        number, start, crystal = self.places[node].map, self._bodies[node], self.level.crystal
        here = self.level.maps[number]
        terrain = terrain_of(here, opened)
        can_boost = Power.CRYSTAL_JUMP in self.powers
        in_portal = portal_at(here, start) is not None
        edges, wins = [], False
        for order in self._orders:
            body, arrival, inside = start.copy(), number, in_portal
            cost = BEAT_COST + JUMP_COST * (order.dy < 0)
            for _ in range(BEAT):
                x, y = body.x, body.y
                move(body, terrain, order, False, can_boost)
                if body.x == x and body.y == y:
                    continue
                self.visited.add((number, body.x, body.y))
                cost += SPIKE_COST * (here.things.get((body.x, body.y)) == SPIKE)
                wins |= number == crystal.map and touches(body, crystal)
                place = portal_at(here, body)
                if place and not inside:
                    body, arrival = Body(place.x, place.y), place.map
                    break
                inside = place is not None
            else:
                cost += AIRLESS_COST * terrain.is_airless(body.x, body.y)
            edges.append((self.node(arrival, body), cost))
        return Ways(tuple(edges), wins)
