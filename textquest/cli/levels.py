"""The `levels` command, which lists a game's built-in levels or the player's own."""

from pathlib import Path

import click

from textquest.cli.options import GAME, GAMES_EPILOG, json_option, saves_option
from textquest.cli.output import print_columns, print_error, print_json, print_line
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
    levels, errors = _own_levels(game, saves) if own else _built_in_levels(game)
    for error in errors:
        print_error(str(error))
    if as_json:
        print_json(levels)
    elif own:
        for level in levels:
            print_line(f"{level['file']}  {level['title']}")
    else:
        print_columns(lambda: map(_row, levels))
    if errors:
        raise SystemExit(1)


def _built_in_levels(game: str) -> tuple[list[Json], list[BadFile]]:
    kit, levels, errors = load_kit(game), [], []
    for level in kit.level_ids():
        try:
            levels.append(kit.describe_level(level))
        except BadFile as error:
            errors.append(error)
    return levels, errors


def _own_levels(game: str, saves: Path) -> tuple[list[Json], list[BadFile]]:
    editors = load_frontend(game).editors()
    found = editors[0].files.read_all(saves) if editors else {}
    levels = [{"file": str(path), "title": t} for path, t in found.items() if isinstance(t, str)]
    return levels, [error for _, error in sorted(found.items()) if isinstance(error, BadFile)]


def _row(level: Json) -> tuple[str, str, str]:
    return level["id"], level["title"], ", ".join(each["name"] for each in level["maps"])
