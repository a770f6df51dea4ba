"""One bot playing one game."""

import reprlib
from collections.abc import Sequence
from typing import TypeVar

from textquest.core.errors import IllegalAction, TextquestError, pick
from textquest.core.game import Bot, Game
from textquest.core.recorder import Recorder
from textquest.core.rng import Rng
from textquest.games import load_kit

G = TypeVar("G", bound=Game)
L = TypeVar("L")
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


def make_bot(game: str | Game, name: str, seed: int = 0) -> Bot:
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
        take_turn(recorder, bot)
    return recorder


def take_turn(recorder: Recorder[G], bot: Bot) -> str:
    """Ask the bot for an action, play it, and return it."""
    game = recorder.game
    tick = game.tick
    action = bot.act(game)
    if game.tick != tick:
        raise TextquestError("the bot stepped the game itself; try moves on `game.clone()`")
    if not isinstance(action, str):
        expected = "one of the strings in `game.legal_actions()`"
        raise IllegalAction(f"`act` returned {reprlib.repr(action)}; expected {expected}")
    recorder.step(action)
    return action


def expand_levels(game: str, levels: Sequence[L]) -> list[L | str]:
    """With `all` spelt out as the authored levels. No level at all means the first."""
    ids = load_kit(game).level_ids()
    expanded: list[L | str] = []
    for level in levels:
        expanded += ids if isinstance(level, str) and level.lower() == "all" else [level]
    return list(dict.fromkeys(expanded or ids[:1]))
