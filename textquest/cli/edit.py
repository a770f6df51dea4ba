"""`textquest edit`."""

from pathlib import Path

import click

from textquest.cli.options import GAME, GAMES_EPILOG, ScreenOptions, open_shell, run, screen_options
from textquest.games import LISTINGS, load_frontend
from textquest.store.data_folder import expand_home


@click.command("edit", epilog=GAMES_EPILOG)
@click.argument("game", type=GAME)
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path), required=False)
@screen_options
def command(screen: ScreenOptions, game: str, file: Path | None) -> None:
    """Make or change a level, a quest or a party. FILE may be a new one."""
    from textquest.app.editor_list import EditorList

    crafts = load_frontend(game).editors()
    if not crafts:
        raise click.UsageError(f"{LISTINGS[game].title} has no editor")
    shell, terminal = open_shell(screen)
    if file:
        suited = (craft for craft in crafts if craft.suffix == file.suffix.lower())
        next(suited, crafts[0]).enter(shell, expand_home(file))
    elif len(crafts) == 1:
        crafts[0].enter(shell)
    else:
        shell.push(EditorList(shell, [game]))
    run(shell, terminal)
