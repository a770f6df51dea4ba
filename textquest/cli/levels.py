"""`textquest levels`."""

import click

from textquest.cli.options import GAME, json_option, print_json
from textquest.core.errors import BadFile
from textquest.core.game import Json
from textquest.core.text import printable
from textquest.games import load_kit


@click.command("levels")
@click.argument("game", type=GAME)
@json_option
def command(game: str, as_json: bool) -> None:
    """List a game's levels."""
    kit = load_kit(game)
    ids, levels = kit.level_ids(), []
    for level in ids:
        try:
            levels.append(kit.describe(level))
        except BadFile as fault:
            click.echo(printable(str(fault)), err=True)
    if as_json:
        print_json(levels)
    else:
        _print_table(levels)
    if len(levels) < len(ids):
        raise SystemExit(1)


def _print_table(levels: list[Json]) -> None:
    ids, titles = (max((len(each[key]) for each in levels), default=0) for key in ("id", "title"))
    for level in levels:
        maps = ", ".join(drawn["name"] for drawn in level["maps"])
        click.echo(f"{level['id']:<{ids}}  {level['title']:<{titles}}  {maps}")
