"""The games as Gymnasium environments. Importing this module registers one for each game."""

import os
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, SupportsIndex

from textquest.api import Level, PathLike, new_game, render
from textquest.arrays import ArrayEncoder
from textquest.bots.missing_extra import needs_extra
from textquest.bots.single_run import expand_levels
from textquest.core.argument_checks import as_integer, as_level, bad_argument, require
from textquest.core.errors import BadRequest, IllegalAction, match_name
from textquest.core.game import Json
from textquest.core.limits import TICKS_PER_SECOND
from textquest.core.rng import as_seed
from textquest.games import LISTINGS, load_kit

with needs_extra("gym"):
    import gymnasium
    import numpy as np
    from gymnasium import spaces
    from numpy.typing import NDArray

Arrays = dict[str, NDArray[Any]]
FINAL_REWARDS = {"won": 10.0, "lost": -10.0, "left": -10.0}
EPISODE_STEPS = 4_500  # At four ticks a step, this is ten minutes.
FRAME_SKIP = 4  # A tapped key counts as held for this many ticks, which is one step of a hero.
IDLE = "wait"


class TextquestEnv(gymnasium.Env[Any, Any]):
    """A Gymnasium environment for one game. `textquest help bots` has its spaces and rewards."""

    metadata: Json = {"render_modes": ["ansi"], "render_fps": TICKS_PER_SECOND}  # noqa: RUF012

    def __init__(
        self,
        game: str,
        level: Level | Iterable[Level] | None = None,
        difficulty: str | None = None,
        party: PathLike | None = None,
        frame_skip: SupportsIndex | None = None,
        render_mode: str | None = None,
    ) -> None:
        self._kit = kit = load_kit(game)
        self._encoder = encoder = kit.array_encoder()
        self._game_options: Json = {"difficulty": difficulty, "party": party}
        self._levels: Sequence[PathLike] = expand_levels(game, _as_level_list(level))
        for each in reversed(self._levels):  # A bad level fails now, and not at some later reset.
            self.game = new_game(game, each, **self._game_options)
        real_time = IDLE in self.game.legal_actions()
        default = FRAME_SKIP if real_time else 1
        expected = "a whole number, 1 or more" if real_time else "1 in a game of turns"
        skip = default if frame_skip is None else as_integer("frame_skip", frame_skip, expected)
        if skip < 1 or (skip > 1 and not real_time):
            raise bad_argument("frame_skip", frame_skip, expected)
        self.frame_skip = skip
        self._idle = IDLE if real_time else None
        self.render_mode = render_mode and match_name("render mode", render_mode, ["ansi"])
        fps = max(TICKS_PER_SECOND // (self.frame_skip * kit.ticks_per_step), 1)
        self.metadata = {**self.metadata, "render_fps": fps}
        self._grid_shape = len(encoder.planes), encoder.height, encoder.width
        self.observation_space = _observation_space(encoder)
        self.action_space = spaces.Discrete(encoder.action_count)
        self.choices: Mapping[int, str] = {}  # The legal actions are keyed by their numbers.
        self._mask = np.zeros(encoder.action_count, np.int8)

    def reset(
        self, *, seed: SupportsIndex | None = None, options: Json | None = None
    ) -> tuple[Arrays, Json]:
        seed = None if seed is None else as_seed(seed)
        options = {} if options is None else options
        require("options", options, Mapping, "a dictionary")
        asked = {match_name("option", key, ["level"]): value for key, value in options.items()}
        super().reset(seed=seed)
        drawn = self._levels[int(self.np_random.integers(len(self._levels)))]
        level = drawn if asked.get("level") is None else asked["level"]
        game_seed = int(self.np_random.integers(1 << 32)) if seed is None else seed
        self.game = new_game(self._kit.name, level, seed=game_seed, **self._game_options)
        self._reward_sum = self._encoder.total_reward(self.game)
        return self._observe(), self._info(illegal=False)

    def step(self, action: Any) -> tuple[Arrays, float, bool, bool, Json]:
        game, count = self.game, self._encoder.action_count
        if game.status != "playing":
            raise IllegalAction(f"the game is already {game.status}; call reset")
        try:
            number = as_integer("action", action)
        except BadRequest:
            number = -1
        if not 0 <= number < count:
            raise IllegalAction(f"unknown action {action!r}; expected 0 to {count - 1}")
        chosen = self.choices.get(number)
        if command := chosen or self._idle:
            for _ in range(self.frame_skip):
                game.step(command)
                if game.status != "playing":
                    break
                command = self._encoder.held_action(game, command)
        before, self._reward_sum = self._reward_sum, self._encoder.total_reward(game)
        reward = self._reward_sum - before + FINAL_REWARDS.get(game.status, 0.0)
        return self._observe(), reward, game.status != "playing", False, self._info(not chosen)

    def render(self) -> Any:
        return render(self.game) if self.render_mode else None

    def action_masks(self) -> NDArray[np.bool_]:
        """Return the mask of legal actions. Maskable learners call a method of this name."""
        return self._mask.astype(np.bool_)

    def _observe(self) -> Arrays:
        encoder, game = self._encoder, self.game
        arrays: Arrays = {"grid": np.ndarray(self._grid_shape, np.uint8, encoder.encode_grid(game))}
        for name, numbers in encoder.encode_arrays(game).items():
            arrays[name] = np.array(numbers, np.int32).reshape(encoder.arrays[name].shape)
        return arrays

    def _info(self, illegal: bool) -> Json:
        game = self.game
        choices = self._encoder.numbered_actions(game) if game.status == "playing" else {}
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


def _as_level_list(levels: Any) -> list[PathLike]:
    """Return the `level` argument, which may be none, one or many, as a list."""
    is_one = isinstance(levels, str | bytes | os.PathLike) or not np.iterable(levels)
    return [as_level(each) for each in ([levels] if is_one else levels) if each is not None]


def _observation_space(encoder: ArrayEncoder[Any]) -> spaces.Dict:
    boxes: dict[str, spaces.Space[Any]] = {}
    for name, (shape, columns) in encoder.arrays.items():
        low, high = (np.full(shape, ends, np.int32) for ends in zip(*columns, strict=True))
        boxes[name] = spaces.Box(low, high, dtype=np.int32)
    planes = [np.full((encoder.height, encoder.width), most) for most in encoder.planes.values()]
    boxes["grid"] = spaces.Box(0, np.array(planes, np.uint8), dtype=np.uint8)
    return spaces.Dict(boxes)


for _name in LISTINGS:
    gymnasium.register(
        f"textquest/{_name.capitalize()}-v0",
        entry_point=f"{__name__}:TextquestEnv",
        max_episode_steps=EPISODE_STEPS,
        kwargs={"game": _name},
    )
