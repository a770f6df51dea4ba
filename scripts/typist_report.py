"""Measure what a keyboard without releases costs a simulated person, in time and in hearts.

python scripts/typist_report.py crystal dungeon --seeds 3

The person plays every level on each of six keyboards in flow mode and in hold mode, and with
releases. It exits with 1 if flow mode misses a target or leaves a level unwon.
"""

from collections import defaultdict
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from itertools import product
from typing import NamedTuple

import click
from reports.crystal_typist import CrystalTypist
from reports.dungeon_typist import DungeonTypist
from reports.simulated_keyboard import KeyboardKind
from reports.typist import TypedRun

from textquest.core.limits import TICKS_PER_SECOND
from textquest.games import load_kit

TYPISTS = {"crystal": CrystalTypist, "dungeon": DungeonTypist}
MAX_MINUTES = {"crystal": 8, "dungeon": 12}  # A run that takes longer counts as not won.
KEYBOARDS = [KeyboardKind(*timing) for timing in product((250, 400, 660), (33, 83))]
MAX_TIME_RATIO, MAX_HEARTS_RATIO = 1.15, 1.25


class Setup(NamedTuple):
    mode: str
    keyboard: KeyboardKind


RELEASES = Setup("auto", KeyboardKind(400, 33, releases=True))


def play_level(game: str, seeds: dict[Setup, int], level: str) -> dict[Setup, list[TypedRun]]:
    def run(setup: Setup, seed: int) -> TypedRun:
        start = load_kit(game).new_game(level, seed, "normal")
        typist = TYPISTS[game](start, setup.keyboard, setup.mode, seed)
        result: TypedRun = typist.play(MAX_MINUTES[game] * 60 * TICKS_PER_SECOND)
        if not result.won:
            click.echo(f"Not won: {game} {level}, seed {seed}, {setup}", err=True)
        return result

    return {setup: [run(setup, seed) for seed in range(count)] for setup, count in seeds.items()}


def report(game: str, seeds: dict[Setup, int]) -> bool:
    """Print a game's table, and return whether flow mode meets its targets."""
    runs: dict[Setup, list[TypedRun]] = defaultdict(list)
    with ProcessPoolExecutor() as pool:
        for level in pool.map(partial(play_level, game, seeds), load_kit(game).level_ids()):
            for setup, results in level.items():
                runs[setup] += results
    seconds = {s: sum(r.ticks for r in runs[s]) / seeds[s] / TICKS_PER_SECOND for s in seeds}
    hearts = {s: sum(r.hearts_lost for r in runs[s]) / seeds[s] for s in seeds}
    click.echo(f"\n{game}: mode, delay, repeat, runs won, total seconds and hearts, longest run")
    met = True
    for setup in seeds:
        won = sum(run.won for run in runs[setup])
        longest = max(run.ticks for run in runs[setup]) / TICKS_PER_SECOND
        slower, hurt = seconds[setup] / seconds[RELEASES], hearts[setup] / hearts[RELEASES]
        if setup.mode == "flow":
            met &= won == len(runs[setup]) and slower <= MAX_TIME_RATIO and hurt <= MAX_HEARTS_RATIO
        click.echo(
            f"{'releases' if setup == RELEASES else setup.mode:<9}{setup.keyboard.delay:>4}"
            f"{setup.keyboard.interval:>4}{won:>5}/{len(runs[setup]):<4}"
            f"{seconds[setup]:>7.0f} ({slower:.2f}){hearts[setup]:>8.1f} ({hurt:.2f})"
            f"{longest:>6.0f} s"
        )
    return met


@click.command(help=__doc__)
@click.argument("games", nargs=-1, required=True, type=click.Choice(list(TYPISTS)))
@click.option(
    "--seeds", default=3, help="Runs of each level in flow mode. Releases get twice that."
)
@click.option("--hold-seeds", default=1, help="Runs of each level in hold mode.")
def main(games: tuple[str, ...], seeds: int, hold_seeds: int) -> None:
    counts = {RELEASES: 2 * seeds}
    for mode, count in (("flow", seeds), ("hold", hold_seeds)):
        counts |= {Setup(mode, keyboard): count for keyboard in KEYBOARDS if count}
    results = [report(game, counts) for game in games]
    click.echo("\nFlow mode meets its targets." if all(results) else "\nMISSED")
    raise SystemExit(not all(results))


if __name__ == "__main__":
    main()
