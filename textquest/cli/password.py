"""The `password` command, which describes what a password unlocks."""

import click

from textquest.api import read_password
from textquest.cli.options import json_option
from textquest.cli.output import print_json
from textquest.games import LISTINGS, load_kit


@click.command("password")
@click.argument("text", nargs=-1, required=True)
@json_option
def command(text: tuple[str, ...], as_json: bool) -> None:
    """Say what a password unlocks."""
    setup = read_password(" ".join(text))
    kit = load_kit(setup.game)
    title = kit.describe_level(setup.level)["title"]
    if as_json:
        facts = {"game": setup.game, "level": setup.level, "title": title}
        print_json({**facts, "difficulty": setup.difficulty, **setup.carry})
    else:
        game = LISTINGS[setup.game].title
        click.echo(f"{game} {setup.level}, {title}, {kit.password_details(setup)}")
