"""Which way the crystal lies, by straight lines through portals. Walls are not considered."""

from textquest.games.crystal.rules.level import Level, Place
from textquest.games.crystal.rules.world import World

CACHED_LEVELS = 32

# These are the cell of the crystal or of a portal on the way, and the crystal's distance.
Waypoint = tuple[int, int, int]

_waypoints_by_source: dict[str, list[list[Waypoint]]] = {}


def goal(world: World) -> Waypoint:
    """Return the next cell to head for, and how many columns and rows the hero has yet to go.

    On a map with no way to the crystal, the goal is the hero's cell.
    """
    level, body = world.level, world.hero.body
    if level.source not in _waypoints_by_source:
        if len(_waypoints_by_source) >= CACHED_LEVELS:
            _waypoints_by_source.clear()
        _waypoints_by_source[level.source] = _waypoints(level)
    waypoints = _waypoints_by_source[level.source][world.map_number]
    return _best_way(body.x, body.y, waypoints) or (body.x, body.y, 0)


def _best_way(from_x: int, from_y: int, waypoints: list[Waypoint]) -> Waypoint | None:
    """Return the first waypoint with the shortest way from a cell, and that way's length."""
    best = None
    for x, y, onward in waypoints:
        distance = abs(x - from_x) + abs(y - from_y) + onward
        if best is None or distance < best[2]:
            best = x, y, distance
    return best


def _waypoints(level: Level) -> list[list[Waypoint]]:
    """Return each map's waypoints, in order. A portal's distance is for going through it."""
    portals = {
        Place(number, *cell): far_end
        for number, level_map in enumerate(level.maps)
        for cell, far_end in level_map.portals.items()
    }
    distances = {level.crystal: 0}

    def on_map(number: int) -> list[Waypoint]:
        return sorted((x, y, far) for (there, x, y), far in distances.items() if there == number)

    for _ in portals:  # No shortest way uses a portal twice.
        for portal, far_end in portals.items():
            if way := _best_way(far_end.x, far_end.y, on_map(far_end.map)):
                distances[portal] = way[2] + 1
    return [on_map(number) for number in range(len(level.maps))]
