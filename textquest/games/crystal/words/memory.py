"""What the hero has seen of a level: whatever the smallest screen would have shown round him."""

from collections import defaultdict

from textquest.core.geometry import Point, Rect
from textquest.core.limits import SMALLEST_SCREEN
from textquest.games.crystal.rules.level import Place
from textquest.games.crystal.rules.world import World
from textquest.games.crystal.screens.camera import SideViewCamera

VIEW = SMALLEST_SCREEN[0], SMALLEST_SCREEN[1] - 2  # Two rows hold the bars.


def view_of(world: World) -> Rect:
    body, terrain = world.hero.body, world.terrain
    camera = SideViewCamera((body.x, body.y))
    return Rect(*camera.corner(VIEW, (terrain.width, terrain.height)), *VIEW)


class Memory:
    def __init__(self, world: World) -> None:
        self.rows: dict[int, dict[int, int]] = defaultdict(dict)  # By map and row, a bit for each.
        self.version = 0  # This rises whenever more is seen.
        self.used_portals: set[Place] = set()
        self.look(world)

    def look(self, world: World) -> None:
        view, rows = view_of(world), self.rows[world.map_number]
        left = max(view.x, 0)
        columns = (1 << view.right - left) - 1 << left
        for y in range(view.y, view.bottom):
            if columns & ~rows.get(y, 0):
                rows[y] = rows.get(y, 0) | columns
                self.version += 1
        self.used_portals.add(world.checkpoint.place)

    def has_seen(self, number: int, cell: Point) -> bool:
        return bool(self.rows[number].get(cell[1], 0) >> cell[0] & 1)
