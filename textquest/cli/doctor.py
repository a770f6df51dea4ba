"""The `doctor` command, which tests the terminal, the gamepad and the sound."""

import os
import platform
from contextlib import closing

import click

from textquest import __version__
from textquest.app.doctor import DoctorScene
from textquest.app.lifecycle import run_scenes
from textquest.app.local_devices import LocalDevices
from textquest.cli.options import ScreenOptions, make_shell, screen_options
from textquest.cli.output import print_line
from textquest.core.errors import TextquestError
from textquest.term.terminal import Terminal


@click.command("doctor")
@screen_options
def command(screen: ScreenOptions) -> None:
    """Test this terminal, its keys, the pad and the sound."""
    shell = make_shell(screen)
    try:
        terminal = Terminal(shell.settings.display)
    except TextquestError as error:
        facts = [("Terminal", os.environ.get("TERM", "TERM is not set")), ("Trouble", str(error))]
    else:
        shell.push(DoctorScene(shell))
        run_scenes(shell, terminal)
        facts = terminal.describe()
    # The findings are also printed, so that they can be pasted into a bug report.
    version = ("Textquest", f"{__version__} on Python {platform.python_version()}")
    with closing(LocalDevices(shell)) as devices:
        facts = [version, *facts, *devices.wait_for_statuses(), ("Saves", str(shell.folder))]
    if shell.settings_error:
        facts.append(("Settings", str(shell.settings_error)))
    column = max(len(name) for name, _ in facts) + 2
    for name, fact in facts:
        print_line(name.ljust(column) + fact)
