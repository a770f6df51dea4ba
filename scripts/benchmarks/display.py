"""Measure the ansi display against ncurses, and the program's start. Exit with 1 on a miss.

The frames are those of REPLAYS, or else of Crystal's recorded solutions on Normal.
"""

from collections.abc import Sequence
from itertools import product
from pathlib import Path
from typing import NamedTuple

import click

from textquest.core.errors import TextquestError
from textquest.core.game import Setup
from textquest.core.limits import SMALLEST_SCREEN
from textquest.games import load_kit
from textquest.store.replay_files import SUFFIX, read_replay
from textquest.term.display import DISPLAYS

from . import frame_costs, startup
from .frame_costs import ALL, Costs

SOLUTIONS = Path(__file__).parents[2] / "levels" / "crystal" / "solutions"
LARGE_SCREEN = (160, 48)
GOAL = 1 / 3  # Of ncurses' bytes. It is reported, but missing it is no failure.


class Target(NamedTuple):
    what: str
    measured: float
    limit: float

    @property
    def met(self) -> bool:
        return self.measured <= self.limit

    def __str__(self) -> str:
        verdict = "met" if self.met else "MISSED"
        return f"{verdict:<8}{self.what}: {self.measured:.3g}, at most {self.limit:.3g}"


def normal_solutions() -> list[Path]:
    paths = sorted(SOLUTIONS.glob(f"*{SUFFIX}"))
    return [path for path in paths if read_replay(path).setup.difficulty == "normal"]


def report_frames(replays: Sequence[Path], size: tuple[int, int]) -> Costs:
    costs = frame_costs.measure(replays, size)
    columns = "".join(f"{name:>8}" for name in (*DISPLAYS, "ratio"))
    click.echo(f"\n{'{}x{}'.format(*size):<22}{'bytes a frame':>24}{'CPU ms a frame':>24}")
    click.echo(f"{'frames':>22}{columns}{columns}")
    for kind, cost in costs.items():
        frames = cost["ansi"].frames
        sizes = "".join(f"{cost[name].bytes / frames:8.0f}" for name in DISPLAYS)
        times = "".join(f"{cost[name].seconds * 1000 / frames:8.3f}" for name in DISPLAYS)
        size_ratio, time_ratio = (ratio(costs, kind, what) for what in ("bytes", "seconds"))
        click.echo(f"{kind:<14}{frames:8}{sizes}{size_ratio:8.2f}{times}{time_ratio:8.2f}")
    return costs


def ratio(costs: Costs, kind: str, what: str) -> float:
    """Return our cost divided by curses'. With no such frames it is NaN, which fails a target."""
    ours, theirs = (getattr(costs[kind][name], what) if kind in costs else 0 for name in DISPLAYS)
    return ours / theirs if theirs else float("nan")


def report_starts(runs: int) -> list[Target]:
    kit = load_kit("crystal")
    level = kit.level_ids()[0]
    commands = {
        "launcher": [],
        "practice": ["play", "crystal", "--level", level],
        "saved game": ["play", "--password", str(kit.password(Setup("crystal", level)))],
    }
    click.echo(f"{f'Median of {runs} starts':<22}{'first frame ms':>16}{'CPU ms':>8}{'peak MB':>9}")
    cases = list(product(commands, DISPLAYS))
    arguments = [[*commands[name], "--display", display] for name, display in cases]
    starts = startup.measure(arguments, runs)
    for (name, display), start in zip(cases, starts, strict=True):
        times = f"{start.seconds * 1000:16.0f}{start.cpu_seconds * 1000:8.0f}"
        click.echo(f"{name:<14}{display:<8}{times}{start.peak_bytes / 1e6:9.1f}")
    return [
        Target("slowest first frame, ms", max(start.seconds for start in starts) * 1000, 300),
        Target("peak memory, MB", max(start.peak_bytes for start in starts) / 1e6, 50),
    ]


@click.command(help=__doc__)
@click.argument("replays", nargs=-1, type=click.Path(dir_okay=False, path_type=Path))
@click.option("--runs", type=click.IntRange(min=1), default=7, help="Starts to take the median of.")
@click.option("--large/--no-large", default=True, help="Measure 160x48 as well.")
def main(replays: Sequence[Path], runs: int, large: bool) -> None:
    try:
        replays = replays or normal_solutions()
        if not replays:
            raise click.UsageError(f"there are no runs on Normal in {SOLUTIONS}; name some replays")
        # A child's peak memory counts from its parent's, so this goes while we are still small.
        start_targets = report_starts(runs)
        costs = report_frames(replays, SMALLEST_SCREEN)
        if large:
            report_frames(replays, LARGE_SCREEN)
    except TextquestError as error:
        raise click.ClickException(str(error)) from None
    targets = [
        Target("bytes, as a share of ncurses'", ratio(costs, ALL, "bytes"), 0.6),
        Target("bytes while scrolling sideways", ratio(costs, "sideways", "bytes"), 0.4),
        Target("CPU, as a share of curses'", ratio(costs, ALL, "seconds"), 1),
        *start_targets,
    ]
    click.echo("\n" + "\n".join(map(str, targets)))
    reached = "reached" if targets[0].measured <= GOAL else "not reached"
    click.echo(f"The long-term goal, a third of ncurses' bytes, is {reached}.")
    raise SystemExit(0 if all(target.met for target in targets) else 1)


if __name__ == "__main__":
    main()
