"""The `password` command, which describes what a password unlocks."""

from pathlib import Path

import click

from textquest.api import read_password
from textquest.cli.options import bad_names_as_usage, json_option, pack_option, saves_option
from textquest.cli.output import print_json, print_line
from textquest.games import LISTINGS, find_pack, load_kit


@click.command("password")
@click.argument("text", nargs=-1, required=True)
@pack_option
@saves_option()
@json_option
def command(text: tuple[str, ...], pack: str | None, saves: Path, as_json: bool) -> None:
    """Say what a password unlocks."""
    with bad_names_as_usage():
        opened = None if pack is None else find_pack(pack, saves=saves)
    setup = read_password(" ".join(text), opened, saves)
    kit = load_kit(setup.game)
    title = kit.describe_level(setup.level, setup.content)["title"]
    if as_json:
        facts = {"game": setup.game, "level": setup.level, "title": title}
        facts |= {"pack": setup.pack.title} if setup.pack else {}
        print_json({**facts, "difficulty": setup.difficulty, **setup.carry})
    else:
        campaign = LISTINGS[setup.game].title + (f", {setup.pack.title}" if setup.pack else "")
        print_line(f"{campaign} {kit.level_label(setup)}, {title}, {kit.password_details(setup)}")
