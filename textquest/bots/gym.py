"""The games as Gymnasium environments. Importing this registers one for each."""

import operator
import os
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from textquest.api import PathLike, new_game, render
from textquest.bots.extras import importing
from textquest.bots.runs import expand_levels
from textquest.core.errors import BadRequest, IllegalAction, pick
from textquest.core.game import Json
from textquest.core.limits import TICKS_PER_SECOND
from textquest.games import LISTINGS, load_kit

with importing("gym"):
    import gymnasium
    import numpy as np
    from gymnasium import spaces
    from numpy.typing import NDArray

Arrays = dict[str, NDArray[Any]]
Level = PathLike | int  # The dungeon's ids are numbers.
ENDINGS = {"won": 10.0, "lost": -10.0, "left": -10.0}
EPISODE_STEPS = 4_500  # Ten minutes, at four ticks a step.
FRAME_SKIP = 4  # As long as a tapped key counts as held, which is one step of a hero.
LARGEST = 1_000_000
IDLE = "wait"


class TextquestEnv(gymnasium.Env[Any, Any]):
    """`game` is the game in progress. docs/bots.md has the arrays, the actions and the rewards."""

    metadata: Json = {"render_modes": ["ansi"], "render_fps": TICKS_PER_SECOND}  # noqa: RUF012

    def __init__(
        self,
        game: str,
        level: Level | Iterable[Level] | None = None,
        difficulty: str | None = None,
        party: PathLike | None = None,
        frame_skip: int | None = None,
        render_mode: str | None = None,
    ) -> None:
        self._kit = kit = load_kit(game)
        self._senses = senses = kit.senses()
        self._terms: Json = {"difficulty": difficulty, "party": party}
        given = level if isinstance(level, Iterable) and not isinstance(level, str) else [level]
        levels = [_named(each) for each in given if each is not None]
        self._levels: Sequence[PathLike] = expand_levels(game, levels)
        for each in reversed(self._levels):  # A bad one is better found now than at some reset.
            self.game = new_game(game, each, **self._terms)
        real_time = IDLE in self.game.legal_actions()
        self.frame_skip = (FRAME_SKIP if real_time else 1) if frame_skip is None else frame_skip
        whole = isinstance(self.frame_skip, int | np.integer)
        if not whole or self.frame_skip < 1 or (self.frame_skip > 1 and not real_time):
            expected = "a whole number, 1 or more" if real_time else "1 in a game of turns"
            raise BadRequest(f"frame_skip is {frame_skip!r}; expected {expected}")
        self._idle = IDLE if real_time else None
        self.render_mode = render_mode and pick("render mode", render_mode, ["ansi"])
        fps = max(TICKS_PER_SECOND // (self.frame_skip * kit.pace), 1)
        self.metadata = {**self.metadata, "render_fps": fps}
        self._grid_shape = len(senses.planes), senses.height, senses.width
        arrays: dict[str, spaces.Space[Any]] = {
            name: spaces.Box(-LARGEST, LARGEST, shape, np.int32)
            for name, shape in senses.shapes.items()
        }
        arrays["grid"] = spaces.Box(0, 255, self._grid_shape, np.uint8)
        self.observation_space = spaces.Dict(arrays)
        self.action_space = spaces.Discrete(senses.action_count)
        self.choices: Mapping[int, str] = {}  # The legal actions, by number.
        self._mask = np.zeros(senses.action_count, np.int8)

    def reset(self, *, seed: int | None = None, options: Json | None = None) -> tuple[Arrays, Json]:
        super().reset(seed=seed)
        asked = {pick("option", key, ["level"]): value for key, value in (options or {}).items()}
        drawn = self._levels[int(self.np_random.integers(len(self._levels)))]
        level = _named(asked.get("level") or drawn)
        luck = int(self.np_random.integers(1 << 32)) if seed is None else seed
        self.game = new_game(self._kit.name, level, seed=luck, **self._terms)
        self._worth = self._senses.worth(self.game)
        return self._observe(), self._info(illegal=False)

    def step(self, action: Any) -> tuple[Arrays, float, bool, bool, Json]:
        game, count = self.game, self._senses.action_count
        if game.status != "playing":
            raise IllegalAction(f"the game is already {game.status}; call reset")
        try:
            number = operator.index(action)
        except TypeError:
            number = -1
        if not 0 <= number < count:
            raise IllegalAction(f"unknown action {action!r}; expected 0 to {count - 1}")
        chosen = self.choices.get(number)
        if command := chosen or self._idle:
            for _ in range(self.frame_skip):
                game.step(command)
                if game.status != "playing":
                    break
        before, self._worth = self._worth, self._senses.worth(game)
        reward = self._worth - before + ENDINGS.get(game.status, 0.0)
        return self._observe(), reward, game.status != "playing", False, self._info(not chosen)

    def render(self) -> Any:
        return render(self.game) if self.render_mode else None

    def action_masks(self) -> NDArray[np.bool_]:
        """The mask again, under the name that maskable learners look for."""
        return self._mask.astype(np.bool_)

    def _observe(self) -> Arrays:
        senses, game = self._senses, self.game
        arrays: Arrays = {"grid": np.ndarray(self._grid_shape, np.uint8, senses.grid(game))}
        for name, numbers in senses.numbers(game).items():
            arrays[name] = np.array(numbers, np.int32).reshape(senses.shapes[name])
        return arrays

    def _info(self, illegal: bool) -> Json:
        game = self.game
        choices = self._senses.choices(game) if game.status == "playing" else {}
        if choices is not self.choices:
            self.choices = choices
            self._mask[:] = 0
            self._mask[list(choices)] = 1
        return {
            "action_mask": self._mask.copy(),
            "illegal": illegal,
            "level": game.setup.level,
            "status": game.status,
            "score": game.score,
            "tick": game.tick,
        }


def _named(level: Level) -> PathLike:
    return level if isinstance(level, os.PathLike) else str(level)


for _name in LISTINGS:
    gymnasium.register(
        f"textquest/{_name.capitalize()}-v0",
        entry_point=f"{__name__}:TextquestEnv",
        max_episode_steps=EPISODE_STEPS,
        kwargs={"game": _name},
    )
