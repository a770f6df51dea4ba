"""`textquest levels`."""

import click

from textquest.cli.options import GAME, json_option, print_json
from textquest.games import load_kit


@click.command("levels")
@click.argument("game", type=GAME)
@json_option
def command(game: str, as_json: bool) -> None:
    """List a game's levels."""
    kit = load_kit(game)
    levels = [kit.describe(level) for level in kit.level_ids()]
    if as_json:
        print_json(levels)
        return
    column = max(len(level["title"]) for level in levels)
    for level in levels:
        maps = ", ".join(drawn["name"] for drawn in level["maps"])
        click.echo(f"{level['id']}  {level['title']:<{column}}  {maps}")
