"""The `edit` command, which opens a game's editors."""

from pathlib import Path

import click

from textquest.app.editor_list import EditorList
from textquest.cli import options
from textquest.core.pack import MANIFEST, folded
from textquest.games import LISTINGS, load_frontend
from textquest.store.data_folder import expand_home


@click.command("edit", epilog=options.GAMES_EPILOG)
@click.argument("game", type=options.GAME)
@click.argument("file", type=click.Path(path_type=Path), required=False)
@options.screen_options
def command(screen: options.ScreenOptions, game: str, file: Path | None) -> None:
    """Make or change a level, a quest, a party or a pack. FILE may be new, or a pack's folder."""
    frontend = load_frontend(game)
    editors, packs = frontend.editors(), frontend.pack_editor()
    if not editors:
        raise click.UsageError(f"{LISTINGS[game].title} has no editor")
    with options.interactive_shell(screen) as shell:
        if file and packs and (expand_home(file).is_dir() or folded(file.name) == MANIFEST):
            packs.open_file(shell, expand_home(file))
        elif file:
            suited = (editor for editor in editors if editor.files.suffix == file.suffix.lower())
            next(suited, editors[0]).open_file(shell, expand_home(file))
        elif len(editors) - bool(packs) == 1:  # That editor's menu leads to packs too.
            editors[0].open_menu(shell)
        else:
            shell.push(EditorList(shell, [game]))
