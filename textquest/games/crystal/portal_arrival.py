"""Keeping a hero who has just come out of a portal from going back through it by accident."""

from textquest.games.crystal.rules.game import portal_at
from textquest.games.crystal.rules.level import Place
from textquest.games.crystal.rules.world import World
from textquest.games.crystal.step_safety import after_step

PAUSE_TICKS = 15  # The key that was held is ignored this long, so that it can be let go.
WARY_TICKS = 150  # For this long after arriving, the hero stops short of the way back.
CONFIRM_TICKS = 5  # A press that repeats this soon was really a repeat, which had been delayed.


class PortalArrival:
    def __init__(self) -> None:
        self.entry_dx = 0  # The hero was going this way when he last entered a portal.
        self.stopped_dx = 0  # The way back is one step in this direction, and he waits beside it.
        self._way_back: Place | None = None
        self._pause = self._wary = self._confirming = 0

    def just_arrived(self, world: World) -> bool:
        arrived = any(event.kind == "portal" for event in world.events)
        if arrived:
            body = world.hero.body
            self.entry_dx, self._way_back = body.dx, portal_at(world.map, body)
            self._pause, self._wary = PAUSE_TICKS, WARY_TICKS
        return arrived

    def note_key(self, dx: int, repeat: bool) -> None:
        """Note a sideways key. A new press ends the pause, or confirms going back."""
        if repeat or dx != self.stopped_dx:
            self._confirming = 0
        elif not self._confirming:
            self._confirming = CONFIRM_TICKS
        if not repeat:
            self._pause = 0

    def filter(self, world: World, dx: int) -> int:
        """Return the direction to play in place of `dx`."""
        if self._pause:
            self._pause -= 1
            return 0
        way = dx or self.stopped_dx
        blocked = self._wary and self._way_back and way and not world.hero.in_portal
        blocked = blocked and portal_at(world.map, after_step(world, way)) == self._way_back
        self.stopped_dx = way if blocked else 0
        self._wary = max(self._wary - 1, CONFIRM_TICKS + 1 if blocked and dx else 0)
        if not blocked:
            self._confirming = 0
            return dx
        if self._confirming == 1:
            self._wary = self._confirming = 0
            return way
        self._confirming = max(self._confirming - 1, 0)
        return 0
