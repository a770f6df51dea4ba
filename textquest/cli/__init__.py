"""The command line. Each command is a module of its own, imported only when it is used."""

import gc
import io
import os
import sys
from importlib import import_module
from typing import Any

import click

from textquest import __version__
from textquest.cli.options import ScreenOptions, interactive_shell, screen_options, words_option
from textquest.core.errors import BadFile, TextquestError, unknown
from textquest.core.text import printable

BROKEN_PIPE_STATUS = 141  # Shells report this status for a program whose reader has gone.
COMMANDS = (
    "play",
    "edit",
    "password",
    "levels",
    "check",
    "pack",
    "install",
    "uninstall",
    "packs",
    "replay",
    "script",
    "bot",
    "pipe",
    "serve",
    "admin",
    "connect",
    "chargen",
    "doctor",
    "help",
)


class LazyCommandGroup(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command:
        if cmd_name.lower() not in COMMANDS:
            ctx.fail(unknown("command", cmd_name, COMMANDS))
        if cmd_name.lower() != "play":
            gc.enable()
        command: click.Command = import_module(f"{__name__}.{cmd_name.lower()}").command
        return command

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except TextquestError as error:
            lines = str(error).split("\n")
            if isinstance(error, BadFile):
                from textquest.app.file_checks import previous_version_note

                lines += filter(None, [previous_version_note(error)])
            raise click.ClickException("\n".join(map(printable, lines))) from None
        except BrokenPipeError:
            # Discard further output, or Python would report an error as it flushes at exit.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            ctx.exit(BROKEN_PIPE_STATUS)


@click.group(
    cls=LazyCommandGroup,
    invoke_without_command=True,
    epilog="`textquest help` shows the manual.",
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.version_option(__version__, prog_name="textquest")
@words_option
@screen_options
def textquest(screen: ScreenOptions) -> None:
    """Games for the terminal. With no command, opens the launcher."""
    if click.get_current_context().invoked_subcommand is None:
        from textquest.app.launcher import Launcher

        with interactive_shell(screen, or_words=True) as shell:
            shell.push(Launcher(shell))


def main() -> None:
    # Loading makes little garbage, and looking for it would delay the first frame by 10 ms. The
    # collector is on again before the loop of a game or the launcher, and for every other command.
    gc.disable()
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # A title may have letters that the locale lacks.
    textquest(prog_name="textquest")
