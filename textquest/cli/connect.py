"""`textquest connect`."""

import os
import shutil

import click

from textquest.core.errors import TextquestError
from textquest.term.relay import run_with_pad
from textquest.term.tty import INPUT, OUTPUT

# Everything is ssh's, even the h that click would find in `-oBatchMode=yes`.
PARSING = {
    "ignore_unknown_options": True,
    "allow_interspersed_args": False,
    "help_option_names": ["--help"],
}


@click.command("connect", context_settings=PARSING)
@click.argument("arguments", nargs=-1, required=True, metavar="SSH-ARGUMENTS...")
def command(arguments: tuple[str, ...]) -> None:
    """Run ssh, and carry this machine's gamepad to the game.

    \b
    textquest connect -p 2222 name@host
    textquest connect name@host textquest
    """
    if not (ssh := shutil.which("ssh")):
        raise TextquestError("there is no `ssh` on the PATH; install OpenSSH's client")
    if not (os.isatty(INPUT) and os.isatty(OUTPUT)):
        raise TextquestError("this needs a terminal; run it without a pipe or redirection")
    # Without -t, ssh gives a remote command no terminal. -C shrinks frames several times over.
    raise SystemExit(run_with_pad([ssh, "-t", "-C", *arguments]))
