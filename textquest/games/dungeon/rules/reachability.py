"""Checks that a level can be finished, in whatever order its keys are used."""

import re
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from textquest.games.dungeon.rules import terrain as tiles
from textquest.games.dungeon.rules.level import KEG, KEY, Cavern, Level, Place
from textquest.games.dungeon.rules.terrain import DOOR, FALSE_WALL, GATE, HERO_WALK, TILES

Gates = frozenset[Place]  # A gate is identified by its first tile.

BED = "*"
PLAIN = "".join(
    t for t, flags in TILES.items() if flags & HERO_WALK and t not in (FALSE_WALL, DOOR)
)
SPECIAL = BED + tiles.CRACKED + DOOR + FALSE_WALL + GATE + tiles.SLAB + tiles.SWITCH
# Plain floor is searched a whole run at a time, since a map may have a million tiles.
FLOOR_RUN = re.compile(f"[{re.escape(PLAIN)}]+|[{re.escape(SPECIAL)}]")


class PlaceSet:
    """A set of places in a level, which grows by whole runs of plain floor along a row."""

    def __init__(self, level: Level) -> None:
        self._rows = [_search_rows(cavern) for cavern in level.caverns]
        self._reached = [[bytearray(len(row)) for row in rows] for rows in self._rows]

    def __contains__(self, place: Place) -> bool:
        return bool(self._reached[place.cavern][place.y][place.x])

    def __len__(self) -> int:
        return sum(row.count(1) for rows in self._reached for row in rows)

    def __iter__(self) -> Iterator[Place]:
        for number, rows in enumerate(self._reached):
            for y, row in enumerate(rows):
                yield from (Place(number, x, y) for x, reached in enumerate(row) if reached)

    def add_run(self, place: Place) -> list[Place]:
        """Add the run of floor that has `place`, and return a place in each new run beside it."""
        number, x, y = place
        rows, reached = self._rows[number], self._reached[number]
        left, right = x, x + 1
        if rows[y][x] in PLAIN:
            left = len(rows[y][:x].rstrip(PLAIN))
            right = len(rows[y]) - len(rows[y][x:].lstrip(PLAIN))
        reached[y][left:right] = b"\1" * (right - left)
        spans = [(y - 1, left, right), (y + 1, left, right)]
        spans += [(y, left - 1, left), (y, right, right + 1)]
        return [
            Place(number, found.start(), row)
            for row, start, end in spans
            if 0 <= row < len(rows)
            for found in FLOOR_RUN.finditer(rows[row], start, end)
            if not reached[row][found.start()]
        ]


def _search_rows(cavern: Cavern) -> list[str]:
    """Return the terrain with its kegs as rock, and its beds of bombs marked."""
    rows = list(cavern.terrain.rows)
    kegs = {cell: tiles.ROCK for cell, thing in cavern.things.items() if thing == KEG}
    for (x, y), tile in (kegs | dict.fromkeys(cavern.bomb_beds, BED)).items():
        rows[y] = rows[y][:x] + tile + rows[y][x + 1 :]
    return rows


class Reach(NamedTuple):
    """The places that the hero can reach when certain gates are open."""

    places: PlaceSet
    locked: set[Place]  # These are the shut gates that he can walk up to.
    keys: int  # He can have picked up this many keys.


def reach(level: Level, opened: Gates, secrets: bool = True, near: bool = False) -> Reach:
    """Return what the hero can reach when the `opened` gates are open.

    Cracked walls open once he reaches a bomb bed, which must be in their cavern if `near` is set.
    Without `secrets`, false and cracked walls stay shut.
    """
    needed = Counter(name for cavern in level.caverns for name in cavern.switches.values())
    places, locked, beds = PlaceSet(level), set[Place](), set[int]()
    pressed: set[tuple[str, Place]] = set()
    edge, waiting = [level.start], list[Place]()

    def is_open(place: Place) -> bool:
        cavern, cell = level.caverns[place.cavern], place[1:]
        tile = cavern.terrain.tile(*cell)
        if tile == GATE:
            locked.add(gate := Place(place.cavern, *cavern.tile_groups[cell][0]))
            return gate in opened
        if tile == tiles.SWITCH:
            pressed.add((cavern.switches[cell], place))
        elif tile == tiles.SLAB:
            name = cavern.slabs[cavern.tile_groups[cell][0]]
            return sum(other == name for other, _ in pressed) == needed[name]
        elif tile == tiles.CRACKED:
            return secrets and (place.cavern in beds if near else bool(beds))
        elif tile == FALSE_WALL:
            return secrets
        return TILES[tile] & HERO_WALK > 0

    while edge:
        while edge:
            if (place := edge.pop()) in places:
                continue
            if not is_open(place):
                waiting.append(place)
                continue
            edge += places.add_run(place)
            cavern = level.caverns[place.cavern]
            if place[1:] in cavern.bomb_beds:
                beds.add(place.cavern)
            if door := cavern.doors.get(place[1:]):
                edge.append(door.to)
        edge = [place for place in dict.fromkeys(waiting) if place not in places and is_open(place)]
    keys = sum(place in places for place, thing in things(level) if thing == KEY)
    return Reach(places, locked - opened, keys)


def things(level: Level) -> Iterator[tuple[Place, str]]:
    for number, cavern in enumerate(level.caverns):
        for (x, y), thing in cavern.things.items():
            yield Place(number, x, y), thing


def final_states(level: Level, near: bool = False) -> Iterator[tuple[Gates, Reach]]:
    """Yield each state, under every order of using keys, in which no more gates can be opened."""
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


def find_unreachable(level: Level) -> list[str]:
    """Describe each thing that some order of using keys leaves out of reach.

    For the staircase, each cracked wall on the way must have a bomb bed in its own cavern.
    """
    found: dict[str, None] = {}

    def miss(what: str, place: Place) -> None:
        where = f"{level.caverns[place.cavern].name}, column {place.x + 1}, row {place.y + 1}"
        found[f"{what} can be left out of reach ({where})"] = None

    for _, ending in final_states(level):
        for place, thing in things(level):
            if thing != KEG and place not in ending.places:
                miss(thing, place)
    for _, ending in final_states(level, near=True):
        if level.stairs not in ending.places:
            miss("the staircase, with only the bombs that grow by each wall,", level.stairs)
    return list(found)


def is_unwinnable(level: Level) -> bool:
    """Return whether the staircase is out of reach even for a hero who wastes no key."""
    found = reach(level, Gates())
    if level.stairs not in found.places and found.locked and found.keys:
        found = reach(level, _gates(level))
    return level.stairs not in found.places


def _gates(level: Level) -> Gates:
    return Gates(
        Place(number, *cavern.tile_groups[cell][0])
        for number, cavern in enumerate(level.caverns)
        for cell in cavern.terrain.find(GATE)
    )
