"""Hunt for faults with random play, random input and damaged files.

PARTS are rules, screens and parsers; all three run if none is named. The same seed does the same
things. Exits with 1 on a fault, and prints the command that repeats it.
"""

import resource
import shlex
import sys
import time
import traceback
from fnmatch import fnmatch

import click
from tqdm import tqdm

from textquest.core.text import counted

from . import fuzz_parsers, fuzz_rules, fuzz_screens
from .trials import Fault, Part, Tally, attempt, schedule

PARTS = {part.name: part for part in (fuzz_rules.PART, fuzz_screens.PART, fuzz_parsers.PART)}
MOST_MEMORY = 3 << 30  # Bytes. A runaway allocation is then a fault, and not the machine's end.
FRAMES_SHOWN = 6


def soak(part: Part, budget: int, seed: int, only: str, round_: int | None) -> bool:
    """Run one part, and say whether it was clean."""
    cases = {name: case for name, case in part.cases().items() if fnmatch(name, only)}
    if not cases:
        raise click.UsageError(f"no case of {part.name} matches {only!r}; see --list")
    tally, kinds, started = Tally(), set(), time.process_time()
    trials = schedule(cases, tally, budget) if round_ is None else ((n, round_) for n in cases)
    try:
        with tqdm(total=budget, desc=part.name, unit=f" {part.unit}", disable=None) as bar:
            for name, number in trials:
                fault = attempt(part, name, cases[name], seed, number, tally)
                if fault and fault.kind not in kinds:
                    kinds.add(fault.kind)
                    bar.write(account_of(part, fault, seed))
                    sys.stdout.flush()
                bar.update(min(tally.done, budget) - bar.n)
    finally:  # After Ctrl-C too.
        seconds = time.process_time() - started
        click.echo(f"{part.name}: {tally.done:,} {part.unit} in {seconds:.0f} CPU seconds")
        for line in part.summary(tally):
            click.echo(f"  {line}")
        click.echo(f"  {counted(tally.faults, 'fault')}, of {counted(len(kinds), 'kind')}")
    return not kinds


def account_of(part: Part, fault: Fault, seed: int) -> str:
    trace = "".join(traceback.format_exception(fault.error, limit=-FRAMES_SHOWN))
    options = "--seed", str(seed), "--only", fault.case, "--round", str(fault.round)
    command = shlex.join(["python", "-m", "scripts.soak", part.name, *options])
    return f"FAULT in {part.name}, {fault.case}\n{trace}To repeat it: {command}\n"


@click.command(help=__doc__)
@click.argument("parts", nargs=-1, type=click.Choice(list(PARTS)), metavar="[PARTS]...")
@click.option("--steps", default=10_000_000, show_default=True, help="For rules.")
@click.option("--inputs", default=100_000, show_default=True, help="For screens.")
@click.option("--mutations", default=20_000, show_default=True, help="For parsers.")
@click.option("--seed", default=0, show_default=True)
@click.option("--only", default="*", help="The cases to run, such as 'dungeon*'.")
@click.option("--round", "round_", type=int, help="Run just this round of each case.")
@click.option("--list", "listing", is_flag=True, help="Name the cases, and run none.")
def main(
    parts: tuple[str, ...], seed: int, only: str, round_: int | None, listing: bool, **budgets: int
) -> None:
    chosen = [PARTS[name] for name in parts or PARTS]
    if listing:
        click.echo("\n".join(f"{part.name}: {name}" for part in chosen for name in part.cases()))
        return
    resource.setrlimit(resource.RLIMIT_DATA, (MOST_MEMORY, MOST_MEMORY))
    clean = [soak(part, budgets[part.unit], seed, only, round_) for part in chosen]
    raise SystemExit(0 if all(clean) else 1)


if __name__ == "__main__":
    main()
