"""The side-view camera, which leans in the direction of travel."""

from textquest.canvas.world_canvas import view_start
from textquest.core.geometry import Point, clamp, sign

# The subject may stray this far from the middle before the view moves.
DEAD_ZONE_COLUMNS, DEAD_ZONE_ABOVE, DEAD_ZONE_BELOW = 3, 0, 2
LOOK_AHEAD = 8  # The view shows this many extra columns in the direction of travel.
LEAN_AFTER = 6  # The view starts to lean after this many columns of travel one way.
AIR_SLACK = 4  # A jump adds this many rows to the dead zone, so that hops don't rock the view.


class SideViewCamera:
    """A camera that follows a subject in whole cells, moving only when it has to."""

    def __init__(self, subject: Point) -> None:
        self.x, self.y = subject  # This cell is at the middle of the view.
        self._subject_x = subject[0]
        self._lean = 0
        self._travel = 0
        self._settling = False

    def follow(self, subject: Point, grounded: bool) -> None:
        """Move the camera after its subject. Call this once a tick."""
        x, y = subject
        for _ in range(abs(x - self._subject_x)):
            self._update_look_ahead(sign(x - self._subject_x))
        self._subject_x = x
        middle = x + self._lean
        self.x = clamp(self.x, middle - DEAD_ZONE_COLUMNS, middle + DEAD_ZONE_COLUMNS)
        self.y = clamp(self.y, y - DEAD_ZONE_BELOW, y + DEAD_ZONE_ABOVE + AIR_SLACK)
        # Once the subject has landed higher up, the view rises by a row every other tick.
        self._settling = grounded and self.y > y + DEAD_ZONE_ABOVE and not self._settling
        self.y -= self._settling

    def corner(self, view: Point, world: Point) -> Point:
        """Return the world cell at the top left of a view of this size."""
        height, world_height = view[1], world[1]
        low = (world_height - height) * 3 // 4  # A small world sits low, under its sky.
        top = low if world_height < height else view_start(self.y, height, world_height)
        return view_start(self.x, view[0], world[0]), top

    def _update_look_ahead(self, step: int) -> None:
        if step * self._travel < 0:
            self._travel = 0
        self._travel += step
        if abs(self._travel) > LEAN_AFTER and self._travel % 2:
            self._lean = clamp(self._lean + step, -LOOK_AHEAD, LOOK_AHEAD)
