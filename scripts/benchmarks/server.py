"""Measure what players, a race and a full lobby cost `textquest serve`, and its records' speed."""

import asyncio
import sys
from itertools import takewhile

import click
import psutil

from textquest.remote.races.records import MAX_RACERS

from .display import Target
from .server_clients import FULL_RATE, running_server
from .server_play import HEADING, Result, measure_alone, measure_idle, measure_race
from .server_records import measure_records

PARTS = ("players", "race", "lobby", "records")
COUNTS = (5, 25, 45, 50, 75, 100, 200)
MOST_CORES, MOST_MEGABYTES, FEWEST_HELD = 0.02, 40, 100
IDLE_PLAYERS, IDLE_SECONDS, MOST_IDLE_CORES = 100, 30, 0.05  # That time holds two keepalives.
SMALL, FULL = (1_000, 50), (100_000, 5_000)  # Each is a number of scores, and of shelf entries.
MOST_REQUEST_SECONDS = 0.05


def report_players(counts: tuple[int, ...], seconds: float) -> bool:
    """Measure a lone player and then each number. Past the target, stop once they fall behind."""
    print(HEADING)
    results: list[Result] = []
    with running_server(max(counts)) as server:
        for count in sorted({1, *counts}):
            results.append(asyncio.run(measure_alone(server, count, seconds)))
            print(results[-1].row(), flush=True)
            if count >= FEWEST_HELD and not results[-1].keeps_up_with(results[0]):
                break
    lone = results[0]
    held = [lone, *takewhile(lambda result: result.keeps_up_with(lone), results[1:])][-1]
    print(f"\nIt held {held.players} players on {psutil.cpu_count()} cores, clients included.")
    print(f"The relay's one process then took {held.relaying:.2%} of a core for each, ", end="")
    print(f"so with cores to spare it could carry about {1 / held.relaying:.0f}.")
    # The lone player is only the standard for frames, unless there is no other run.
    cores = max(result.cores for result in results[1:] or results)
    missed = [result for result in results if not result.keeps_up_with(lone)]
    targets = [
        Target("per cent of a core for each player", cores * 100, MOST_CORES * 100),
        Target("private MB", max(result.private_bytes for result in results) / 1e6, MOST_MEGABYTES),
        Target(
            f"runs of up to {FEWEST_HELD} players that fell behind",
            sum(result.players <= FEWEST_HELD for result in missed),
            0,
        ),
    ]
    print(*targets, sep="\n", end="\n\n")
    return not all(target.met for target in targets)


def report_race(seconds: float) -> bool:
    """Measure a full race, beside as many players who are each alone."""
    print(HEADING)
    with running_server(MAX_RACERS) as server:
        print(asyncio.run(measure_alone(server, MAX_RACERS, seconds)).row(", alone"), flush=True)
        race = asyncio.run(measure_race(server, MAX_RACERS, seconds))
    print(race.row(", in one race"), end="\n\n")
    return race.slowest_ticks < FULL_RATE


def report_lobby() -> bool:
    with running_server(IDLE_PLAYERS) as server:
        cores, own = asyncio.run(measure_idle(server, IDLE_PLAYERS, IDLE_SECONDS))
    print(f"{IDLE_PLAYERS} idle players in the lobby take {cores:.2%} of a core together, ", end="")
    print(f"of which the server's own process takes {own:.2%}.\n", flush=True)
    return cores >= MOST_IDLE_CORES


def report_records() -> bool:
    small, full = measure_records(*SMALL), measure_records(*FULL)
    sizes = (f"{scores:,} scores and {entries:,} entries" for scores, entries in (SMALL, FULL))
    print("| Milliseconds | With {} | With {} | Of that, CPU |\n".format(*sizes) + "|---" * 4 + "|")
    for name, (clock, cpu) in full.items():
        print(f"| {name} | {small[name][0] * 1e3:.1f} | {clock * 1e3:.1f} | {cpu * 1e3:.1f} |")
    return any(clock > MOST_REQUEST_SECONDS for clock, _ in full.values())


@click.command(help=__doc__)
@click.argument("players", type=click.IntRange(min=1), nargs=-1)
@click.option("--seconds", default=10.0, show_default=True, help="Of play, for each number.")
@click.option("--part", "parts", type=click.Choice(PARTS), multiple=True, default=PARTS)
def main(players: tuple[int, ...], seconds: float, parts: tuple[str, ...]) -> None:
    missed = [
        "players" in parts and report_players(players or COUNTS, seconds),
        "race" in parts and report_race(seconds),
        "lobby" in parts and report_lobby(),
        "records" in parts and report_records(),
    ]
    sys.exit(1 if any(missed) else 0)


if __name__ == "__main__":
    main()
