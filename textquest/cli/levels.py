"""The `levels` command, which lists a game's built-in levels or the player's own."""

from pathlib import Path

import click

from textquest.cli.options import GAME, GAMES_EPILOG, json_option, saves_option
from textquest.cli.output import print_error, print_json, print_line
from textquest.core.errors import BadFile
from textquest.core.game import Json
from textquest.games import load_frontend, load_kit


@click.command("levels", epilog=GAMES_EPILOG)
@click.argument("game", type=GAME)
@click.option("--own", is_flag=True, help="List the levels that you have made, with their paths.")
@saves_option()
@json_option
def command(game: str, own: bool, saves: Path, as_json: bool) -> None:
    """List a game's levels."""
    if own:
        _list_own(game, saves, as_json)
        return
    kit = load_kit(game)
    ids, levels = kit.level_ids(), []
    for level in ids:
        try:
            levels.append(kit.describe_level(level))
        except BadFile as error:
            print_error(str(error))
    if as_json:
        print_json(levels)
    else:
        _print_table(levels)
    if len(levels) < len(ids):
        raise SystemExit(1)


def _list_own(game: str, saves: Path, as_json: bool) -> None:
    editors = load_frontend(game).editors()
    found = editors[0].files.read_all(saves) if editors else {}
    titles = {path: title for path, title in found.items() if isinstance(title, str)}
    for path in sorted(found.keys() - titles.keys()):
        print_error(str(found[path]))
    if as_json:
        print_json([{"file": str(path), "title": title} for path, title in titles.items()])
    else:
        for path, title in titles.items():
            print_line(f"{path}  {title}")
    if len(titles) < len(found):
        raise SystemExit(1)


def _print_table(levels: list[Json]) -> None:
    ids, titles = (max((len(each[key]) for each in levels), default=0) for key in ("id", "title"))
    for level in levels:
        maps = ", ".join(drawn["name"] for drawn in level["maps"])
        click.echo(f"{level['id']:<{ids}}  {level['title']:<{titles}}  {maps}")
