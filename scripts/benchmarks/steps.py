"""Count steps a CPU second under random play, observations and resets included, beside MiniGrid.

It measures Gymnasium at its default settings, and then the Python API on every level. It needs the
extra `peers`. It exits with 1 if the API is under 1.5 times MiniGrid on a level of Crystal or the
dungeon, if a clone is slower than copying MiniGrid, or if memory grows over a million steps.
"""

import copy
import random
import resource
import time
from collections.abc import Callable, Iterator
from importlib import import_module
from itertools import count, islice
from statistics import median
from typing import Any

import click

import textquest
from textquest.games import LISTINGS, load_kit

PEER = "MiniGrid-DoorKey-8x8-v0"
GAMES = ("crystal", "dungeon")
EPISODE = 640  # Steps, as in the peer.
LEAST_RATIO = 1.5
CLONES = 200
SOAK_STEPS, SOAK_SLACK_MB = 1_000_000, 2


def gym_steps(env_id: str) -> Iterator[Any]:
    """Take random legal actions in an environment with its default settings."""
    env, rng = import_module("gymnasium").make(env_id), random.Random(0)
    for seed in count():
        _, info = env.reset(seed=seed)
        over = False
        while not over:
            mask = info.get("action_mask")
            actions = range(int(env.action_space.n)) if mask is None else mask.nonzero()[0]
            *_, terminated, truncated, info = env.step(rng.choice(actions))
            over = terminated or truncated
            yield env.unwrapped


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


def measure(
    steps: Iterator[Any], number: int, clone: Callable[[Any], object]
) -> tuple[float, float]:
    """Return steps a second and microseconds a clone, not counting the loading of the level."""
    state = next(steps)
    started = time.process_time()
    for state in islice(steps, number):  # noqa: B007
        pass
    stepped = time.process_time()
    for _ in range(CLONES):
        clone(state)
    return number / (stepped - started), (time.process_time() - stepped) / CLONES * 1e6


def growth(name: str, level: str) -> float:
    """Return the megabytes by which peak memory rises over the last 800,000 of a million steps."""
    steps, peaks = api_steps(name, level), []
    for share in (SOAK_STEPS // 5, SOAK_STEPS * 4 // 5):
        for _ in islice(steps, share):
            pass
        peaks.append(resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024)
    return peaks[1] - peaks[0]


@click.command(help=__doc__)
@click.option("--steps", default=20_000, show_default=True, help="For each level.")
def main(steps: int) -> None:
    # Memory is measured first, since the peer's imports would hide a small leak.
    grown = {name: growth(name, load_kit(name).level_ids()[-2]) for name in GAMES}
    met = max(grown.values()) <= SOAK_SLACK_MB
    peer, peer_clone = measure(gym_steps(f"minigrid:{PEER}"), steps, copy.deepcopy)
    click.echo(f"{'':<18}{'steps/s':>10}{'ratio':>8}{'clone µs':>10}")
    click.echo(f"{'MiniGrid':<18}{peer:10,.0f}{1:8.2f}{peer_clone:10.1f}\n")
    for name in LISTINGS:
        env_steps = gym_steps(f"textquest.bots.gym:textquest/{name.capitalize()}-v0")
        rate, clone = measure(env_steps, steps, lambda env: env.game.clone())
        click.echo(f"{f'Gymnasium {name}':<18}{rate:10,.0f}{rate / peer:8.2f}{clone:10.1f}")
    click.echo()
    for name in GAMES:
        rates = []
        for level in load_kit(name).built_in_ids():
            rate, clone = measure(api_steps(name, level), steps, lambda game: game.clone())
            click.echo(f"{f'{name} {level}':<18}{rate:10,.0f}{rate / peer:8.2f}{clone:10.1f}")
            met &= rate >= LEAST_RATIO * peer and clone <= peer_clone
            rates.append(rate)
        click.echo(f"{name}: median {median(rates):,.0f}; memory grew {grown[name]:.1f} MB\n")
    click.echo("met" if met else "MISSED")
    raise SystemExit(0 if met else 1)


if __name__ == "__main__":
    main()
