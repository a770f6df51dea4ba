"""The expert bot with delayed input, which measures how forgiving a level is."""

from textquest.core.rng import Rng
from textquest.games.crystal.bots.expert import Expert
from textquest.games.crystal.rules.actions import WAIT
from textquest.games.crystal.rules.game import Crystal

MAX_DELAY_TICKS = 3


class Clumsy:
    """A bot that plays the expert's actions up to three ticks late, without the expert knowing."""

    def __init__(self, seed: int = 0) -> None:
        self._expert = Expert(seed)
        self._rng = Rng.seeded(seed + 1)
        self._intended = self._playing = WAIT
        self._delayed: list[tuple[int, str]] = []  # Each action, with the tick at which it is due.

    def act(self, game: Crystal) -> str:
        intended = self._expert.act(game)
        if intended != self._intended:
            self._intended = intended
            self._delayed.append((game.tick + self._rng.between(0, MAX_DELAY_TICKS), intended))
        if self._delayed and self._delayed[0][0] <= game.tick:
            self._playing = self._delayed.pop(0)[1]
        return self._playing
