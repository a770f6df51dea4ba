"""The `levels` command, which lists a game's built-in levels, a pack's, or the player's own."""

from pathlib import Path

import click

from textquest.cli.options import (
    GAME,
    GAMES_EPILOG,
    bad_names_as_usage,
    json_option,
    pack_option,
    saves_option,
)
from textquest.cli.output import print_columns, print_error, print_json, print_line
from textquest.core.errors import BadFile
from textquest.core.game import Content, Json
from textquest.core.pack import Pack
from textquest.games import find_pack, load_frontend, load_kit


@click.command("levels", epilog=GAMES_EPILOG)
@click.argument("game", type=GAME)
@click.option("--own", is_flag=True, help="List the levels that you have made, with their paths.")
@pack_option
@saves_option()
@json_option
def command(game: str, own: bool, pack: str | None, saves: Path, as_json: bool) -> None:
    """List a game's levels."""
    if own and pack is not None:
        raise click.UsageError("--own can't go with --pack")
    with bad_names_as_usage():
        opened = None if pack is None else find_pack(pack, game, saves)
    levels, errors = _own_levels(game, saves) if own else _campaign_levels(game, opened)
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


def _campaign_levels(game: str, pack: Pack | None) -> tuple[list[Json], list[BadFile]]:
    kit, levels, errors = load_kit(game), [], list[BadFile]()
    for level in pack.levels if pack else kit.level_ids():
        try:
            levels.append(kit.describe_level(level, Content.of(pack)))
        except BadFile as error:
            errors += [error] * (str(error) not in map(str, errors))  # A bad table fails them all.
    return levels, errors


def _own_levels(game: str, saves: Path) -> tuple[list[Json], list[BadFile]]:
    editors = load_frontend(game).editors()
    found = editors[0].files.read_all(saves) if editors else {}
    levels = [{"file": str(path), "title": t} for path, t in found.items() if isinstance(t, str)]
    return levels, [error for _, error in sorted(found.items()) if isinstance(error, BadFile)]


def _row(level: Json) -> tuple[str, str, str]:
    return level["id"], level["title"], ", ".join(each["name"] for each in level["maps"])
