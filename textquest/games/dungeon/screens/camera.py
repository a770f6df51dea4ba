"""The overhead camera."""

from textquest.canvas.world_canvas import view_start
from textquest.core.geometry import Point, clamp


class OverheadCamera:
    """A camera that follows its subject once the subject is over `slack` cells from the middle."""

    def __init__(self, subject: Point, slack: Point) -> None:
        self.x, self.y = subject
        self._slack = slack

    def follow(self, subject: Point) -> None:
        (x, y), (across, down) = subject, self._slack
        self.x, self.y = clamp(self.x, x - across, x + across), clamp(self.y, y - down, y + down)

    def corner(self, view: Point, world: Point) -> Point:
        """Return the world cell at the top left of a view of this size."""
        return view_start(self.x, view[0], world[0]), view_start(self.y, view[1], world[1])
