"""The `connect` command, which runs ssh and forwards the local gamepad."""

import os
import shutil
import subprocess

import click

from textquest.core.errors import TextquestError
from textquest.term.pty_wrapper import run_with_pad
from textquest.term.tty import INPUT, OUTPUT

# Every argument goes to ssh, even the h that click would take for -h in `-oBatchMode=yes`.
PARSER_SETTINGS = {
    "ignore_unknown_options": True,
    "allow_interspersed_args": False,
    "help_option_names": ["--help"],
}
TIMING_OPTION = "ObscureKeystrokeTiming"


@click.command("connect", context_settings=PARSER_SETTINGS)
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
    extra = ["-t", "-C", *_key_timing_option(ssh, arguments)]
    raise SystemExit(run_with_pad([ssh, *extra, *arguments]))


def _key_timing_option(ssh: str, arguments: tuple[str, ...]) -> list[str]:
    """Return the option that stops OpenSSH 9.5 and later sending keys on a 20 ms grid.

    Older clients refuse it, so the client is asked first. `IgnoreUnknown` would not do: it would
    replace the one in the user's own configuration, which the client might then refuse.
    """
    if any(TIMING_OPTION.lower() in argument.lower() for argument in arguments):
        return []
    option = ["-o", f"{TIMING_OPTION}=no"]
    probe = subprocess.run([ssh, *option, "-V"], input=b"", capture_output=True, check=False)
    return [] if probe.returncode else option
