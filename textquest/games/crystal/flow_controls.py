"""Crystal's flow mode: when it can't know whether a key is down, the hero keeps going safely."""

from collections import deque

from textquest.games.crystal import step_safety
from textquest.games.crystal.controls import ExpiringValue, SideViewControls, hero_state
from textquest.games.crystal.portal_arrival import PortalArrival
from textquest.games.crystal.rules.hero_movement import SPRING_TICKS
from textquest.games.crystal.rules.terrain import CURRENT, LADDER
from textquest.games.crystal.rules.world import World
from textquest.games.crystal.step_safety import SMALL_DROP, landing, landings_ahead
from textquest.input.bindings import Action
from textquest.input.events import Key, Phase
from textquest.input.guessed_key import HOLD_TICKS, MAX_TAP_STEPS, GuessedKey, KeyState
from textquest.input.held_keys import HeldInput

RESUME_TICKS = 7  # A press this soon after a run goes on with it. Lining up a step takes longer.
LEAP_TICKS = 12  # A jump this soon after an arrow is meant as a leap.
LONGEST_GUESSED_DROP = 4  # A jump that may not be meant as a leap lands at most this much lower.


class FlowControls(SideViewControls):
    """The controls in the modes `auto` and `flow`. Pads and keys with releases are read exactly."""

    def release_all(self) -> None:
        super().release_all()
        self._keys: list[tuple[Key, Action]] = []  # These wait for the next look at the world.
        self._horizontal = GuessedKey(MAX_TAP_STEPS)
        self._vertical = GuessedKey(MAX_TAP_STEPS)
        self._single_steps: deque[int] = deque(maxlen=1)  # A burst of keys is one step.
        self._recent_run = ExpiringValue()
        self._portal = PortalArrival()
        self._past_ladder = False  # The direction was pressed on the ladder that the hero is on.
        self._take_off_row: int | None = None  # He is still above the ground that he jumped from.
        self._meant_to_leap = False  # He was plainly running when he jumped, or used a leap key.
        self._until_landing = False  # The direction came from a leap key.
        self._braking = False  # The direction was pressed against his flight.

    @property
    def stopped_at_portal(self) -> bool:
        return bool(self._portal.stopped_dx)

    def read(self, world: World) -> HeldInput:
        if world.hero.drag or self._portal.just_arrived(world):
            self._horizontal.release()
            self._vertical.release()
            self._recent_run.set(0)
        for key, action in self._keys:
            if action.dx:
                self._portal.note_key(action.dx, self._may_be_repeat(world, key, action))
            if not self._will_be_released(key) or key.shifted or action.single_step:
                self._press(world, key, action)
        self._keys.clear()
        held = self.sample(hero_state(world))
        dy = held.dy or self._climb(world)
        if not world.hero.body.airborne:
            self._take_off_row = world.hero.body.y if dy < 0 else None
        elif world.hero.body.launch == SPRING_TICKS:
            self._take_off_row = world.hero.body.y
            self._meant_to_leap = self._horizontal.certain
        dx = held.dx or self._single_step(world) or self._run(world, jumping=dy < 0)
        if dx and self._horizontal.at_full_speed:
            self._recent_run.set(dx, RESUME_TICKS)
        self._recent_run.tick()
        self._horizontal.tick()
        self._vertical.tick()
        return HeldInput(self._portal.filter(world, dx), dy, held.actions)

    def _on_press(self, key: Key, action: Action) -> None:
        self._keys.append((key, action))
        if self._will_be_released(key) and not (key.shifted or action.single_step):
            super()._on_press(key, action)

    def _stop(self) -> None:
        super()._stop()
        self._horizontal.release()

    def _may_be_repeat(self, world: World, key: Key, action: Action) -> bool:
        if self._horizontal.is_repeat(action.dx, 0, key.phase):
            return True
        # A first repeat, or one that the link has delayed, looks like a new press.
        plain = not (self._will_be_released(key) or key.shifted or action.single_step or action.dy)
        return plain and world.hero.in_portal and action.dx == self._portal.entry_dx

    def _press(self, world: World, key: Key, action: Action) -> None:
        if world.hero.drag:
            self._tap(action, key.phase)
        elif action.dx and (key.shifted or action.single_step):
            self._stop()
            self._vertical.release()
            self._single_steps.append(action.dx)
        elif action.dy < 0:
            self._press_up(world, key, action)
        elif action.dy > 0:
            self._press_down(world, key)
        elif action.dx:
            self._press_sideways(world, action.dx, key.phase)
        else:
            self._tapped[action.name] = HOLD_TICKS
            self._horizontal.silence()
            self._vertical.silence()

    def _press_sideways(self, world: World, dx: int, phase: Phase) -> None:
        body = world.hero.body
        self._braking = body.airborne and self._horizontal.dx == -dx
        self._past_ladder = step_safety.at_ladder(world, body)
        self._until_landing = False
        self._single_steps.clear()
        self._horizontal.press(dx, 0, phase, self.timing)
        self._horizontal.running |= self._recent_run.value == dx or _is_swept(world)
        self._vertical.release()

    def _press_up(self, world: World, key: Key, action: Action) -> None:
        body, horizontal = world.hero.body, self._horizontal
        on_ladder = world.terrain.flags[body.y][body.x] & LADDER
        reaches_ladder = not horizontal.dx and step_safety.after_step(world, 0, -1).climbing
        climbing = on_ladder or reaches_ladder or world.terrain.is_airless(body.x, body.y)
        # A key that was held to climb a ladder doesn't jump at the top.
        held_on = self._vertical.is_repeat(0, -1, key.phase) and self._vertical.dy < 0
        held_on = held_on and step_safety.at_ladder(world, body)
        self._tapped[action.name] = HOLD_TICKS
        if not body.airborne:
            self._meant_to_leap = (
                bool(action.dx) or horizontal.at_full_speed or horizontal.age <= LEAP_TICKS
            )
        if action.dx:
            self._until_landing |= horizontal.dx != action.dx
            horizontal.press(action.dx, 0, key.phase, self.timing)
            self._dx.set(action.dx, 1)
        elif on_ladder and not horizontal.certain:
            horizontal.release()
        horizontal.silence()
        if climbing or held_on:
            self._vertical.press(0, -1, key.phase, self.timing)
        if climbing or not held_on:
            self._dy.set(-1, HOLD_TICKS)
        if key.shifted or action.dx:
            self._vertical.release()

    def _press_down(self, world: World, key: Key) -> None:
        # A Down that stops the hero must not also drop him through a ledge.
        body = world.hero.body
        gripping = step_safety.at_ladder(world, body) or world.terrain.is_water(body.x, body.y)
        stopping = self._horizontal.dx and not gripping
        self._stop()
        self._vertical.release()
        self._dy.set(0 if stopping else 1, HOLD_TICKS)
        if not stopping and not key.shifted:
            self._vertical.press(0, 1, key.phase, self.timing)

    def _single_step(self, world: World) -> int:
        """Return a waiting step. The rules take one at once only if the direction is new."""
        steps = self._single_steps
        return steps.pop() if steps and steps[0] != world.hero.body.dx else 0

    def _climb(self, world: World) -> int:
        vertical, body = self._vertical, world.hero.body
        if body.airborne:
            vertical.release()
        if not vertical.dy:
            return 0
        vertical.running |= _is_swept(world)
        safe = step_safety.can_climb(world, vertical.dy, past_floor=vertical.certain)
        vertical.refuse(not safe)
        return vertical.dy * safe

    def _run(self, world: World, jumping: bool) -> int:
        horizontal, body = self._horizontal, world.hero.body
        if body.climbing and horizontal.state is KeyState.SILENCED:
            horizontal.release()
            self._vertical.press(0, -1, Phase.PRESS, self.timing)
        if not body.airborne:
            self._past_ladder &= step_safety.at_ladder(world, body)
            if self._until_landing and not jumping:
                self._until_landing = False
                horizontal.release()
        if not horizontal.dx:
            return 0
        if horizontal.certain and not (self._braking and horizontal.state is KeyState.PRESSED):
            return horizontal.dx
        if body.airborne:
            return horizontal.dx * self._flies_on(world)
        if jumping and self._meant_to_leap:
            return horizontal.dx * step_safety.can_fly(world, horizontal.dx)
        if not horizontal.step_is_due:
            return 0
        safe = step_safety.can_walk(world, horizontal.dx, self._past_ladder)
        horizontal.refuse(not safe)
        return horizontal.dx * safe

    def _flies_on(self, world: World) -> bool:
        """Return whether a guessed step through the air can still lead to as good a landing."""
        horizontal, body = self._horizontal, world.hero.body
        horizontal.refuse(False)
        if body.dx == horizontal.dx and body.stride > 1:
            return True  # He won't step on this tick, and a break would change his pace.
        if not step_safety.can_fly(world, horizontal.dx):
            return False
        here = landing(world, body)
        if here.y != self._take_off_row and not here.at_ladder:
            self._take_off_row = None
        leaping = self._take_off_row is not None
        ahead = landings_ahead(world, horizontal.dx, boosting=leaping)
        if not here.safe or (leaping and self._meant_to_leap and horizontal.at_full_speed):
            return any(there.safe for there in ahead)
        if horizontal.step_is_due:
            lowest = here.y + (LONGEST_GUESSED_DROP if leaping else SMALL_DROP)
        else:  # The key may have been a tap, so he hurries only to reach higher ground.
            lowest = here.y - SMALL_DROP - 1
        return any(there.safe and there.y <= lowest for there in ahead)


def _is_swept(world: World) -> bool:
    """Return whether the hero is in a current, where a tap's slow steps would come too late."""
    body = world.hero.body
    return bool(world.terrain.flags[body.y][body.x] & CURRENT)
