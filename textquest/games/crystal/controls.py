"""Working out which keys are held in a side view, in the modes `hold` and `latch`.

Most terminals send a press, nothing for 250 to 660 ms, then repeats; and a second key ends the
first key's repeats. So each press or repeat counts as held for a few ticks, and a direction stays
held for as long as the hero is in the air.
"""

from enum import Enum, auto

from textquest.games.crystal.rules.terrain import GRIP
from textquest.games.crystal.rules.world import World
from textquest.input.bindings import Action
from textquest.input.events import Key, Phase
from textquest.input.guessed_key import HOLD_TICKS
from textquest.input.held_keys import HeldInput, HeldKeyTracker

INTENT_TICKS = 10  # A jump this soon after a first press goes that way: the key may still be down.
TAKE_OFF_TICKS = 10  # A jump keeps its direction this long on the ground, in case it is early.


class HeroState(Enum):
    """The hero's kind of movement, which decides how long a key counts as held."""

    GROUND = auto()
    AIR = auto()
    CLIMBING = auto()  # This includes swimming.
    CAREFUL = auto()  # Each press is one step, and no direction stays held after its key.


def hero_state(world: World) -> HeroState:
    body = world.hero.body
    if world.hero.drag:
        return HeroState.CAREFUL
    if body.airborne:
        return HeroState.AIR
    return HeroState.CLIMBING if world.terrain.flags[body.y][body.x] & GRIP else HeroState.GROUND


class ExpiringValue:
    """A value that turns to 0 after some ticks."""

    __slots__ = ("ticks", "value")

    def __init__(self) -> None:
        self.value = self.ticks = 0

    def set(self, value: int, ticks: int = 0) -> None:
        self.value, self.ticks = value, ticks

    def tick(self) -> None:
        self.ticks -= 1
        if self.ticks <= 0:
            self.value = self.ticks = 0


class SideViewControls(HeldKeyTracker):
    _hero_state = HeroState.GROUND

    def release_all(self) -> None:
        super().release_all()
        self._tapped: dict[str, int] = {}  # Each tapped action stays held for this many ticks.
        self._dx, self._dy = ExpiringValue(), ExpiringValue()
        self._intent, self._take_off = ExpiringValue(), ExpiringValue()
        self._carried = 0  # This direction lasts until the hero lands.
        self._latched_dx = self._latched_dy = 0

    @property
    def stopped_at_portal(self) -> bool:
        """Whether the hero is being kept from going back through a portal by accident."""
        return False

    def read(self, world: World) -> HeldInput:
        """Return what is held on this tick."""
        return self.sample(hero_state(world))

    def sample(self, hero_state: HeroState) -> HeldInput:
        self._hero_state = hero_state
        if hero_state is not HeroState.AIR and not self._take_off.value:
            self._carried = 0
        if hero_state is not HeroState.CLIMBING and not self._dy.value:
            self._latched_dy = 0
        if hero_state is HeroState.CAREFUL:
            self._latched_dx = 0
        carried = self._carried if hero_state is HeroState.AIR else 0
        dx = self._dx.value or self._latched_dx or carried
        dy = self._dy.value or self._latched_dy
        held = self._with_pressed(dx, dy)
        held = HeldInput(held.dx, held.dy, held.actions.union(self._tapped))
        self._tick_timers()
        return held

    def _on_press(self, key: Key, action: Action) -> None:
        if action.once:
            if key.phase is Phase.PRESS:
                self._just_pressed.append(action)
        elif self._will_be_released(key) and not (action.dx and action.dy):
            self._hold(key, action)
            if action.dx or action.dy > 0:
                self._stop()
        else:
            self._tap(action, key.phase)

    def _tap(self, action: Action, phase: Phase) -> None:
        self._tapped[action.name] = HOLD_TICKS
        if action.dy < 0:
            self._rise(action.dx)
        elif action.dy > 0:
            self._descend()
        elif action.dx:
            self._steer(action.dx, phase)

    def _steer(self, dx: int, phase: Phase) -> None:
        braking = self._carried == -dx and self._hero_state is HeroState.AIR
        self._dx.set(dx, HOLD_TICKS)
        self._carried = dx if self._hero_state is HeroState.AIR and not braking else 0
        # When repeats end, the key really is up.
        self._intent.set(0 if braking else dx, INTENT_TICKS if phase is Phase.PRESS else HOLD_TICKS)
        if self.mode == "latch":
            self._latched_dx, self._latched_dy = dx, 0

    def _rise(self, dx: int) -> None:
        flying = self._hero_state is HeroState.AIR
        climbing = self._hero_state is HeroState.CLIMBING
        if self.mode == "latch":
            self._latched_dx = dx or (0 if climbing else self._latched_dx)
            self._latched_dy = 0 if dx else -1
        elif self._hero_state is not HeroState.CAREFUL:
            dx = dx or self._intent.value
        self._dy.set(-1, HOLD_TICKS)
        self._intent.set(0)
        self._take_off.set(1, TAKE_OFF_TICKS)
        self._carried = dx or (self._carried if flying else 0)
        if dx:
            self._dx.set(dx, HOLD_TICKS)

    def _descend(self) -> None:
        # A Down that stops the hero does nothing else, or it would drop him through a ledge.
        flying = self._carried and (self._hero_state is HeroState.AIR or self._take_off.value)
        stopping = flying or self._latched_dx or self._latched_dy < 0
        self._stop()
        self._dy.set(0 if stopping else 1, HOLD_TICKS)
        self._latched_dy = int(self.mode == "latch" and not stopping)

    def _stop(self) -> None:
        self._dx.set(0)
        self._intent.set(0)
        self._carried = self._latched_dx = 0

    def _tick_timers(self) -> None:
        self._tapped = {name: ticks - 1 for name, ticks in self._tapped.items() if ticks > 1}
        for expiring in (self._dx, self._dy, self._intent, self._take_off):
            expiring.tick()
