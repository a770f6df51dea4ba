"""Time `textquest chargen npc` making a thousand characters, from start to exit.

Each figure is the best of three runs. Exits with 1 if any is over five seconds.
"""

import subprocess
import sys
import tempfile
import time

import click

LIMIT_SECONDS = 5
COUNT = 1000
RUNS = 3
CASES = (
    "--json",
    "--json --role fighter",
    "--json --role wizard --level 20",
    "--level 3",
    "--html",
)


def seconds(options: str, saves: str) -> float:
    command = f"-m textquest chargen npc --count {COUNT} --seed 1 {options}".split()
    started = time.perf_counter()
    subprocess.run(
        [sys.executable, *command, "--saves", saves], stdout=subprocess.DEVNULL, check=True
    )
    return time.perf_counter() - started


@click.command(help=__doc__)
def main() -> None:
    slowest = 0.0
    with tempfile.TemporaryDirectory() as saves:
        for options in CASES:
            best = min(seconds(options, saves) for _ in range(RUNS))
            slowest = max(slowest, best)
            click.echo(f"{options:<34}{best:5.2f} s")
    raise SystemExit(slowest > LIMIT_SECONDS)


if __name__ == "__main__":
    main()
