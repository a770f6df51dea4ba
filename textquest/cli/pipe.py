"""`textquest pipe`."""

import contextlib
import sys
from pathlib import Path

import click

from textquest.bots.pipe import Pipe, lines
from textquest.bots.pipe_recording import PipeRecording
from textquest.cli.options import (
    GAME,
    GAMES_EPILOG,
    ScreenOptions,
    bad_names_as_usage,
    print_json,
    screen_options,
)
from textquest.core.errors import BadRequest
from textquest.core.text import printable


@click.command("pipe", epilog=GAMES_EPILOG)
@click.argument("game", type=GAME)
@click.option("--level", metavar="ID|FILE", help="The first, if not given.")
@click.option("--password", metavar="TEXT", help="Start at the level that this names.")
@click.option("--difficulty", metavar="NAME", help="Normal, if not given.")
@click.option("--party", metavar="NAME|FILE", help="For tactics; by default, the solution's.")
@click.option("--town", is_flag=True, help="For tactics: start in town, to shop first.")
@click.option("--seed", type=int, default=0, help="The monsters' luck.")
@click.option(
    "--record",
    type=click.Path(dir_okay=False, path_type=Path),
    metavar="FILE",
    help="Keep the last level played as a replay.",
)
@screen_options
def command(screen: ScreenOptions, game: str, record: Path | None, **settings: object) -> None:
    """Play by lines of JSON, from any language.

    It writes a line of JSON, and one more for each line that it reads: an action such as `right`,
    or a request such as {"reset": true}. `textquest help bots` has them all. It takes all of
    `play`'s options, though those for the screen and saves change nothing here.
    """
    given = {name: value for name, value in settings.items() if value is not None}
    try:
        with bad_names_as_usage():
            pipe = Pipe(game, given, recording=record is not None)
    except BadRequest as error:
        raise click.UsageError(str(error)) from None
    with PipeRecording(pipe, record, _warn) if record else contextlib.nullcontext():
        print_json(pipe.state())
        for line in lines(sys.stdin.buffer):
            print_json(pipe.answer(line))


def _warn(message: str) -> None:
    click.echo(printable(message), err=True)
