"""One bot playing one game."""

from typing import TypeVar

from textquest.core.errors import pick
from textquest.core.game import Bot, Game
from textquest.core.recorder import Recorder
from textquest.core.rng import Rng
from textquest.games import load_kit

G = TypeVar("G", bound=Game)
MAX_STEPS = 18_000  # Ten minutes of a real-time game.


class RandomBot:
    """Mashes: picks any legal action, and holds it for a moment."""

    def __init__(self, seed: int = 0) -> None:
        self._rng = Rng.seeded(seed)
        self._action = ""

    def act(self, game: Game) -> str:
        legal = game.legal_actions()
        if self._action not in legal or self._rng.one_in(4):
            self._action = self._rng.choice(legal)
        return self._action


def make_bot(game: str, name: str, seed: int = 0) -> Bot:
    """A built-in bot: `random`, or one of the game's own, such as `expert`."""
    own = load_kit(game).bots()
    chosen = pick("bot", name, ["random", *own])
    return RandomBot(seed) if chosen == "random" else own[chosen](seed)


def play(game: G, bot: Bot, max_steps: int = MAX_STEPS) -> Recorder[G]:
    """Let `bot` play until the game ends or the steps run out."""
    recorder = Recorder(game)
    for _ in range(max_steps):
        if game.status != "playing":
            break
        recorder.step(bot.act(game))
    return recorder
