"""A graph whose nodes are the hero's poses and whose edges are his moves.

The graph is built by running the real rules of movement, without monsters. Each move is held for
one beat, which is as long as a tapped key counts as held.
"""

from collections import defaultdict
from collections.abc import Iterator
from copy import copy
from typing import NamedTuple

from attrs import evolve

from textquest.games.crystal.bots.platform_rides import PlatformRides, Seat
from textquest.games.crystal.rules.actions import actions_by_name
from textquest.games.crystal.rules.barriers import terrain_with_opened
from textquest.games.crystal.rules.game import portal_at, touches_crystal
from textquest.games.crystal.rules.hero_movement import (
    BOOST_READY,
    FALL_AT,
    JUMP_TICKS,
    NOT_JUMPING,
    RISE_AT,
    Body,
    move,
)
from textquest.games.crystal.rules.level import SPIKE, Level, Place
from textquest.games.crystal.rules.powers import Power
from textquest.games.crystal.rules.terrain import Terrain

BEAT_TICKS = 4
BEAT_COST = 10
JUMP_COST = 1  # Jumps cost extra, so that the bot walks when walking is as quick.
AIRLESS_COST = 4
SPIKE_COST = 15

ROWS_LEFT_TO_RISE = [sum(at >= tick for at in RISE_AT) for tick in range(JUMP_TICKS)]

Pose = tuple[int, ...]


class NodeExits(NamedTuple):
    """The edges out of a node, and whether any of those moves touches the crystal."""

    edges: tuple[tuple[int, int], ...]  # Each edge is a target node and a cost.
    wins: bool


def moves(powers: frozenset[Power], body: Body, terrain: Terrain) -> list[str]:
    """Return left, right and wait, and each other move that could end differently from those."""
    found = ["wait", "right", "left"]
    if not body.airborne or body.coyote:
        found += ("jump", "right+jump", "left+jump")
        if not terrain.is_solid(body.x, body.y + 1):
            found.append("down")
    elif body.jump >= JUMP_TICKS - BEAT_TICKS and body.boost == BOOST_READY:
        # The boost is asked for as late as possible, so that both jumps share poses until then.
        boosts = ("crystal_jump", "right+crystal_jump", "left+crystal_jump")
        found += boosts if Power.CRYSTAL_JUMP in powers else ()
    return found


def pose(number: int, body: Body) -> Pose:
    """Return the parts of a body's state that most affect where it can go next.

    More detail would multiply the graph's nodes.
    """
    if body.jump != NOT_JUMPING:
        return (
            number,
            body.x,
            body.y,
            body.dx,
            ROWS_LEFT_TO_RISE[body.jump] + body.launch,
            body.boost,
        )
    if body.fall:
        return number, body.x, body.y, body.dx, body.fall < FALL_AT[0], body.coyote > 0, 0
    return number, body.x, body.y, body.dx, body.dy if body.hanging or body.climbing else 0


class MoveGraph:
    def __init__(self, level: Level, powers: frozenset[Power]) -> None:
        self.level = level
        self.powers = powers
        self.nodes: dict[Pose, int] = {}
        self.places: list[Place] = []  # The index is the node.
        self.nodes_at: dict[Place, list[int]] = defaultdict(list)
        self.visited: set[tuple[int, int, int]] = set()  # This includes places passed mid-beat.
        self.riding: set[int] = set()  # At these nodes the hero stands on a moving platform.
        self._rides = {
            number: PlatformRides(level_map.terrain, BEAT_TICKS)
            for number, level_map in enumerate(level.maps)
            if level_map.terrain.platforms
        }
        self._seats: dict[tuple[int, Seat], int] = {}
        self._bodies: list[Body] = []
        self._exits: dict[tuple[int, int], NodeExits] = {}

    def copy(self) -> "MoveGraph":
        """Return a graph that can be explored further without changing this one."""
        graph = copy(self)
        graph.nodes, graph.places, graph.riding = {**self.nodes}, [*self.places], {*self.riding}
        graph.nodes_at = defaultdict(list, {at: [*nodes] for at, nodes in self.nodes_at.items()})
        graph._seats, graph._bodies = {**self._seats}, [*self._bodies]
        graph._exits, graph.visited = {**self._exits}, {*self.visited}
        return graph

    def node(self, number: int, body: Body) -> int:
        if (node := self.nodes.get(key := pose(number, body))) is None:
            node = self.nodes[key] = self._add(number, body)
        return node

    def seats_in_reach(self, number: int, body: Body, opened: int) -> list[tuple[int, int]]:
        """Return the node and cost of the seat that the hero is on, or of those he flies to."""
        if not (rides := self._rides.get(number)):
            return []
        if body.airborne:
            terrain = terrain_with_opened(self.level.maps[number], opened)
            seats = rides.landings(body, terrain, Power.CRYSTAL_JUMP in self.powers)
        else:
            seats = {seat: 0} if (seat := rides.seat_of(body)) else {}
        known = (seat for seat in seats if (number, seat) in self._seats)
        return [(self._seats[number, seat], _flight_cost(seats[seat])) for seat in known]

    def exits(self, node: int, opened: int) -> NodeExits:
        """Return a node's exits when the barriers whose bits are set in `opened` are gone."""
        if (node, opened) not in self._exits:
            self._exits[node, opened] = self._try_every_move(node, opened)
        return self._exits[node, opened]

    def _add(self, number: int, body: Body) -> int:
        # The editor may cancel a bot at any call, so the place is made before anything changes.
        place, node = Place(number, body.x, body.y), len(self._bodies)
        self._bodies.append(body)
        self.places.append(place)
        self.nodes_at[place].append(node)
        return node

    def _seat_node(self, number: int, seat: Seat) -> int:
        if (number, seat) not in self._seats:
            node = self._add(number, self._rides[number].body_on(seat))
            self.riding.add(node)
            self._seats[number, seat] = node
        return self._seats[number, seat]

    def _flights_to_platforms(self, node: int, terrain: Terrain) -> Iterator[tuple[int, int]]:
        number, start = self.places[node].map, self._bodies[node]
        rides, can_boost = self._rides[number], Power.CRYSTAL_JUMP in self.powers
        if node in self.riding:
            seats = rides.landings(start, terrain, can_boost)
        elif start.dx or start.dy or (start.airborne and not start.launch):
            seats = {}
        else:
            # Boarding costs a whole period, so that any seat is better than waiting for another.
            found = rides.boardings(start, terrain, can_boost)
            seats = {seat: ticks + rides.period(seat) for seat, ticks in found.items()}
        for seat, ticks in seats.items():
            if not terrain.is_solid(*self.places[target := self._seat_node(number, seat)][1:]):
                yield target, _flight_cost(ticks)

    def _try_every_move(self, node: int, opened: int) -> NodeExits:
        number, start, crystal = self.places[node].map, self._bodies[node], self.level.crystal
        here = self.level.maps[number]
        terrain = terrain_with_opened(here, opened)
        can_boost = Power.CRYSTAL_JUMP in self.powers
        in_portal = portal_at(here, start) is not None
        rides, riding = self._rides.get(number), node in self.riding
        edges = list(self._flights_to_platforms(node, terrain)) if rides else []
        if rides and not riding:
            terrain = evolve(terrain, platforms=())
        wins = False
        actions = actions_by_name(self.powers)
        for parsed in map(actions.__getitem__, moves(self.powers, start, terrain)):
            body, arrival, inside = start.copy(), number, in_portal
            cost = BEAT_COST + JUMP_COST * (parsed.dy < 0)
            for _ in range(BEAT_TICKS):
                x, y = body.x, body.y
                move(body, terrain, parsed, False, can_boost)
                if body.x == x and body.y == y:
                    continue
                self.visited.add((number, body.x, body.y))
                cost += SPIKE_COST * (here.things.get((body.x, body.y)) == SPIKE)
                wins |= number == crystal.map and touches_crystal(body, crystal)
                place = portal_at(here, body)
                if place and not inside:
                    body, arrival = Body(place.x, place.y), place.map
                    break
                inside = place is not None
            else:
                cost += AIRLESS_COST * terrain.is_airless(body.x, body.y)
            seat = rides.seat_of(body) if rides and riding else None
            target = self._seat_node(number, seat) if seat else self.node(arrival, body)
            edges.append((target, cost))
        return NodeExits(tuple(edges), wins)


def _flight_cost(ticks: int) -> int:
    return ticks * BEAT_COST // BEAT_TICKS
