"""Count steps a CPU second under random play, observations and resets included, beside MiniGrid.

It measures Gymnasium at its default settings, and then the Python API on every level. It needs the
extra `peers`. It exits with 1 if Gymnasium is under 3 times MiniGrid in Crystal or the dungeon, or
under MiniGrid in Quest Creator; if the API is under 1.5 times MiniGrid on a level of Crystal or the
dungeon; if a clone is slower than copying MiniGrid; or if memory grows over a million steps.
"""

import copy
import random
import resource
import time
import timeit
from collections.abc import Callable, Iterator
from functools import partial
from importlib import import_module
from importlib.metadata import version
from inspect import getfile
from itertools import count, islice
from statistics import median
from typing import Any, NamedTuple

import click

import textquest
from textquest.games import load_kit

PEER = "minigrid:MiniGrid-DoorKey-8x8-v0"
GYM_TARGETS = {"crystal": 3.0, "dungeon": 3.0, "tactics": 1.0}
API_GAMES, API_TARGET = ("crystal", "dungeon"), 1.5
EPISODE = 640  # The API's episodes have this many steps, as the peer's do.
ROUNDS = 8  # Each case takes this many turns with the peer, so that a busy moment slows both.
CLONES = 200
SOAK_STEPS, SOAK_SLACK_MB = 1_000_000, 2


class Speed(NamedTuple):
    rate: float  # The unit is steps a CPU second.
    ratio: float  # This is the rate over the peer's in the same rounds.
    clone: float  # The unit is microseconds.


def random_actions(env_id: str, number: int) -> list[int]:
    """Return random legal actions, which `gym_steps` can play again without choosing them."""
    env, rng, seeds = import_module("gymnasium").make(env_id), random.Random(0), count()
    actions, over = [], True
    for _ in range(number):
        if over:
            _, info = env.reset(seed=next(seeds))
        mask = info.get("action_mask")
        legal = range(int(env.action_space.n)) if mask is None else mask.view(bool).nonzero()[0]
        actions.append(int(rng.choice(legal)))
        *_, terminated, truncated, info = env.step(actions[-1])
        over = terminated or truncated
    return actions


def gym_steps(env_id: str, actions: list[int]) -> Iterator[Any]:
    """Play the actions in a new environment with its default settings, over and over."""
    while True:
        env, seeds = import_module("gymnasium").make(env_id), count()
        env.reset(seed=next(seeds))
        for action in actions:
            _, _, terminated, truncated, _ = env.step(action)
            if terminated or truncated:
                env.reset(seed=next(seeds))
            yield env


def api_steps(name: str, level: str) -> Iterator[textquest.Game]:
    rng = random.Random(0)
    for seed in count():
        game = textquest.new_game(name, level, seed=seed)
        game.observe()
        for _ in range(EPISODE):
            game.step(rng.choice(game.legal_actions()))
            game.observe()
            yield game
            if game.status != "playing":
                break


def seconds_for(steps: Iterator[Any], number: int) -> float:
    started = time.process_time()
    for _ in islice(steps, number):
        pass
    return time.process_time() - started


def measure(
    steps: Iterator[Any], number: int, clone: Callable[[Any], object], peer: Iterator[Any]
) -> Speed:
    """Time about `number` steps and a clone, not counting the loading of the level."""
    next(steps)
    share = max(number // ROUNDS, 1)
    rounds = [(seconds_for(steps, share), seconds_for(peer, share)) for _ in range(ROUNDS)]
    ours, theirs = map(sum, zip(*rounds, strict=True))
    cloning = timeit.timeit(partial(clone, next(steps)), timer=time.process_time, number=CLONES)
    return Speed(share * ROUNDS / ours, theirs / ours, cloning / CLONES * 1e6)


def growth(name: str, level: str) -> float:
    """Return the megabytes by which peak memory rises over the last 800,000 of a million steps."""
    steps, peaks = api_steps(name, level), []
    for share in (SOAK_STEPS // 5, SOAK_STEPS * 4 // 5):
        seconds_for(steps, share)
        peaks.append(resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024)
    return peaks[1] - peaks[0]


def report(label: str, speed: Speed, target: float, peer: Speed) -> bool:
    """Print a row, and return whether it meets its targets."""
    met = speed.ratio >= target and speed.clone <= peer.clone
    figures = f"{speed.rate:10,.0f}{speed.ratio:8.2f}{target:8.1f}{speed.clone:10.1f}"
    click.echo(f"{label:<18}{figures}{'' if met else '  missed'}")
    return met


@click.command(help=__doc__)
@click.option("--steps", default=18_000, show_default=True, help="For each game in Gymnasium.")
@click.option("--api-steps", "level_steps", default=20_000, help="For each level in the API.")
@click.option("--memory/--no-memory", default=True, help="Whether to play the million steps.")
def main(steps: int, level_steps: int, memory: bool) -> None:
    plain = getfile(import_module("textquest.games.crystal.rules.game")).endswith(".py")
    click.echo(f"Crystal and the dungeon are {'plain Python' if plain else 'compiled'}.")
    met = True
    for name in API_GAMES if memory else ():  # The peer's imports would hide a small leak.
        grown = growth(name, load_kit(name).level_ids()[-2])
        click.echo(f"{name}: memory grew {grown:.1f} MB")
        met &= grown <= SOAK_SLACK_MB

    peer_steps = gym_steps(PEER, random_actions(PEER, steps))
    peer = measure(peer_steps, steps // 4, lambda env: copy.deepcopy(env.unwrapped), peer_steps)
    click.echo(f"{'':<18}{'steps/s':>10}{'ratio':>8}{'target':>8}{'clone µs':>10}")
    label = f"MiniGrid {version('minigrid')}"  # Its speed differs greatly between versions.
    click.echo(f"{label:<18}{peer.rate:10,.0f}{1:8.2f}{'':8}{peer.clone:10.1f}\n")
    from .step_profile import LAYERS, profile  # It imports Gymnasium, so it waits for the memory.

    for name, target in GYM_TARGETS.items():
        env_id = f"textquest.bots.gym:textquest/{name.capitalize()}-v0"
        env_steps = gym_steps(env_id, actions := random_actions(env_id, steps + 2))
        speed = measure(env_steps, steps, lambda env: env.unwrapped.game.clone(), peer_steps)
        met &= report(f"Gymnasium {name}", speed, target, peer)
        layers = zip(LAYERS, profile(name, env_id, actions[: steps // 3]), strict=True)
        click.echo("  µs: " + ", ".join(f"{layer} {taken:.1f}" for layer, taken in layers))
    for name in API_GAMES:
        click.echo()
        rates = []
        for level in load_kit(name).built_in_ids():
            speed = measure(api_steps(name, level), level_steps, lambda g: g.clone(), peer_steps)
            met &= report(f"{name} {level}", speed, API_TARGET, peer)
            rates.append(speed.rate)
        click.echo(f"{name}: median {median(rates):,.0f}")
    click.echo("met" if met else "MISSED")
    raise SystemExit(0 if met else 1)


if __name__ == "__main__":
    main()
