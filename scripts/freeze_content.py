"""Keep each game's levels and tables, if they have changed, as its next release.

A replay carries every file that differs from the last release, so this keeps new replays short.
Nothing breaks if it isn't run. A release can never be changed or removed, since replays name it.
"""

import zipfile
from pathlib import Path

import click

from textquest.games import LISTINGS, load_kit
from textquest.store import releases
from textquest.store.built_in_content import built_in_path


def freeze(game: str) -> Path | None:
    """Write the game's next release and return its path, or None if nothing has changed."""
    kit = load_kit(game)
    kit.load_tables(None)
    levels = [kit.level_file(level) for level in kit.level_ids()]
    last, changed = releases.latest_release(game), releases.pin_content(game, levels).files
    if not changed:
        return None
    path = Path(str(built_in_path(game, releases.RELEASES, f"{last + 1}.zip")))
    path.parent.mkdir(exist_ok=True)
    with zipfile.ZipFile(path, "x") as archive:
        for name in (*releases.table_names(game, None), *levels):
            _, text = releases.read_content(game, name, None)
            archive.writestr(zipfile.ZipInfo(name), text, zipfile.ZIP_DEFLATED)
    return path


@click.command(help=__doc__)
def main() -> None:
    for name in LISTINGS:
        click.echo(f"{name}: {freeze(name) or 'no change since the last release'}")


if __name__ == "__main__":
    main()
