"""`textquest bot`."""

from pathlib import Path

import click
from tqdm import tqdm

from textquest.api import new_game
from textquest.bots.runs import MAX_STEPS, make_bot, play
from textquest.canvas.width import pad, width
from textquest.cli.options import GAME, json_option, names_are_usage, print_json
from textquest.core.game import Game, Json
from textquest.core.text import printable
from textquest.games import load_kit
from textquest.store.files import unused
from textquest.store.replays import SUFFIX, write_replay

COLUMNS = ("level", "seed", "status", "ticks", "score", "digest")


@click.command("bot")
@click.argument("game", type=GAME)
@click.option("--bot", "name", metavar="NAME", default="expert", show_default=True)
@click.option("--level", metavar="ID|FILE|all", help="The first, if not given.")
@click.option("--difficulty", metavar="NAME", help="Normal, if not given.")
@click.option("--party", metavar="NAME|FILE", help="For tactics; by default, the solution's.")
@click.option("--seed", type=int, default=0, help="The first run's seed; each next adds one.")
@click.option("--runs", type=click.IntRange(min=1), default=1, help="For each level.")
@click.option("--max-steps", type=click.IntRange(min=1), default=MAX_STEPS, show_default=True)
@click.option(
    "--record",
    type=click.Path(file_okay=False, path_type=Path),
    metavar="DIR",
    help="Write each run here as a replay.",
)
@json_option
def command(
    game: str,
    name: str,
    level: str | None,
    difficulty: str | None,
    party: str | None,
    seed: int,
    runs: int,
    max_steps: int,
    record: Path | None,
    as_json: bool,
) -> None:
    """Let a bot play."""
    kit = load_kit(game)
    levels = kit.level_ids() if level and level.lower() == "all" else [level]
    jobs = [(each, seed + run) for each in levels for run in range(runs)]
    results: list[Json] = []
    for each, luck in tqdm(jobs, unit="run", disable=None, leave=False):
        with names_are_usage():
            played = new_game(game, each, seed=luck, difficulty=difficulty, party=party)
            bot = make_bot(game, name, luck)
        recorder = play(played, bot, max_steps)
        if record:
            path = record / _file_name(played, luck if runs > 1 else None)
            if played.status != "won":
                path = unused(path)  # A failure never takes the place of an earlier run.
            write_replay(path, kit.replay_of(recorder), keep_previous=False)
        row = played.setup.level, luck, played.status, played.tick, played.score, played.digest()
        results.append(dict(zip(COLUMNS, row, strict=True)))
    if as_json:
        print_json(results)
    else:
        _print_table(results)


def _file_name(game: Game, seed: int | None) -> str:
    setup = game.setup
    parts = [Path(setup.level).stem]
    parts += [setup.difficulty] if setup.difficulty != "normal" else []
    parts += [f"seed{seed}"] if seed is not None else []
    return ".".join(parts) + SUFFIX


def _print_table(results: list[Json]) -> None:
    rows = [COLUMNS, *([printable(str(value)) for value in row.values()] for row in results)]
    widths = [max(map(width, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        click.echo("  ".join(map(pad, row, widths)).rstrip())
