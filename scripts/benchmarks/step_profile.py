"""Profiling a Gymnasium step, by playing the same actions with more and more of its layers."""

import time
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

import gymnasium

import textquest
from textquest.bots.gym.actions import NumberedActions
from textquest.bots.gym.episode import Episode, EpisodeSettings
from textquest.bots.gym.observations import RawObserver
from textquest.games import load_kit

LAYERS = ("rules", "mask", "bytes", "NumPy", "the rest")
RULES, MASK, BYTES, NUMPY, WHOLE = range(len(LAYERS))
ROUNDS = 5  # The fastest of these counts.


class Step(NamedTuple):
    number: int
    command: str


def profile(name: str, env_id: str, actions: Sequence[int]) -> list[float]:
    """Return the microseconds that each of `LAYERS` adds to a step."""
    env = gymnasium.make(env_id)
    episodes = _episodes(env, actions)
    rounds = [
        [_seconds(name, env, episodes, layer) for layer in range(len(LAYERS))]
        for _ in range(ROUNDS)
    ]
    totals = [min(times) * 1e6 / len(actions) for times in zip(*rounds, strict=True)]
    return [after - before for before, after in pairwise([0.0, *totals])]


def _episodes(env: gymnasium.Env[object, int], actions: Sequence[int]) -> list[list[Step]]:
    """Split the actions into episodes, each of which has its place in the list as its seed."""
    episodes: list[list[Step]] = []
    over = True
    for action in actions:
        if over:
            env.reset(seed=len(episodes))
            episodes.append([])
        episodes[-1].append(Step(action, env.get_wrapper_attr("choices")[action]))
        over = any(env.step(action)[2:4])
    return episodes


def _seconds(
    name: str, env: gymnasium.Env[object, int], episodes: list[list[Step]], layer: int
) -> float:
    encoder, ticks = load_kit(name).array_encoder(None), env.get_wrapper_attr("frame_skip")
    masks, observer = NumberedActions(encoder), RawObserver(encoder, None)
    encode = observer.observe if layer == NUMPY else encoder.encode
    started = time.process_time()
    for seed, steps in enumerate(episodes):
        if layer == WHOLE:
            env.reset(seed=seed)
            for number, _ in steps:
                env.step(number)
            continue
        game = textquest.new_game(name, seed=seed)
        episode = Episode(game, encoder, EpisodeSettings(False, 0, 0.0, None))
        for _, command in steps:
            events = episode.hold(command, ticks, None)
            if layer >= MASK:
                masks.update(game)
            if layer >= BYTES:
                encode(game, events)
    return time.process_time() - started
