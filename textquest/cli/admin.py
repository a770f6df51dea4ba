"""The `admin` command, with which a host looks after a server, even while it runs."""

from contextlib import closing
from pathlib import Path

import click

from textquest.cli.options import saves_option
from textquest.core.errors import TextquestError
from textquest.remote.boards.admin import list_scores, remove_score
from textquest.remote.server.hub import open_database
from textquest.remote.services import SERVICES

# Each feature's commands are in its `admin.py`, and get the `Database` by `click.pass_obj`.
COMMANDS: list[click.Command] = [list_scores, remove_score]


@click.group("admin", commands=COMMANDS)
@saves_option()
@click.pass_context
def command(context: click.Context, saves: Path) -> None:
    """Look after a server's players, scores and shelf."""
    home = saves / "server"
    if not (home / "host_key").exists():
        raise TextquestError(f"no server has run in {saves}; give the --saves that `serve` has")
    context.obj = context.with_resource(closing(open_database(home, SERVICES)))
