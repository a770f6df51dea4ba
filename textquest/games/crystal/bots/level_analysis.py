"""Looking a level over: its dead ends, lost treasure and blind drops, and the powers it needs."""

from collections.abc import Iterator

from textquest.games.crystal.bots.distance_maps import Atlas
from textquest.games.crystal.bots.move_graph import Chart
from textquest.games.crystal.bots.shortest_paths import UNREACHABLE
from textquest.games.crystal.rules.barriers import terrain_of
from textquest.games.crystal.rules.level import HEART, SHARD, SPIKE, Level, Place
from textquest.games.crystal.rules.powers import Power, powers_after

ROWS_SEEN_BELOW = 8  # The fewest that an 80×24 view shows under the hero.
LANDING_ROOM = 3  # Columns each side of a landing that should be clear.

Fault = tuple[Place, str]


def faults(level: Level) -> list[Fault]:
    chart = Chart(level, powers_after(level.act - 1))
    stages = list(_stages(chart, level.start))
    last = stages[-1]
    if not last.wins:
        highest = min(last.places, key=lambda at: (-at.map, at.y))
        return [(highest, "the crystal can't be reached; this is as high as he gets")]
    found = [fault for atlas in stages for fault in _dead_ends(atlas)]
    for number, drawn in enumerate(level.maps):
        for (x, y), thing in drawn.things.items():
            if thing in (SHARD, HEART) and not {(number, x, y), (number, x, y + 1)} & chart.visited:
                found.append((Place(number, x, y), f"this {thing} can't be reached"))
        for bit, barrier in enumerate(drawn.barriers):
            if not last.opened[number] >> bit & 1:
                found.append((Place(number, *min(barrier.cells)), "this can't be opened"))
    return [*found, *_blind_drops(last)]


def needs(level: Level, number: int, power: Power) -> bool:
    """Whether the hero, coming into a map from the one before, can't get on without a power."""
    ways_in = [to for earlier in level.maps[:number] for to in earlier.portals.values()]
    start = next((to for to in ways_in if to.map == number), level.start)
    chart = Chart(level, powers_after(level.act - 1) - {power})
    return not any(
        atlas.wins or any(place.map > number for place in atlas.places)
        for atlas in _stages(chart, start, one_map=True)
    )


def _stages(chart: Chart, start: Place, one_map: bool = False) -> Iterator[Atlas]:
    """The level as he finds it, then again each time he has opened all that he can."""
    opened = [0] * len(chart.level.maps)
    while True:
        atlas = Atlas(chart, tuple(opened), start, one_map)
        yield atlas
        if not atlas.openers:
            return
        for place, bits in atlas.openers.items():
            opened[place.map] |= bits


def _dead_ends(atlas: Atlas) -> Iterator[Fault]:
    chart = atlas.chart
    onward = atlas.to_crystal, atlas.field("openers", atlas.openers)
    for number, drawn in enumerate(chart.level.maps):
        terrain = terrain_of(drawn, atlas.opened[number])
        stuck = [
            place
            for place in sorted(atlas.places)
            if place.map == number
            and terrain.supports(place.x, place.y)
            and all(way.at(node) == UNREACHABLE for way in onward for node in chart.in_cell[place])
        ]
        if stuck:
            yield stuck[0], f"no way on from here ({len(stuck)} cells)"


def _blind_drops(atlas: Atlas) -> Iterator[Fault]:
    """Edges from which a step falls further than can be seen, onto something that hurts."""
    for number, drawn in enumerate(atlas.chart.level.maps):
        terrain = terrain_of(drawn, atlas.opened[number])
        dangers = [(x, y) for _, x, y in drawn.monsters]
        dangers += (cell for cell, thing in drawn.things.items() if thing == SPIKE)
        for place in sorted(atlas.places):
            if place.map != number or not terrain.has_floor(place.x, place.y):
                continue
            for x in (place.x - 1, place.x + 1):
                y = place.y if terrain.is_solid(x, place.y) else terrain.ground_below(x, place.y)
                risky = (abs(x - at) <= LANDING_ROOM and y == row for at, row in dangers)
                if y - place.y > ROWS_SEEN_BELOW and any(risky):
                    yield place, "a blind drop"
