"""The `admin` command, with which a host looks after a server, even while it runs."""

from contextlib import closing
from pathlib import Path

import click

from textquest.cli.options import saves_option
from textquest.core.errors import TextquestError, unknown
from textquest.remote.accounts import admin as accounts
from textquest.remote.boards.admin import list_scores, remove_score
from textquest.remote.chat import admin as chat
from textquest.remote.server.admin_pipe import wake_server
from textquest.remote.server.hub import open_database
from textquest.remote.services import SERVICES
from textquest.remote.shelf import admin as shelf

# Each feature's commands are in its `admin.py`, and get the `Database` by `click.pass_obj`.
COMMANDS: list[click.Command] = [
    accounts.players,
    accounts.ban,
    accounts.unban,
    accounts.bans,
    accounts.remove_name,
    chat.reports,
    list_scores,
    remove_score,
    shelf.list_entries,
    shelf.remove_entry,
]
# A host may well try these, which are not commands.
ADVICE = {
    "kick": "`admin ban WHO` disconnects a player, and `admin unban WHO` lets them back",
    "who": "`admin players --on` lists those who are connected",
    "backup": "stop the server, and copy the folder `server` from its saves folder",
}


class AdminGroup(click.Group):
    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command:
        if (name := cmd_name.lower()) in ADVICE:
            ctx.fail(f"there is no command {name!r}; {ADVICE[name]}")
        return self.commands.get(name) or ctx.fail(unknown("command", cmd_name, self.commands))

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        """Take `--saves` after the subcommand too, where every other command has it."""
        for start, word in enumerate(args):
            if word.partition("=")[0] == "--saves":
                end = start + (1 if "=" in word else 2)
                return super().parse_args(ctx, args[start:end] + args[:start] + args[end:])
        return super().parse_args(ctx, args)


@click.group("admin", cls=AdminGroup, commands=COMMANDS)
@saves_option()
@click.pass_context
def command(context: click.Context, saves: Path) -> None:
    """Look after a server's players, scores and shelf."""
    home = saves / "server"
    if not (home / "host_key").exists():
        raise TextquestError(f"no server has run in {saves}; give the --saves that `serve` has")
    context.obj = context.with_resource(closing(open_database(home, SERVICES)))
    context.call_on_close(lambda: wake_server(home))
