"""The `pack` command, which checks a pack and writes it as one file."""

from pathlib import Path

import click

from textquest.cli import options
from textquest.cli.output import print_error, print_json, print_line, step_counter
from textquest.core.pack import SOLUTIONS, SUFFIX
from textquest.games import kit_of_pack
from textquest.packs.checks import pack_warnings
from textquest.packs.packing import zip_pack
from textquest.store.atomic_files import write_atomically
from textquest.store.data_folder import expand_home
from textquest.store.output_checks import check_pack_output
from textquest.store.pack_library import open_pack, pack_from_zip

ADVICE = f"To prove a level, win it in `textquest play --pack FOLDER`, or put a win in {SOLUTIONS}."


@click.command("pack")
@click.argument("folder", type=options.INPUT_PATH)
@click.option(
    "-o",
    "--output",
    type=options.FILE_PATH,
    metavar="FILE",
    help=f"By default, FOLDER{SUFFIX} here.",
)
@options.json_option
def command(folder: Path, output: Path | None, as_json: bool) -> None:
    """Check a pack's folder, and zip it for a friend. `textquest help packs` says how."""
    pack = open_pack(expand_home(folder))
    kit, path = kit_of_pack(pack), expand_home(output) if output else Path(pack.name + SUFFIX)
    check_pack_output(path)
    with step_counter("Playing its replays") as on_step:
        data, unproved = zip_pack(kit, pack, on_step)
    write_atomically(path, data)
    for warning in pack_warnings(kit, pack):
        print_error(f"warning: {warning}")
    packed = pack_from_zip(path, data)
    if as_json:
        facts = {"file": str(path), "game": kit.name, "title": pack.title, "levels": [*pack.levels]}
        print_json(facts | {"proved": packed.proved, "unproved": unproved})
        return
    print_line(f"Wrote {path}: {pack.title}, {packed.summary(kit.level_noun)}.")
    for level in unproved:
        print_line(f"  {pack.levels[level]} has no winning replay")
    if unproved:
        print_line(ADVICE)
