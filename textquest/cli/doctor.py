"""`textquest doctor`."""

import os
import platform
from contextlib import closing

import click

from textquest import __version__
from textquest.app.doctor import DoctorScene
from textquest.app.local_devices import LocalDevices
from textquest.cli.options import ScreenOptions, make_shell, open_shell, run, screen_options
from textquest.core.errors import TextquestError
from textquest.core.text import printable


@click.command("doctor")
@screen_options
def command(screen: ScreenOptions) -> None:
    """Test this terminal, its keys, the pad and the sound."""
    try:
        shell, terminal = open_shell(screen)
    except TextquestError as error:
        shell = make_shell(screen)
        facts = [("Terminal", os.environ.get("TERM", "TERM is not set")), ("Trouble", str(error))]
    else:
        shell.push(DoctorScene(shell))
        run(shell, terminal)
        facts = terminal.facts()
    # Printed as well as shown, so that it can be pasted into a bug report.
    version = ("Textquest", f"{__version__} on Python {platform.python_version()}")
    with closing(LocalDevices(shell)) as devices:
        facts = [version, *facts, *devices.wait_for_statuses(), ("Saves", str(shell.folder))]
    if shell.settings_error:
        facts.append(("Settings", str(shell.settings_error)))
    column = max(len(name) for name, _ in facts) + 2
    for name, fact in facts:
        click.echo(printable(name.ljust(column) + fact))
