"""Keeping a key that was held into a portal from sending the hero back through it."""

from textquest.games.crystal.rules.game import portal_at
from textquest.games.crystal.rules.world import World
from textquest.games.crystal.step_safety import after_step

PAUSE_TICKS = 15  # The key that was held is ignored this long, so that it can be let go.
WARY_TICKS = 60  # If it still carries him out, turning round this soon stops at the portal.


class PortalArrival:
    def __init__(self) -> None:
        self.entry_dx = 0  # The hero was going this way when he last entered a portal.
        self._pause = self._wary = 0
        self._stopped = False  # The hero is waiting beside the portal for a new press.

    def just_arrived(self, world: World) -> bool:
        arrived = any(event.kind == "portal" for event in world.events)
        if arrived:
            self.entry_dx = world.hero.body.dx
            self._pause, self._wary, self._stopped = PAUSE_TICKS, WARY_TICKS, False
        return arrived

    def filter(self, world: World, dx: int, new_dx: int) -> int:
        """Return the direction to play in place of `dx`. `new_dx` was pressed on this tick."""
        if new_dx and (world.hero.in_portal or self._stopped):
            self._pause = self._wary = 0
        if self._pause:
            self._pause -= 1
            return 0
        if not self._wary:
            return dx
        if dx and not world.hero.in_portal and portal_at(world.map, after_step(world, dx)):
            self._stopped, self._wary = True, WARY_TICKS
            return 0
        self._wary -= 1
        return dx
