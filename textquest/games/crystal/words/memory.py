"""What the hero has seen of a level: whatever the smallest screen would have shown round him."""

from collections import defaultdict
from collections.abc import Iterable

from textquest.core.geometry import Point, Rect
from textquest.core.limits import SMALLEST_SCREEN
from textquest.games.crystal.rules.level import Level, Place
from textquest.games.crystal.rules.terrain import Terrain
from textquest.games.crystal.rules.world import World
from textquest.games.crystal.screens.camera import SideViewCamera

VIEW = SMALLEST_SCREEN[0], SMALLEST_SCREEN[1] - 2  # Two rows hold the bars.


def hero_cell(world: World) -> Point:
    return world.hero.body.x, world.hero.body.y


def view_of(world: World) -> Rect:
    return _view_from(hero_cell(world), world.terrain)


def _view_from(cell: Point, terrain: Terrain) -> Rect:
    return Rect(*SideViewCamera(cell).corner(VIEW, (terrain.width, terrain.height)), *VIEW)


class Memory:
    def __init__(self, world: World) -> None:
        self.rows: dict[int, dict[int, int]] = defaultdict(dict)  # By map and row, a bit for each.
        self.version = 0  # This rises whenever more is seen.
        self.used_portals: set[Place] = set()
        self.look(world)

    def look(self, world: World) -> None:
        self._see(world.map_number, view_of(world))
        self.used_portals.add(world.checkpoint.place)

    def recall(self, level: Level, visited: Iterable[Place]) -> None:
        """Add what the hero saw from the places where he has been, and the portals among them."""
        for place in visited:
            if place.map < len(level.maps):
                here = level.maps[place.map]
                self._see(place.map, _view_from(place[1:], here.terrain))
                if twin := here.portals.get(place[1:]):
                    self.used_portals.update((place, twin))

    def _see(self, number: int, view: Rect) -> None:
        rows, left = self.rows[number], max(view.x, 0)
        columns = (1 << view.right - left) - 1 << left
        for y in range(view.y, view.bottom):
            if columns & ~rows.get(y, 0):
                rows[y] = rows.get(y, 0) | columns
                self.version += 1

    def has_seen(self, number: int, cell: Point) -> bool:
        return bool(self.rows[number].get(cell[1], 0) >> cell[0] & 1)
