"""The `install` command, which adds a pack to its game's menu."""

import shlex
from pathlib import Path

import click

from textquest.cli import options
from textquest.cli.output import print_json, print_line, step_counter
from textquest.cli.packs import pack_json
from textquest.games import LISTINGS, kit_of_pack
from textquest.packs.packing import install
from textquest.store.data_folder import expand_home
from textquest.store.pack_library import open_pack


@click.command("install")
@click.argument("file", type=options.INPUT_PATH)
@options.saves_option()
@options.json_option
def command(file: Path, saves: Path, as_json: bool) -> None:
    """Add a pack to its game's menu. It replaces any other copy, and saves go on."""
    pack = open_pack(expand_home(file))
    kit = kit_of_pack(pack)
    with step_counter("Playing its replays") as on_step:
        installed, replaced = install(kit, pack, saves, on_step)
    if as_json:
        print_json(pack_json(installed, "installed") | {"replaced": replaced})
        return
    summary = installed.summary(kit.level_noun)
    print_line(f"{'Updated' if replaced else 'Installed'} {pack.title}: {summary}.")
    print_line(f"It is under Packs in {LISTINGS[pack.game].title}. To go straight there:")
    # A folder of that name here would be played in place of the installed copy.
    name = installed.title if Path(installed.name).exists() else installed.name
    print_line(f"  textquest play {pack.game} --pack {shlex.quote(name)}")
