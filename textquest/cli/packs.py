"""The `packs` command, which lists the packs that can be played by name."""

from pathlib import Path

import click

from textquest.cli import options
from textquest.cli.output import print_columns, print_error, print_json
from textquest.core.errors import BadFile
from textquest.core.game import Json
from textquest.core.pack import Pack
from textquest.games import LISTINGS, load_kit
from textquest.store.pack_library import packs_by_kind


@click.command("packs", epilog=options.GAMES_EPILOG)
@click.argument("game", type=options.GAME, required=False)
@options.saves_option()
@options.json_option
def command(game: str | None, saves: Path, as_json: bool) -> None:
    """List the installed packs, your own, and the examples."""
    packs, errors = [], []
    for each in [game] if game else LISTINGS:
        for kind, listing in packs_by_kind(saves, each).items():
            packs += [(pack, kind) for pack in listing.values() if isinstance(pack, Pack)]
            errors += [error for error in listing.values() if isinstance(error, BadFile)]
    for error in errors:
        print_error(str(error))
    if as_json:
        print_json([pack_json(*each) for each in packs])
    else:
        print_columns(lambda: (_row(*each) for each in packs))
    if errors:
        raise SystemExit(1)


def _row(pack: Pack, kind: str) -> tuple[str, str, str]:
    summary = pack.summary(load_kit(pack.game).level_noun)
    return pack.name, pack.title, f"{pack.game}, {kind}, {summary}"


def pack_json(pack: Pack, kind: str) -> Json:
    names = {"name": pack.name, "game": pack.game, "title": pack.title, "author": pack.author}
    return {
        **names,
        "kind": kind,
        "path": str(pack.path),
        "levels": [*pack.levels],
        "proved": pack.proved,
    }
