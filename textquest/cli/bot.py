"""`textquest bot`."""

import contextlib
import os
import sys
import tempfile
from collections import Counter
from pathlib import Path

import click
from tqdm import tqdm

from textquest.bots.batch import (
    TIMEOUT,
    BatchSettings,
    PlannedRun,
    RunResult,
    find_bot,
    plan_runs,
    result_row,
)
from textquest.bots.isolated_bot import IsolatedBot, run_locally
from textquest.bots.single_run import MAX_STEPS
from textquest.canvas.text_width import pad, width
from textquest.cli import options
from textquest.cli.options import (
    GAME,
    GAMES_EPILOG,
    ScreenOptions,
    bad_names_as_usage,
    json_option,
    screen_options,
)
from textquest.core.errors import BadFile, TextquestError
from textquest.core.game import Json
from textquest.core.limits import REPLAY_BYTES
from textquest.core.text import counted, printable
from textquest.store.atomic_files import unused_path, write_atomically
from textquest.store.data_folder import expand_home
from textquest.store.output_checks import check_replay_output, is_replay
from textquest.store.replay_files import SUFFIX
from textquest.store.text_files import read_bytes

COLUMNS = ("level", "seed", "status", "ticks", "score", "digest")
MAX_JOBS = 128
INTERRUPTED_STATUS = 130  # The exit status that shells give for Ctrl-C.


@click.command("bot", epilog=GAMES_EPILOG)
@click.argument("game", type=GAME)
@click.option(
    "--bot",
    metavar="NAME|FILE.py",
    default="expert",
    show_default=True,
    help="`expert`, `random`, or a file that defines `act(game)`.",
)
@click.option(
    "--level", metavar="ID|FILE|all", multiple=True, help="The first, if not given. May repeat."
)
@click.option("--difficulty", metavar="NAME", help="Normal, if not given.")
@click.option("--party", metavar="NAME|FILE", help="For tactics; by default, the solution's.")
@click.option("--seed", type=int, default=0, help="The first run's seed; each next adds one.")
@click.option("--runs", type=click.IntRange(min=1), default=1, metavar="N", help="For each level.")
@click.option(
    "--max-steps",
    metavar="N",
    type=click.IntRange(min=1),
    default=MAX_STEPS,
    show_default=True,
    help="Where a run is cut off.",
)
@click.option(
    "--timeout",
    type=click.FloatRange(min=0, min_open=True),
    default=TIMEOUT,
    show_default=True,
    metavar="SECONDS",
    help="The longest that a bot may take over one action.",
)
@click.option(
    "--jobs", type=click.IntRange(1, MAX_JOBS), default=1, metavar="N", help="Local processes."
)
@click.option("--scheduler", metavar="ADDRESS", help="Run on this Dask distributed cluster.")
@click.option("--watch", is_flag=True, help="See it play.")
@click.option(
    "--record",
    type=click.Path(file_okay=False, path_type=Path),
    metavar="DIR",
    help="Write each run here as a replay.",
)
@json_option
@screen_options
def command(
    screen: ScreenOptions,
    game: str,
    bot: str,
    level: tuple[str, ...],
    difficulty: str | None,
    party: str | None,
    seed: int,
    runs: int,
    max_steps: int,
    timeout: float,
    jobs: int,
    scheduler: str | None,
    watch: bool,
    record: Path | None,
    as_json: bool,
) -> None:
    """Let a bot play. `textquest help bots` says how to write one."""
    if (jobs > 1) + (scheduler is not None) + watch > 1:
        raise click.UsageError("choose one of --jobs, --scheduler and --watch")
    if scheduler is not None and not scheduler.strip():
        raise click.UsageError("--scheduler is empty; expected one like tcp://127.0.0.1:8786")
    hash_seed = os.environ.get("PYTHONHASHSEED") or "0"
    with bad_names_as_usage():
        batch = BatchSettings(
            find_bot(game, bot), max_steps, timeout, record is not None, hash_seed
        )
        planned = plan_runs(game, list(level), range(seed, seed + runs), difficulty, party)
    results = Results(planned, record, by_seed=runs > 1)
    results.check_folder([bot, *level, party or ""])
    try:
        if watch:
            _watch(screen, batch, results)
        else:
            _run_batch(batch, results, jobs, scheduler)
    except KeyboardInterrupt:
        results.show(as_json)
        sys.exit(INTERRUPTED_STATUS)
    except TextquestError:
        if results.rows:
            results.show(as_json)
        raise
    results.show(as_json)
    if any("error" in row for row in results.rows.values()):
        sys.exit(1)


class Results:
    """Runs finish in any order, and are shown in the order planned."""

    def __init__(self, runs: list[PlannedRun], folder: Path | None, by_seed: bool) -> None:
        self.runs, self._folder, self._by_seed = runs, folder, by_seed
        self.rows: dict[int, Json] = {}
        self._written: set[Path] = set()

    def check_folder(self, inputs: list[str]) -> None:
        """Refuse a folder that can't be written in, or where a run's file is one of `inputs`."""
        if not self._folder:
            return
        check_replay_output(unused_path(self._folder / f"run{SUFFIX}"))
        files = [file for file in map(expand_home, inputs) if os.path.isfile(file)]  # noqa: PTH113
        for path in (self._folder / self._file_name(run) for run in self.runs):
            if os.path.isfile(path) and any(map(path.samefile, files)):  # noqa: PTH113
                raise BadFile(path, "it is an input, and would be lost; choose another folder")

    def add(self, number: int, result: RunResult) -> None:
        self.rows[number] = result_row(self.runs[number], result)
        if self._folder:
            path = self._folder / self._file_name(self.runs[number])
            # Only a win takes the place of an earlier batch's run, and of nothing else.
            is_new_win = result.status == "won" and path not in self._written
            if not (is_new_win and path.is_file() and is_replay(path)):
                path = unused_path(path)
            data = result.replay.encode()
            if not path.exists() or read_bytes(path, REPLAY_BYTES) != data:
                write_atomically(path, data)
            self._written.add(path)

    def show(self, as_json: bool) -> None:
        rows = [self.rows[number] for number in sorted(self.rows)]
        if as_json:
            options.print_json(rows)
        elif rows:
            _print_table(rows)
        _print_errors(rows)
        if len(rows) < len(self.runs):
            click.echo(
                f"Stopped after {len(rows):,} of {counted(len(self.runs), 'run')}.", err=True
            )

    def _file_name(self, run: PlannedRun) -> str:
        parts = [Path(run.setup.level).stem]
        parts += [run.setup.difficulty] if run.setup.difficulty != "normal" else []
        parts += [f"seed{run.setup.seed}"] if self._by_seed else []
        return ".".join(parts) + SUFFIX


def _run_batch(batch: BatchSettings, results: Results, jobs: int, scheduler: str | None) -> None:
    if scheduler is None:
        outcomes = run_locally(batch, results.runs, jobs)
    else:
        from textquest.bots.cluster import run_on_cluster

        outcomes = run_on_cluster(
            batch, results.runs, scheduler, report=lambda news: tqdm.write(news, sys.stderr)
        )
    bar = tqdm(total=len(results.runs), unit="run", disable=None, leave=False)
    with bar, contextlib.closing(outcomes):
        for number, result in outcomes:
            results.add(number, result)
            bar.update()


def _watch(screen: ScreenOptions, batch: BatchSettings, results: Results) -> None:
    from textquest.app.replay.bot_viewer import BotViewer

    shell, terminal = options.open_shell(screen)
    # What the bot prints is held back, or it would be scrawled over the picture.
    with tempfile.TemporaryFile() as output, contextlib.closing(IsolatedBot(batch, output)) as bot:
        shell.push(BotViewer(shell, bot, results.runs, results.add))
        options.run(shell, terminal)
        output.seek(0)
        click.echo(output.read().decode(errors="replace"), nl=False, err=True)


def _print_table(results: list[Json]) -> None:
    rows = [COLUMNS, *([printable(str(row[name])) for name in COLUMNS] for row in results)]
    widths = [max(map(width, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        click.echo("  ".join(map(pad, row, widths)).rstrip())
    levels: dict[str, list[Json]] = {}
    for result in results:
        levels.setdefault(printable(result["level"]), []).append(result)
    if 1 < len(levels) < len(results):
        click.echo()
        for level, own in levels.items():
            click.echo(f"{pad(level, widths[0])}  {_tally(own)}")
    if len(results) > 1:
        click.echo(f"\n{_tally(results)}")


def _tally(results: list[Json]) -> str:
    statuses, count = Counter(row["status"] for row in results), len(results)
    tally = ", ".join(f"{times:,} {status}" for status, times in statuses.most_common())
    ticks, score = (sum(row[name] for row in results) / count for name in ("ticks", "score"))
    return f"{counted(count, 'run')}: {tally}. Mean ticks {ticks:,.0f}, mean score {score:,.0f}."


def _print_errors(results: list[Json]) -> None:
    """Each different one once."""
    failures: dict[str, list[Json]] = {}
    for row in results:
        if "error" in row:
            failures.setdefault(row["error"], []).append(row)
    for error, (first, *others) in failures.items():
        where = f"level {first['level']}, seed {first['seed']}, tick {first['ticks']}"
        more = f", and {counted(len(others), 'other run')}" if others else ""
        click.echo(printable(f"{error} ({where}{more})"), err=True)
