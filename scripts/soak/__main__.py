"""Hunt for faults with random play, random input, damaged files and random rows of tables.

PARTS are rules, runs, screens, words, parsers, tables and server; all run if none is named. The
same seed does the same things. Exits with 1 on a fault, and prints the command that repeats it.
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

from . import (
    fuzz_parsers,
    fuzz_rules,
    fuzz_runs,
    fuzz_screens,
    fuzz_server,
    fuzz_tables,
    fuzz_words,
)
from .trials import Failure, Fuzzer, TrialCounts, run_trial, schedule

FUZZERS = {
    part.FUZZER.name: part.FUZZER
    for part in (
        fuzz_rules,
        fuzz_runs,
        fuzz_screens,
        fuzz_words,
        fuzz_parsers,
        fuzz_tables,
        fuzz_server,
    )
}
MOST_MEMORY = 3 << 30  # Bytes. A runaway allocation is then a fault, and not the machine's end.
FRAMES_SHOWN = 6


def run_fuzzer(fuzzer: Fuzzer, budget: int, seed: int, only: str, round_: int | None) -> bool:
    """Run one fuzzer, and return whether it found no fault."""
    cases = {name: case for name, case in fuzzer.cases().items() if fnmatch(name, only)}
    if not cases:
        raise click.UsageError(f"no case of {fuzzer.name} matches {only!r}; see --list")
    tally, kinds, started = TrialCounts(), set(), time.process_time()
    trials = schedule(cases, tally, budget) if round_ is None else ((n, round_) for n in cases)
    try:
        with tqdm(total=budget, desc=fuzzer.name, unit=f" {fuzzer.unit}", disable=None) as bar:
            for name, number in trials:
                fault = run_trial(fuzzer, name, cases[name], seed, number, tally)
                if fault and fault.kind not in kinds:
                    kinds.add(fault.kind)
                    bar.write(describe_failure(fuzzer, fault, seed))
                    sys.stdout.flush()
                bar.update(min(tally.done, budget) - bar.n)
    finally:  # After Ctrl-C too.
        seconds = time.process_time() - started
        click.echo(f"{fuzzer.name}: {tally.done:,} {fuzzer.unit} in {seconds:.0f} CPU seconds")
        for line in fuzzer.summary(tally):
            click.echo(f"  {line}")
        click.echo(f"  {counted(tally.faults, 'fault')}, of {counted(len(kinds), 'kind')}")
    return not kinds


def describe_failure(fuzzer: Fuzzer, fault: Failure, seed: int) -> str:
    trace = "".join(traceback.format_exception(fault.error, limit=-FRAMES_SHOWN))
    options = "--seed", str(seed), "--only", fault.case, "--round", str(fault.round)
    command = shlex.join(["python", "-m", "scripts.soak", fuzzer.name, *options])
    return f"FAULT in {fuzzer.name}, {fault.case}\n{trace}To repeat it: {command}\n"


@click.command(help=__doc__)
@click.argument("parts", nargs=-1, type=click.Choice(list(FUZZERS)), metavar="[PARTS]...")
@click.option("--steps", default=10_000_000, show_default=True, help="For rules.")
@click.option("--depths", default=1300, show_default=True, help="For runs.")
@click.option("--inputs", default=100_000, show_default=True, help="For screens.")
@click.option("--lines", default=20_000, show_default=True, help="For words.")
@click.option("--mutations", default=20_000, show_default=True, help="For parsers.")
@click.option("--packs", default=1500, show_default=True, help="For tables.")
@click.option("--requests", default=50_000, show_default=True, help="For server.")
@click.option("--seed", default=0, show_default=True)
@click.option("--only", default="*", help="The cases to run, such as 'dungeon*'.")
@click.option("--round", "round_", type=int, help="Run just this round of each case.")
@click.option("--list", "listing", is_flag=True, help="Name the cases, and run none.")
def main(
    parts: tuple[str, ...], seed: int, only: str, round_: int | None, listing: bool, **budgets: int
) -> None:
    chosen = [FUZZERS[name] for name in parts or FUZZERS]
    if listing:
        click.echo(
            "\n".join(f"{fuzzer.name}: {name}" for fuzzer in chosen for name in fuzzer.cases())
        )
        return
    resource.setrlimit(resource.RLIMIT_DATA, (MOST_MEMORY, MOST_MEMORY))
    clean = [run_fuzzer(fuzzer, budgets[fuzzer.unit], seed, only, round_) for fuzzer in chosen]
    raise SystemExit(0 if all(clean) else 1)


if __name__ == "__main__":
    main()
