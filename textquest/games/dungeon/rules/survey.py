"""Proving that a level can be finished, in whatever order its keys are used."""

from collections import Counter
from collections.abc import Iterator
from itertools import filterfalse
from typing import NamedTuple

from textquest.core.grid import SIDES
from textquest.games.dungeon.rules.level import KEG, KEY, Level, Place
from textquest.games.dungeon.rules.terrain import (
    CRACKED,
    FALSE_WALL,
    GATE,
    SLAB,
    SWITCH,
    TILES,
    TREAD,
)

Gates = frozenset[Place]  # Each by its first tile.


class Reach(NamedTuple):
    """Where the hero can get to with certain gates open."""

    places: set[Place]
    locked: set[Place]  # The gates that he can walk up to.
    keys: int  # How many he can have picked up.


def reach(
    level: Level, opened: Gates, secrets: bool = True, near: bool = False, goal: Place | None = None
) -> Reach:
    """Cracked walls open once he has found where bombs grow: if `near`, in the same cavern.

    Without `secrets`, false and cracked walls stay shut. With a `goal`, he heads for it, and
    looks no further once there.
    """
    needed = Counter(name for cavern in level.caverns for name in cavern.switches.values())
    places, locked, beds = {level.start}, set[Place](), set[int]()
    pressed: set[tuple[str, Place]] = set()
    edge, waiting = [level.start], list[Place]()

    def is_open(place: Place) -> bool:
        cavern, cell = level.caverns[place.cavern], place[1:]
        tile = cavern.terrain.tile(*cell)
        if tile == GATE:
            locked.add(gate := Place(place.cavern, *cavern.lumps[cell][0]))
            return gate in opened
        if tile == SWITCH:
            pressed.add((cavern.switches[cell], place))
        elif tile == SLAB:
            name = cavern.slabs[cavern.lumps[cell][0]]
            return sum(other == name for other, _ in pressed) == needed[name]
        elif tile == CRACKED:
            return secrets and (place.cavern in beds if near else bool(beds))
        elif tile == FALSE_WALL:
            return secrets
        return TILES[tile] & TREAD > 0 and cavern.things.get(cell) != KEG

    while edge and goal not in places:
        while edge and goal not in places:
            number, x, y = edge.pop()
            cavern = level.caverns[number]
            if (x, y) in cavern.beds:
                beds.add(number)
            # Plain tuples, since most of these have been reached already, and a map may be huge.
            beside = [(number, x + dx, y + dy) for dx, dy in SIDES]
            if goal:  # The last is tried first.
                beside.sort(key=lambda to: -abs(to[1] - goal.x) - abs(to[2] - goal.y))
            if door := cavern.doors.get((x, y)):
                beside.append(door.to)
            for place in map(Place._make, filterfalse(places.__contains__, beside)):
                if is_open(place):
                    places.add(place)
                    edge.append(place)
                elif place[1:] in level.caverns[place.cavern].lumps:
                    waiting.append(place)
        edge = [place for place in dict.fromkeys(waiting) if place not in places and is_open(place)]
        places.update(edge)
    keys = sum(place in places for place, thing in things(level) if thing == KEY)
    return Reach(places, locked - opened, keys)


def things(level: Level) -> Iterator[tuple[Place, str]]:
    for number, cavern in enumerate(level.caverns):
        for (x, y), thing in cavern.things.items():
            yield Place(number, x, y), thing


def endings(level: Level, near: bool = False) -> Iterator[tuple[Gates, Reach]]:
    """Every state, under every order of using keys, in which no more gates can be opened."""
    tried, untried = {Gates()}, [Gates()]
    while untried:
        opened = untried.pop()
        found = reach(level, opened, near=near)
        choices = found.locked if found.keys > len(opened) else set()
        if not choices:
            yield opened, found
        for more in (opened | {gate} for gate in sorted(choices)):
            if more not in tried:
                tried.add(more)
                untried.append(more)


def faults(level: Level) -> list[str]:
    """What some order of using keys leaves out of reach. The stairs need bombs to be near."""
    found: dict[str, None] = {}

    def miss(what: str, place: Place) -> None:
        where = f"{level.caverns[place.cavern].name}, column {place.x + 1}, row {place.y + 1}"
        found[f"{what} can be left out of reach ({where})"] = None

    for _, ending in endings(level):
        for place, thing in things(level):
            if thing != KEG and place not in ending.places:
                miss(thing, place)
    for _, ending in endings(level, near=True):
        if level.stairs not in ending.places:
            miss("the staircase, with only the bombs that grow by each wall,", level.stairs)
    return list(found)


def is_hopeless(level: Level) -> bool:
    """Whether the stairs are out of walking reach even for a hero who wastes no key."""
    found = reach(level, Gates(), goal=level.stairs)
    if level.stairs not in found.places and found.locked and found.keys:
        found = reach(level, _gates(level), goal=level.stairs)
    return level.stairs not in found.places


def _gates(level: Level) -> Gates:
    return Gates(
        Place(number, *cavern.lumps[cell][0])
        for number, cavern in enumerate(level.caverns)
        for cell in cavern.terrain.find(GATE)
    )
