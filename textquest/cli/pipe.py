"""The `pipe` command, which lets another program play through standard input and output."""

import contextlib
import sys
from pathlib import Path

import click

from textquest.bots.pipe import Pipe
from textquest.bots.pipe_answers import OBSERVATION, USUAL_FIELDS
from textquest.bots.pipe_recording import PipeRecording
from textquest.bots.pipe_requests import read_lines
from textquest.cli import options
from textquest.cli.output import print_error, print_json
from textquest.core.errors import BadRequest, UnknownName


@click.command("pipe", epilog=options.GAMES_EPILOG)
@click.argument("game", type=options.GAME)
@click.option("--level", metavar="ID|FILE", help="By default, the first level.")
@options.pack_option
@click.option("--password", metavar="TEXT", help="Start at the password's level.")
@click.option("--difficulty", metavar="NAME", help="Normal, if not given.")
@options.party_option
@options.hero_option
@click.option("--town", is_flag=True, help="For tactics: start in town, to shop first.")
@click.option("--seed", type=int, default=0, help="The random seed.")
@click.option(
    "--record",
    type=options.FILE_PATH,
    metavar="FILE",
    help="Keep the run since the last reset as a replay.",
)
@click.option("--fields", metavar="A,B", default="", help="Answer with only these fields.")
@click.option("--words", is_flag=True, help="Answer in words, in place of the observation.")
@click.option("--lean", is_flag=True, help="Send the map only when it has changed.")
@click.option("--strict", is_flag=True, help="Exit with 1 at the first bad line.")
@options.screen_options
def command(
    screen: object,
    game: str,
    record: Path | None,
    fields: str,
    words: bool,
    lean: bool,
    strict: bool,
    **settings: object,
) -> None:
    """Play by lines of JSON, from any language.

    It writes a line of JSON, and one more for each line that it reads: an action such as `right`,
    or a request such as {"reset": true}. `textquest help bots` has them all. It takes all of
    `play`'s options, though those for the screen change nothing here.
    """
    given = {name: value for name, value in settings.items() if value is not None}
    named = fields.replace(",", " ").split()
    if words:
        named = [*(named or (name for name in USUAL_FIELDS if name != OBSERVATION)), "words"]
    with options.as_usage(UnknownName, BadRequest):
        pipe = Pipe(game, given, record is not None, named, lean)
    with PipeRecording(pipe, record, print_error) if record else contextlib.nullcontext():
        print_json(pipe.state())
        for number, line in enumerate(read_lines(sys.stdin.buffer), 1):
            print_json(answer := pipe.answer(line))
            if strict and "error" in answer:
                raise BadRequest(f"line {number}: {answer['error']}")
