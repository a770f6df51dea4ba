"""Measure the ansi display against ncurses. Exit with 1 on a miss.

The frames are those of REPLAYS, or else of Crystal's recorded solutions on Normal.
"""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import click

from textquest.core.errors import TextquestError
from textquest.core.limits import SMALLEST_SCREEN
from textquest.store.replay_files import SUFFIX, read_replay
from textquest.term.display import DISPLAYS

from . import frame_costs
from .frame_costs import ALL, Costs

SOLUTIONS = Path(__file__).parents[2] / "levels" / "crystal" / "solutions"
LARGE_SCREEN = (160, 48)
# These are shares of ncurses' bytes, still and scrolling vertically. A missed goal is no failure.
TARGET, GOAL = 0.35, 0.25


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


@click.command(help=__doc__)
@click.argument("replays", nargs=-1, type=click.Path(dir_okay=False, path_type=Path))
@click.option("--large/--no-large", default=True, help="Measure 160x48 as well.")
def main(replays: Sequence[Path], large: bool) -> None:
    try:
        replays = replays or normal_solutions()
        if not replays:
            raise click.UsageError(f"there are no runs on Normal in {SOLUTIONS}; name some replays")
        costs = report_frames(replays, SMALLEST_SCREEN)
        if large:
            report_frames(replays, LARGE_SCREEN)
    except TextquestError as error:
        raise click.ClickException(str(error)) from None
    still, vertical = (ratio(costs, kind, "bytes") for kind in ("still camera", "vertical"))
    targets = [
        Target("bytes with a still camera", still, TARGET),
        Target("bytes while scrolling vertically", vertical, TARGET),
        Target("bytes, as a share of ncurses'", ratio(costs, ALL, "bytes"), 0.6),
        Target("bytes while scrolling sideways", ratio(costs, "sideways", "bytes"), 0.4),
        Target("CPU, as a share of curses'", ratio(costs, ALL, "seconds"), 1),
    ]
    click.echo("\n" + "\n".join(map(str, targets)))
    reached = "reached" if max(still, vertical) <= GOAL else "not reached"
    click.echo(f"The goal for the first two, {GOAL}, is {reached}.")
    raise SystemExit(0 if all(target.met for target in targets) else 1)


if __name__ == "__main__":
    main()
