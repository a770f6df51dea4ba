"""The `uninstall` command, which removes an installed pack."""

from pathlib import Path

import click

from textquest.cli import options
from textquest.cli.output import print_line
from textquest.core.errors import BadFile
from textquest.games import LISTINGS
from textquest.store import pack_library
from textquest.store.atomic_files import erase


@click.command("uninstall")
@click.argument("name", nargs=-1, required=True)
@click.option("--game", type=options.GAME, help="Needed if two games have a pack of this name.")
@options.saves_option()
def command(name: tuple[str, ...], game: str | None, saves: Path) -> None:
    """Remove a pack, by its name or title. Its saves, records and replays are kept."""
    listing: pack_library.Listing = {}
    for each in [game] if game else LISTINGS:
        listing |= pack_library.installed_packs(saves, each)
    path = pack_library.choose_by_name(listing, " ".join(name))
    erase(path)
    title = path.name if isinstance(pack := listing[path], BadFile) else pack.title
    print_line(f"Removed {title}. Its saves are kept, and go on if it is installed again.")
