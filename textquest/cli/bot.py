"""The `bot` command, which has a bot play a batch of runs."""

import contextlib
import os
import sys
import tempfile
from functools import partial
from pathlib import Path

import click
from tqdm import tqdm

from textquest.bots.batch import TIMEOUT, BatchSettings, PlannedRun, find_bot, plan_runs
from textquest.bots.batch_report import error_lines, table_lines
from textquest.bots.batch_results import BatchResults
from textquest.bots.isolated_bot import IsolatedBot, run_locally
from textquest.bots.single_run import MAX_STEPS
from textquest.bots.whole_run import RETRIES, RunLimits
from textquest.cli import options
from textquest.cli.output import print_error, print_json
from textquest.core.errors import BadRequest, TextquestError
from textquest.core.replay import TO_TOWN
from textquest.core.text import counted
from textquest.games import load_kit

COUNT = click.IntRange(min=1)
FOLDER = click.Path(file_okay=False, path_type=Path)
MAX_JOBS = 128
INTERRUPTED_STATUS = 130  # Shells report this exit status after Ctrl-C.
timeout_option = click.option(
    "--timeout",
    type=options.PositiveNumber(),
    default=TIMEOUT,
    show_default=True,
    metavar="SECONDS",
    help="The longest that a bot may take over one action.",
)


@click.command("bot", epilog=options.GAMES_EPILOG)
@click.argument("game", type=options.GAME)
@click.option(
    "--bot",
    metavar="NAME|FILE.py",
    default="expert",
    show_default=True,
    help="`expert`, `random`, or a file that defines `act(game)`.",
)
@click.option(
    "--level", metavar="ID|FILE|all", multiple=True, help="By default, the first level. May repeat."
)
@options.pack_option
@click.option("--password", metavar="TEXT", help="Start at the password's level.")
@click.option("--campaign", is_flag=True, help="Play on to the end, with all that carries over.")
@click.option(
    "--retries",
    metavar="N",
    type=click.IntRange(min=0),
    help=f"Deaths allowed in each level of a campaign; {RETRIES} if not given.",
)
@click.option(
    "--daily", metavar="[DATE]", is_flag=False, flag_value="", help="Play a day's endless run."
)
@click.option("--depth", type=COUNT, metavar="N", help="Start an endless run at this depth.")
@click.option("--difficulty", metavar="NAME", help="Normal, if not given.")
@options.party_option
@options.hero_option
@click.option("--seed", type=int, default=0, help="The first run's seed; each run adds one.")
@click.option("--runs", type=COUNT, default=1, metavar="N", help="Runs of each level.")
@click.option(
    "--max-steps",
    metavar="N",
    type=COUNT,
    help=f"Stop a run after this many steps. If not given, each level may take {MAX_STEPS}.",
)
@timeout_option
@click.option(
    "--jobs",
    type=click.IntRange(1, MAX_JOBS),
    default=1,
    metavar="N",
    help="How many bots to run at once.",
)
@click.option("--scheduler", metavar="ADDRESS", help="Run on this Dask distributed cluster.")
@click.option("--watch", is_flag=True, help="Watch the bot play.")
@click.option("--record", type=FOLDER, metavar="DIR", help="Write each run here as a replay.")
@options.json_option
@options.screen_options
def command(
    screen: options.ScreenOptions,
    game: str,
    bot: str,
    level: tuple[str, ...],
    pack: str | None,
    password: str | None,
    campaign: bool,
    retries: int | None,
    daily: str | None,
    depth: int | None,
    difficulty: str | None,
    party: str | None,
    hero: str | None,
    seed: int,
    runs: int,
    max_steps: int | None,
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
    if password is not None and (level or difficulty or party or hero):
        raise click.UsageError("--password can't go with --level, --difficulty, --party or --hero")
    if retries is not None and not campaign:
        raise click.UsageError("--retries goes with --campaign")
    if daily is not None and (seed or runs > 1):
        raise click.UsageError("a daily run has one seed, so it can't go with --seed or --runs")
    hash_seed = os.environ.get("PYTHONHASHSEED") or "0"
    limits = RunLimits(campaign, RETRIES if retries is None else retries, max_steps)
    by_level, seeds = campaign or password is not None, range(seed, seed + runs)
    with options.bad_names_as_usage():
        batch = BatchSettings(
            find_bot(game, bot), limits, timeout, bool(record), by_level, hash_seed
        )
        planned = plan_runs(
            game, list(level), seeds, difficulty, party, password, pack, campaign, hero
        )
        if daily is not None or depth:
            planned = _as_endless(planned, bool(level or password or pack), depth, daily)
    if (campaign or password is not None) and load_kit(game).has_town:
        planned = [run._replace(opening=[TO_TOWN]) for run in planned]
    results = BatchResults(planned, record, campaign)
    results.check_folder([bot, *level, party or ""])
    try:
        if watch:
            _watch(screen, batch, results)
        else:
            _run_batch(batch, results, jobs, scheduler)
    except KeyboardInterrupt:
        _print_results(results, as_json)
        sys.exit(INTERRUPTED_STATUS)
    except TextquestError:
        if results.rows():
            _print_results(results, as_json)
        raise
    _print_results(results, as_json)
    if any("error" in row for row in results.rows()):
        sys.exit(1)


def _as_endless(
    runs: list[PlannedRun], level_given: bool, depth: int | None, daily: str | None
) -> list[PlannedRun]:
    kit = load_kit(runs[0].setup.game)
    with options.as_usage(BadRequest):
        endless = [PlannedRun(kit.endless_setup(run.setup, depth, daily)) for run in runs]
    if level_given and any(run.setup.level != endless[0].setup.level for run in runs):
        raise click.UsageError("--daily and --depth are for the endless mode alone")
    return endless


def _print_results(results: BatchResults, as_json: bool) -> None:
    rows = results.rows()
    if as_json:
        print_json(rows)
    elif rows:
        click.echo("\n".join(table_lines(rows)))
    for line in error_lines(rows, results.tracebacks()):
        print_error(line)
    if results.finished < len(results.runs):
        print_error(f"Stopped after {results.finished:,} of {counted(len(results.runs), 'run')}.")


def _run_batch(batch: BatchSettings, results: BatchResults, jobs: int, address: str | None) -> None:
    if address is None:
        finished = run_locally(batch, results.runs, jobs)
    else:
        from textquest.bots.cluster import run_on_cluster

        report = partial(tqdm.write, file=sys.stderr)
        finished = run_on_cluster(batch, results.runs, address, report)
    bar = tqdm(total=len(results.runs), unit="run", disable=None, leave=False)
    with bar, contextlib.closing(finished):
        for number, result in finished:
            results.add(number, result)
            bar.update()


def _watch(screen: options.ScreenOptions, batch: BatchSettings, results: BatchResults) -> None:
    from textquest.app.replay.bot_viewer import BotViewer

    # What the bot prints is shown afterwards, because it would overwrite the picture.
    with tempfile.TemporaryFile() as output, contextlib.closing(IsolatedBot(batch, output)) as bot:
        with options.interactive_shell(screen) as shell:
            shell.push(BotViewer(shell, bot, results))
        output.seek(0)
        click.echo(output.read().decode(errors="replace"), nl=False, err=True)
