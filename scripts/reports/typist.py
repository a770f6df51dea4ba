"""A simulated person, who plays a real-time game by pressing and releasing physical keys.

An expert bot decides what the person wants the hero to do. The person sees the game 200 to 300 ms
late. Being practised, they know what their own keys have done since, but not what chance has done.
Their fingers are up to a tick late. They play alike on every keyboard, apart from the habits that
the manual teaches for one without releases.
"""

from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Callable
from typing import Generic, NamedTuple

from textquest.core.geometry import Point
from textquest.core.rng import Rng
from textquest.kit import G

from .simulated_keyboard import SimulatedKeyboard

REACTION_TICKS = (6, 9)
BEAT_TICKS = 4  # The person decides this often, and changes keys no faster.
LATEST_FINGER_TICKS = 1
DITHER_TICKS, DITHER_CELLS = 60, 4


class TypedRun(NamedTuple):
    won: bool
    ticks: int
    hearts_lost: float
    deaths: int


class Typist(ABC, Generic[G]):
    stop_key: str

    def __init__(self, game: G, keyboard: SimulatedKeyboard, seed: int) -> None:
        self.game, self.keyboard = game, keyboard
        self._rng = Rng.seeded(seed)
        self._history: deque[tuple[G, str]] = deque(maxlen=REACTION_TICKS[1])
        self._places: deque[Point] = deque(maxlen=DITHER_TICKS)
        self._reaction = REACTION_TICKS[1]
        self._arrow = ""  # This key is down to move the hero.
        self._stalled_ticks = 0  # For this long it has been silenced, and the hero has ignored it.

    @abstractmethod
    def decide(self, imagined: G) -> Callable[[], None]:
        """Choose what to do for one beat, and return the movement of the fingers that does it."""

    @abstractmethod
    def read_controls(self) -> str:
        """Return the action that the game's own input layer gives for this tick."""

    @abstractmethod
    def hearts(self) -> float: ...

    @abstractmethod
    def place(self) -> Point: ...

    def play(self, most_ticks: int) -> TypedRun:
        """Play until the level is won or time is up, retrying after each death."""
        self.keyboard.calibrate()
        lost, deaths, due = 0.0, 0, 0
        fingers: Callable[[], None] = list  # type: ignore[assignment]
        while self.game.status != "won" and self.game.tick < most_ticks:
            if self.game.status == "lost":
                self.game, deaths = self.game.retry(), deaths + 1
                self._history.clear()
                self.keyboard.controls.release_all()
            self._places.append(self.place())
            if self.game.tick % BEAT_TICKS == 0:
                self._reaction = self._rng.between(*REACTION_TICKS)
                fingers = self.decide(self._imagined())
                due = self.game.tick + self._rng.between(0, LATEST_FINGER_TICKS)
            if self.game.tick == due:
                fingers()
            hearts, action = self.hearts(), self.read_controls()
            silenced = self._arrow and self._arrow != self.keyboard.repeating
            stalled = silenced and self._arrow not in action.split("+")
            self._stalled_ticks = self._stalled_ticks + 1 if stalled else 0
            self._history.append((self.game.clone(), action))
            self.game.step(action)
            self.keyboard.tick()
            lost += max(hearts - self.hearts(), 0)
        return TypedRun(self.game.status == "won", self.game.tick, lost, deaths)

    def steer(self, arrow: str, one_step: bool, stops_by_itself: bool = False) -> None:
        """Hold `arrow`, or none if it is "", and let go of the one that was held."""
        keyboard, old = self.keyboard, self._arrow
        plain = not keyboard.kind.releases
        self._arrow = arrow
        if arrow == old and self._stalled_ticks < self._reaction and not self.is_dithering():
            return
        # Without releases, letting go of an arrow says nothing unless it is repeating.
        if plain and old and not (arrow or stops_by_itself or keyboard.is_repeating(old)):
            keyboard.tap(self.stop_key)
        keyboard.release(old)
        if arrow and plain and one_step:
            keyboard.tap(f"shift+{arrow}")
            self._arrow = ""
        elif arrow:
            keyboard.press(arrow)

    def is_dithering(self) -> bool:
        """Return whether the hero has gone nowhere lately, so that it is time for single steps."""
        xs, ys = zip(*self._places, strict=True)
        return len(xs) == DITHER_TICKS and max(xs) - min(xs) + max(ys) - min(ys) <= DITHER_CELLS

    def _imagined(self) -> G:
        """Return the game as it was a reaction time ago, played on with other luck."""
        recent = list(self._history)[-self._reaction :]
        game = (recent[0][0] if recent else self.game).clone(self._rng.next())
        for _, action in recent:
            after = game.clone()
            after.step(action)
            if after.status != "playing":
                break
            game = after
        game.tick = self.game.tick
        return game
