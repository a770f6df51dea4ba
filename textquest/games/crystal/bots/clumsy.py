"""The expert with slow fingers: a measure of how forgiving a level is."""

from textquest.core.rng import Rng
from textquest.games.crystal.bots.expert import Expert
from textquest.games.crystal.rules.actions import WAIT
from textquest.games.crystal.rules.game import Crystal

LATEST = 3  # Ticks.


class Clumsy:
    """Each change of input lands up to three ticks late, and the expert doesn't allow for it."""

    def __init__(self, seed: int = 0) -> None:
        self._expert = Expert(seed)
        self._rng = Rng.seeded(seed + 1)
        self._meant = self._playing = WAIT
        self._on_the_way: list[tuple[int, str]] = []  # When each is due.

    def act(self, game: Crystal) -> str:
        meant = self._expert.act(game)
        if meant != self._meant:
            self._meant = meant
            self._on_the_way.append((game.tick + self._rng.between(0, LATEST), meant))
        if self._on_the_way and self._on_the_way[0][0] <= game.tick:
            self._playing = self._on_the_way.pop(0)[1]
        return self._playing
