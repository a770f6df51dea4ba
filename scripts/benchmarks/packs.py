"""Time the first frame of an installed pack of 100 levels, beside the built-in campaign's.

The pack's levels are copies of the built-in ones. Exits with 1 if a pack's first frame takes over
a tenth longer.
"""

import json
import tempfile
from itertools import cycle
from pathlib import Path

import click

from textquest.core.limits import PACK_LEVELS
from textquest.core.pack import MANIFEST, SUFFIX
from textquest.games import LISTINGS, load_kit
from textquest.store.atomic_files import write_atomically
from textquest.store.pack_files import zip_bytes
from textquest.store.pack_library import packs_folder
from textquest.store.releases import read_level

from .start_times import Command, measure

MOST_RATIO = 1.1


def install_long_pack(game: str, saves: Path) -> None:
    kit, path = load_kit(game), packs_folder(saves, game) / f"long{SUFFIX}"
    files = {
        f"n{number}{Path(kit.level_file(level)).suffix}": read_level(game, level, None)[1]
        for number, level in zip(range(PACK_LEVELS), cycle(kit.level_ids()))
    }
    manifest = f'format = 1\ngame = "{game}"\ntitle = "Long"\nlevels = {json.dumps([*files])}\n'
    write_atomically(path, zip_bytes({MANIFEST: manifest, **files}))


@click.command(help=__doc__)
@click.option(
    "--runs", type=click.IntRange(min=1), default=15, help="Starts to take the median of."
)
def main(runs: int) -> None:
    worst = 0.0
    click.echo(f"{'First frame, ms':<24}{'built in':>10}{'pack':>8}{'ratio':>8}")
    with tempfile.TemporaryDirectory() as folder:
        for game in LISTINGS:
            install_long_pack(game, Path(folder))
            kit, pack = load_kit(game), ["--saves", folder, "--pack", "long"]
            # With a party given, Quest Creator doesn't read a built-in quest's solution for one.
            party = ["--party", "War_EQ"] * kit.has_town
            cases = {
                "title": ([], pack),
                "first level": (
                    ["--level", kit.level_ids()[0], *party],
                    [*pack, "--level", "1", *party],
                ),
            }
            for name, both in cases.items():
                commands = [Command.textquest("play", game, *each) for each in both]
                ours, packed = measure(commands, runs)
                worst = max(worst, ratio := packed.drawn / ours.drawn)
                times = f"{ours.drawn * 1000:10.0f}{packed.drawn * 1000:8.0f}"
                click.echo(f"{f'{game}, {name}':<24}{times}{ratio:8.2f}")
    raise SystemExit(worst > MOST_RATIO)


if __name__ == "__main__":
    main()
