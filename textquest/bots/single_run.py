"""Making the built-in bots, and having one bot play one game."""

import contextlib
import inspect
import reprlib
from collections.abc import Callable, Sequence
from typing import SupportsIndex, TypeVar

from textquest.api import Recorder
from textquest.core.argument_checks import as_integer, bad_argument
from textquest.core.errors import BadRequest, IllegalAction, TextquestError, match_name
from textquest.core.game import Bot, Game, require_game
from textquest.core.pack import Pack
from textquest.core.rng import Rng
from textquest.games import load_kit
from textquest.recorder import RunRecorder

G = TypeVar("G", bound=Game)
L = TypeVar("L")
MAX_STEPS = 18_000  # This is ten minutes of a real-time game.


class RandomBot:
    """A bot that picks a legal action at random, and holds it for a few steps."""

    def __init__(self, seed: SupportsIndex = 0) -> None:
        self._seed = as_integer("seed", seed)
        self._rng = Rng.seeded(seed)
        self._action = ""

    def __repr__(self) -> str:
        return f"<random bot, seed {self._seed}>"

    def act(self, game: Game) -> str:
        _require_playing(game)
        legal = game.legal_actions()
        if self._action not in legal or self._rng.one_in(4):
            self._action = self._rng.choice(legal)
        return self._action


class BuiltInBot:
    """One of a game's own bots, which refuses to play any other game."""

    def __init__(self, game: str, name: str, seed: int) -> None:
        self._game, self._name, self._seed = game, name, seed
        self._bot = load_kit(game).bots()[name](seed)

    def __repr__(self) -> str:
        return f"<{self._name} bot for {self._game}, seed {self._seed}>"

    def act(self, game: Game) -> str:
        _require_playing(game)
        if game.setup.game != self._game:
            raise BadRequest(f"this bot plays {self._game}, not {game.setup.game}")
        return self._bot.act(game)


def make_bot(game: str | Game, name: str, seed: SupportsIndex = 0) -> Bot:
    """Return a built-in bot: `random`, or one of the game's own, such as `expert`."""
    kit, seed = load_kit(game), as_integer("seed", seed)
    chosen = match_name("bot", name, ["random", *kit.bots()])
    return RandomBot(seed) if chosen == "random" else BuiltInBot(kit.name, chosen, seed)


def play(game: G, bot: Bot, max_steps: SupportsIndex = MAX_STEPS) -> Recorder[G]:
    """Let `bot` play until the game ends or the steps run out, and return the recording."""
    require_game(game)
    _require_bot(bot)
    recorder = Recorder(game)
    take_turns(recorder, bot, as_integer("max_steps", max_steps), lambda action: None)
    return recorder


def take_turns(
    recorder: RunRecorder[G], bot: Bot, count: int, log: Callable[[str], object]
) -> None:
    """Play up to `count` of the bot's actions, and pass each to `log` once it has been played."""
    game = recorder.game
    for _ in range(count):
        if game.status != "playing":
            break
        tick = game.tick
        action = bot.act(game)
        if game.tick != tick:
            raise TextquestError("the bot stepped the game itself; try moves on `game.clone()`")
        if not isinstance(action, str):
            expected = "one of the strings in `game.legal_actions()`"
            raise IllegalAction(f"`act` returned {reprlib.repr(action)}; expected {expected}")
        recorder.step(action)
        log(action)


def expand_levels(game: str, levels: Sequence[L], pack: Pack | None = None) -> list[L | str]:
    """Return the levels with `all` replaced by the campaign's. An empty list gives the first."""
    ids = list(pack.levels) if pack else load_kit(game).level_ids()
    expanded: list[L | str] = []
    for level in levels:
        expanded += ids if isinstance(level, str) and level.lower() == "all" else [level]
    return list(dict.fromkeys(expanded or ids[:1]))


def _require_playing(game: Game) -> None:
    require_game(game)
    if game.status != "playing":
        raise IllegalAction(f"the game is already {game.status}")


def _require_bot(bot: Bot) -> None:
    try:
        with contextlib.suppress(ValueError):  # Compiled code may have no signature.
            inspect.signature(bot.act).bind("game")
    except (AttributeError, TypeError):
        raise bad_argument("bot", bot, "an object with `act(game)`") from None
