"""Play whole endless runs with five bots, and check that skill and choices matter.

python scripts/endless_report.py --runs 200

Each seed has the next hero in turn. The expert has no reaction time, and the skilled bot has a
very good player's. It exits with 1 if any target is missed.
"""

from collections import Counter
from collections.abc import Iterable, Iterator
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from itertools import combinations
from math import sqrt
from statistics import mean, median

import click
from reports.endless_runs import BOTS, Run, play_run, unfinishable_depths

from textquest.core.text import clock_time
from textquest.games.dungeon.rules.actors import HEART_HP
from textquest.games.dungeon.table_loader import load_tables

WIN_BANDS = {
    "expert": (0.4, 0.8),
    "skilled": (0.4, 0.8),
    "clumsy": (0.05, 0.4),
    "never-dodges": (0, 0.0499),
}
MOST_SHARED = 1 / 3
MOST_WINS_WITH_RELIC = 1 / 2
MOST_DEATHS_ALIKE = 1 / 2  # No depth and no cause may have more than this share of the deaths.
CLEAR_LEAD = 2  # The expert must lead the random chooser by this many standard errors.

Check = tuple[bool, str]


def wins(runs: Iterable[Run]) -> list[Run]:
    return [run for run in runs if run.status == "won"]


def listed(counts: Iterable[tuple[object, object]]) -> str:
    return ", ".join(f"{name} {count}" for name, count in counts) or "none"


def describe(name: str, runs: list[Run]) -> Iterator[str]:
    won, lost = wins(runs), [run for run in runs if run.status == "lost"]
    yield f"{name}: won {len(won)}/{len(runs)}"
    heroes = Counter(run.hero for run in runs)
    by_hero = ((h, f"{sum(run.hero == h for run in won)}/{n}") for h, n in sorted(heroes.items()))
    yield f"  by hero: {listed(by_hero)}"
    if ticks := [run.ticks for run in won]:
        times = (clock_time(round(each(ticks))) for each in (median, min, max))
        yield "  a win takes {} ({} to {})".format(*times)
    yield f"  deaths by depth: {listed(sorted(Counter(f'{r.depth:2}:' for r in lost).items()))}"
    yield f"  deaths by cause: {listed(Counter(run.bane for run in lost).most_common(10))}"
    blows, attacks = mean(run.blows for run in runs), mean(run.attacks for run in runs)
    yield f"  hit by {blows:.1f} of {attacks:.0f} attacks a run"
    depths, causes = Counter[int](), Counter[str]()
    for run in runs:
        for (depth, cause), hp in run.wounds.items():
            depths[depth] += hp
            causes[cause] += hp
    visits = Counter(depth for run in runs for depth in range(1, run.depth + 1))
    each_depth = (f"{depths[depth] / count / HEART_HP:.1f}" for depth, count in visits.items())
    yield f"  hearts lost on each depth: {' '.join(each_depth)}"
    shares = ((cause, f"{hp / causes.total():.0%}") for cause, hp in causes.most_common(10))
    yield f"  wounds by cause: {listed(shares)}"


def relic_lines(runs: list[Run]) -> Iterator[str]:
    won = wins(runs)
    yield f"{'expert':<24}{'offered':>8}{'taken':>8}{'held':>8}{'of wins':>8}"
    for name in load_tables().relics:
        sets = ([r.offered for r in runs], [r.taken for r in runs], [r.relics for r in runs])
        counts = "".join(f"{sum(name in each for each in some):8}" for some in sets)
        yield f"{name:<24}{counts}{sum(name in r.relics for r in won) / max(len(won), 1):8.0%}"


def check_builds(runs: list[Run]) -> Iterator[Check]:
    builds, won = [run.relics for run in runs], wins(runs)
    different = len(set(builds))
    yield different == len(builds), f"{different} of {len(builds)} runs end with different relics"
    pairs = combinations(builds, 2)
    shared = mean([2 * len(a & b) / max(len(a) + len(b), 1) for a, b in pairs] or [0])
    size = mean(map(len, builds))
    yield shared < MOST_SHARED, f"two runs share {shared:.0%} of their {size:.1f} relics"
    for name, count in Counter(name for r in won for name in sorted(r.relics)).most_common(1):
        share = count / len(won)
        yield (
            share <= MOST_WINS_WITH_RELIC,
            f"the commonest relic, {name}, is in {share:.0%} of wins",
        )
    winners, heroes = {run.hero for run in won}, load_tables().heroes
    yield len(winners) == len(heroes), f"{len(winners)} of {len(heroes)} heroes win"


def check_deaths(name: str, runs: list[Run]) -> Iterator[Check]:
    lost = [run for run in runs if run.status == "lost"]
    depths, causes = [str(run.depth) for run in lost], [run.bane for run in lost]
    for what, values in (("depth", depths), ("cause", causes)):
        for value, count in Counter(values).most_common(1):
            text = f"{name}: deaths have {len(set(values))} {what}s, and the commonest ({value})"
            yield count <= MOST_DEATHS_ALIKE * len(lost), f"{text} has {count / len(lost):.0%}"


def check_results(results: dict[str, list[Run]]) -> Iterator[Check]:
    rates = {name: len(wins(runs)) / len(runs) for name, runs in results.items()}
    for name, (low, high) in WIN_BANDS.items():
        if name in rates:
            text = f"{name}: wins {rates[name]:.1%}, for a target of {low:.0%} to {high:.0%}"
            yield low <= rates[name] <= high, text
    for name in ("expert", "skilled", "clumsy"):
        yield from check_deaths(name, results.get(name, []))
    if "expert" in results:
        yield from check_builds(results["expert"])
    if {"expert", "random-choices"} <= rates.keys():
        both = rates["expert"], rates["random-choices"]
        error = sqrt(sum(rate * (1 - rate) for rate in both) / len(results["expert"]))
        text = "the expert wins {:.1%}, and {:.1%} with random choices".format(*both)
        yield both[0] - both[1] > CLEAR_LEAD * error, text
    stalls = [
        (name, f"seed {run.seed} depth {run.depth}")
        for name, runs in results.items()
        for run in runs
        if run.status == "playing"
    ]
    yield not stalls, f"runs that stalled: {listed(stalls)}"


@click.command(help=__doc__)
@click.option("--runs", type=click.IntRange(1), default=200, help="Seeds for each bot; 200.")
@click.option("--seed", "first", default=2000, show_default=True, help="The first seed.")
@click.option("--bot", "bots", type=click.Choice(BOTS), multiple=True, default=list(BOTS))
@click.option("--jobs", type=click.IntRange(1), default=1, help="How many runs to play at once.")
def main(runs: int, first: int, bots: tuple[str, ...], jobs: int) -> None:
    seeds, results = range(first, first + runs), {}
    with ProcessPoolExecutor(jobs) as pool:
        for name in bots:
            results[name] = list(pool.map(partial(play_run, name), seeds))
            click.echo("\n".join([*describe(name, results[name]), ""]))
            if name == "expert":
                click.echo("\n".join([*relic_lines(results[name]), ""]))
        faults = zip(seeds, pool.map(unfinishable_depths, seeds), strict=True)
        unfinishable = [(f"seed {seed}", depths) for seed, depths in faults if depths]
    checks = list(check_results(results))
    checks.append((not unfinishable, f"depths that can't be finished: {listed(unfinishable)}"))
    for met, text in checks:
        click.echo(f"{'met' if met else 'MISSED':<8}{text}")
    raise SystemExit(not all(met for met, _ in checks))


if __name__ == "__main__":
    main()
