"""The Gymnasium environment, which checks its arguments and ties the other parts together."""

import math
import os
from collections.abc import Iterable, Mapping, Sequence
from numbers import Real
from pathlib import Path
from typing import Any, SupportsIndex

import gymnasium
import numpy as np
from numpy.typing import NDArray

from textquest.api import Level, PathLike, new_game, open_pack, render
from textquest.bots.gym.actions import FactoredActions, NumberedActions
from textquest.bots.gym.episode import Episode, EpisodeSettings
from textquest.bots.gym.observations import Arrays, RawObserver, ScaledObserver
from textquest.bots.gym.screen import Screen
from textquest.bots.single_run import expand_levels
from textquest.core.argument_checks import (
    as_integer,
    as_level,
    as_name_or_path,
    bad_argument,
    require,
)
from textquest.core.errors import BadRequest, IllegalAction, match_name
from textquest.core.game import Event, Game, Json
from textquest.core.limits import MAP_SIDE, TICKS_PER_SECOND
from textquest.core.rng import as_seed
from textquest.games import load_kit
from textquest.store.atomic_files import unused_path
from textquest.store.data_folder import expand_home
from textquest.store.output_checks import check_replay_output
from textquest.store.replay_files import SUFFIX

FRAME_SKIP = 4  # A tapped key counts as held for this many ticks, which is one step of a hero.
IDLE = "wait"
RENDER_MODES = ["ansi", "human", "rgb_array"]


class TextquestEnv(gymnasium.Env[Any, Any]):
    """A Gymnasium environment for one game. `textquest help bots` has its spaces and rewards."""

    metadata: Json = {"render_modes": RENDER_MODES, "render_fps": TICKS_PER_SECOND}  # noqa: RUF012

    def __init__(
        self,
        game: str,
        level: Level | Iterable[Level] | None = None,
        difficulty: str | None = None,
        party: PathLike | None = None,
        frame_skip: SupportsIndex | None = None,
        render_mode: str | None = None,
        *,
        password: str | None = None,
        pack: PathLike | None = None,
        hero: str | None = None,
        campaign: bool = False,
        whole_run: bool = False,
        retries: SupportsIndex = 0,
        record: PathLike | None = None,
        progress_reward: float = 0.0,
        factored: bool = False,
        scaled: bool = False,
        view: Sequence[SupportsIndex] | None = None,
        arrays: Iterable[str] | None = None,
    ) -> None:
        self._kit = kit = load_kit(game)
        self._game_options: Json = {"difficulty": difficulty, "party": party, "password": password}
        self._game_options |= {"pack": pack, "hero": hero}
        levels, opened = _as_level_list(level), open_pack(pack, game)
        implied = not levels and (password is not None or hero is not None)
        self._levels: Sequence[PathLike | None] = (
            [None] if implied else expand_levels(game, levels, opened)
        )
        for each in reversed(self._levels):  # A bad level fails now, and not at some later reset.
            first = new_game(game, each, **self._game_options)

        flags = {"campaign": campaign, "whole_run": whole_run, "factored": factored}
        for name, flag in (flags | {"scaled": scaled}).items():
            if not isinstance(flag, bool | np.bool_):
                raise bad_argument(name, flag, "True or False")
        if whole_run and not all(each in kit.generated_ids for each in self._levels):
            raise BadRequest("a whole run's arrays and actions are for the endless mode alone")
        encoder = kit.endless_encoder() if whole_run else kit.array_encoder(first.setup.content)
        self._encoder = encoder
        if factored and not encoder.factor_sizes:
            raise BadRequest(f"{kit.name} has no factored actions")
        if view is not None:
            encoder.set_view(*_as_view(view))
        settings = _episode_settings(campaign, retries, progress_reward, record)
        self._settings = settings._replace(ends_at_win=bool(whole_run))

        self._episode = Episode(first, encoder, self._settings)
        self._idle = IDLE if IDLE in first.legal_actions() else None
        self.frame_skip = _as_frame_skip(frame_skip, real_time=bool(self._idle))

        self.render_mode = render_mode and match_name("render mode", render_mode, RENDER_MODES)
        self._screen = Screen(first) if self.render_mode in ("human", "rgb_array") else None
        fps = max(TICKS_PER_SECOND // (self.frame_skip * kit.ticks_per_step), 1)
        self.metadata = {**self.metadata, "render_fps": fps}

        raw = RawObserver(encoder, arrays)
        self._observer = ScaledObserver(raw) if scaled else raw
        self._actions = FactoredActions(encoder) if factored else NumberedActions(encoder)
        self.observation_space, self.action_space = self._observer.space, self._actions.space

    @property
    def game(self) -> Game:
        game: Game = self._episode.run.game
        return game

    @game.setter
    def game(self, game: Game) -> None:
        self._episode.run.game = game

    @property
    def choices(self) -> Mapping[Any, str]:
        """The game's legal actions, keyed by what `step` takes for each."""
        return self._actions.choices

    @property
    def columns(self) -> dict[str, list[str]]:
        """For each array that has them, the JSON observation's name for each column."""
        arrays = self._encoder.arrays.items()
        return {name: list(spec.fields) for name, spec in arrays if spec.fields}

    def reset(
        self, *, seed: SupportsIndex | None = None, options: Json | None = None
    ) -> tuple[Arrays, Json]:
        seed = None if seed is None else as_seed(seed)
        options = {} if options is None else options
        require("options", options, Mapping, "a dictionary")
        asked = {match_name("option", key, ["level"]): value for key, value in options.items()}
        self._episode.save()
        super().reset(seed=seed)
        drawn = self._levels[int(self.np_random.integers(len(self._levels)))]
        level = drawn if asked.get("level") is None else asked["level"]
        game_seed = int(self.np_random.integers(1 << 32)) if seed is None else seed
        game = new_game(self._kit.name, level, seed=game_seed, **self._game_options)
        self._episode = Episode(game, self._encoder, self._settings)
        if self._screen:
            self._screen.start(game)
        return self._report(game, [], illegal=False)

    def step(self, action: Any) -> tuple[Arrays, float, bool, bool, Json]:
        episode, screen = self._episode, self._screen
        played = episode.run.game
        if played.status != "playing":
            raise IllegalAction(f"the game is already {played.status}; call reset")
        chosen = self._actions.decode(action)
        command, on_tick = chosen or self._idle, screen.update if screen else None
        events = episode.hold(command, self.frame_skip, on_tick) if command else []
        reward, game = episode.end_step(), episode.run.game
        if screen and game is not played:
            screen.start(game)
        if terminated := game.status != "playing":
            episode.save()
        observation, info = self._report(game, events, illegal=not chosen)
        if game is not played and "events" in observation:  # They happened round the old hero.
            observation["events"] = self._observer.observe(played, events)["events"]
        return observation, reward, terminated, False, info

    def render(self) -> Any:
        if not self._screen:
            return render(self.game) if self.render_mode else None
        if self.render_mode == "rgb_array":
            return self._screen.image(self.game)
        return self._screen.show(self.game, self.metadata["render_fps"])

    def close(self) -> None:
        self._episode.save()

    def action_masks(self) -> NDArray[np.bool_]:
        """Return the mask of legal actions. Maskable learners call a method of this name."""
        return self._actions.mask.astype(np.bool_)

    def _report(self, game: Game, events: list[Event], illegal: bool) -> tuple[Arrays, Json]:
        if self.render_mode == "human":
            self.render()
        info = self._episode.info()
        info["action_mask"], info["illegal"] = self._actions.update(game), illegal
        return self._observer.observe(game, events), info


def _as_level_list(levels: Any) -> list[PathLike]:
    """Return the `level` argument, which may be none, one or many, as a list."""
    is_one = isinstance(levels, str | bytes | os.PathLike) or not np.iterable(levels)
    return [as_level(each) for each in ([levels] if is_one else levels) if each is not None]


def _as_frame_skip(given: SupportsIndex | None, real_time: bool) -> int:
    if given is None:
        return FRAME_SKIP if real_time else 1
    expected = "a whole number, 1 or more" if real_time else "1 in a game of turns"
    skip = as_integer("frame_skip", given, expected)
    if skip < 1 or (skip > 1 and not real_time):
        raise bad_argument("frame_skip", given, expected)
    return skip


def _as_view(view: Any) -> list[int]:
    expected = f"a width and a height, each 1 to {MAP_SIDE:,}"
    sides = [as_integer("view", side, expected) for side in view] if np.iterable(view) else []
    if len(sides) != 2 or not all(1 <= side <= MAP_SIDE for side in sides):
        raise bad_argument("view", view, expected)
    return sides


def _episode_settings(
    campaign: bool, retries: SupportsIndex, progress_reward: Any, record: PathLike | None
) -> EpisodeSettings:
    deaths = as_integer("retries", retries)
    if deaths < 0 or (deaths and not campaign):
        raise bad_argument("retries", retries, "0 or more" if campaign else "0, or campaign=True")
    is_number = isinstance(progress_reward, Real) and not isinstance(progress_reward, bool)
    if not is_number or not math.isfinite(progress_reward):
        raise bad_argument("progress_reward", progress_reward, "a reward for a cell, such as 0.01")
    folder = None
    if record is not None:
        folder = Path(expand_home(str(as_name_or_path("record", record, "a folder")))).absolute()
        check_replay_output(unused_path(folder / f"run{SUFFIX}"))
    return EpisodeSettings(bool(campaign), deaths, float(progress_reward), folder)
