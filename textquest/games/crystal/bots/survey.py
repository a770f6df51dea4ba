"""Looking a level over for what would spoil it: dead ends, lost treasure and blind drops."""

from collections.abc import Iterator

from textquest.core.search import UNREACHABLE
from textquest.games.crystal.bots.atlas import atlas_of
from textquest.games.crystal.rules.level import SPIKE, Level, Map, Place
from textquest.games.crystal.rules.powers import powers_after

ROWS_SEEN_BELOW = 8  # The fewest that an 80×24 view shows under the hero.
LANDING_ROOM = 3  # Columns each side of a landing that should be clear.


def faults(level: Level) -> list[tuple[Place, str]]:
    atlas = atlas_of(level, powers_after(level.act - 1))
    costs = atlas.to_crystal.costs
    if costs[0] == UNREACHABLE:
        nearest = min(atlas.visited, key=lambda at: (-at.map, at.y))
        return [(nearest, "the crystal can't be reached; this is as high as he gets")]
    found = []
    for number, drawn in enumerate(level.maps):
        stuck = [
            place
            for place, nodes in atlas.in_cell.items()
            if place.map == number
            and drawn.terrain.supports(place.x, place.y)
            and all(costs[node] == UNREACHABLE for node in nodes)
        ]
        found += [(place, f"no way on from here ({len(stuck)} cells)") for place in stuck[:1]]
        for (x, y), thing in drawn.things.items():
            if (
                thing != SPIKE
                and not {Place(number, x, y), Place(number, x, y + 1)} & atlas.visited
            ):
                found.append((Place(number, x, y), f"this {thing} can't be reached"))
        found += [(place, "a blind drop") for place in _blind_drops(number, drawn, atlas.visited)]
    return found


def _blind_drops(number: int, drawn: Map, visited: set[Place]) -> Iterator[Place]:
    """Edges from which a step falls further than can be seen, onto something that hurts."""
    terrain = drawn.terrain
    dangers = [(x, y) for _, x, y in drawn.monsters]
    dangers += (cell for cell, thing in drawn.things.items() if thing == SPIKE)
    for place in sorted(visited):
        if place.map == number and terrain.has_floor(place.x, place.y):
            for x in (place.x - 1, place.x + 1):
                if not terrain.is_solid(x, place.y):
                    y = terrain.ground_below(x, place.y)
                    risky = any(abs(x - at) <= LANDING_ROOM and y == row for at, row in dangers)
                    if y - place.y > ROWS_SEEN_BELOW and risky:
                        yield place
