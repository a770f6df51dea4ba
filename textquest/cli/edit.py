"""The `edit` command, which opens a game's editors."""

from pathlib import Path

import click

from textquest.app.editor_list import EditorList
from textquest.cli import options
from textquest.games import LISTINGS, load_frontend
from textquest.store.data_folder import expand_home


@click.command("edit", epilog=options.GAMES_EPILOG)
@click.argument("game", type=options.GAME)
@click.argument("file", type=options.FILE_PATH, required=False)
@options.screen_options
def command(screen: options.ScreenOptions, game: str, file: Path | None) -> None:
    """Make or change a level, a quest or a party. FILE may be a new one."""
    editors = load_frontend(game).editors()
    if not editors:
        raise click.UsageError(f"{LISTINGS[game].title} has no editor")
    with options.interactive_shell(screen) as shell:
        if file:
            suited = (editor for editor in editors if editor.files.suffix == file.suffix.lower())
            next(suited, editors[0]).open_file(shell, expand_home(file))
        elif len(editors) == 1:
            editors[0].open_menu(shell)
        else:
            shell.push(EditorList(shell, [game]))
