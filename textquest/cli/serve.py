"""The `serve` command, which runs the SSH server."""

import logging
import re
import warnings
from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

from textquest.bots.missing_extra import needs_extra
from textquest.cli.options import PositiveNumber, saves_option
from textquest.core.errors import TextquestError
from textquest.core.limits import LARGEST_SCREEN, SMALLEST_SCREEN
from textquest.remote.messages import ServerLimits
from textquest.store.data_folder import expand_home

DEFAULT = ServerLimits()
COUNT, AMOUNT = click.IntRange(min=1), PositiveNumber(most=1e6)


def _option(name: str, metavar: str, default: object, kind: Any, text: str) -> Callable[..., Any]:
    settings = {"metavar": metavar, "default": default, "type": kind, "help": text}
    settings["envvar"] = f"TEXTQUEST_{name.upper().replace('-', '_')}"
    return click.option(f"--{name}", show_default=True, show_envvar=True, **settings)


def _parse_size(text: str) -> tuple[int, int]:
    if found := re.fullmatch(r"(\d{1,9}) *[x×] *(\d{1,9})", text.strip().lower()):
        size = int(found[1]), int(found[2])
        if all(SMALLEST_SCREEN[at] <= size[at] <= LARGEST_SCREEN[at] for at in (0, 1)):
            return size
    sizes = "{}x{} to {}x{}".format(*SMALLEST_SCREEN, *LARGEST_SCREEN)
    raise click.BadParameter(f"expected a size from {sizes}")


@click.command("serve")
@_option("host", "ADDRESS", "127.0.0.1", str, "Where to listen; 0.0.0.0 for every network.")
@_option("port", "N", 2222, click.IntRange(0, 65535), "The port; 0 takes any that is free.")
@_option("authorized-keys", "FILE", None, str, "Admit only these keys, and no guests.")
@_option("max-players", "N", DEFAULT.max_players, COUNT, "Players at one time.")
@_option("max-per-address", "N", DEFAULT.max_per_address, COUNT, "Connections from one address.")
@_option("login-seconds", "N", DEFAULT.login_seconds, AMOUNT, "Time allowed for logging in.")
@_option("idle-minutes", "N", DEFAULT.idle_minutes, AMOUNT, "Idle time before disconnecting.")
@_option("max-window", "WxH", "{}x{}".format(*DEFAULT.max_window), _parse_size, "Largest picture.")
@_option("max-megabytes", "N", DEFAULT.max_megabytes, AMOUNT, "Disk space for each player.")
@_option("total-megabytes", "N", DEFAULT.total_megabytes, AMOUNT, "Disk space for everyone.")
@_option("bot-cores", "N", DEFAULT.bot_cores, AMOUNT, "CPU for editors' bots and checking runs.")
@click.option(
    "--chat/--no-chat",
    default=True,
    envvar="TEXTQUEST_CHAT",
    show_envvar=True,
    help="Whether players may send each other lines.",
)
@saves_option()
def command(host: str, port: int, authorized_keys: str | None, saves: Path, **limits: Any) -> None:
    """Host the games for anyone with an SSH client."""
    # Importing asyncssh gives warnings about the old ciphers that it still names.
    with needs_extra("server"), warnings.catch_warnings(action="ignore"):
        from textquest.remote.ssh.serve import serve

    if (saves / "host_key").exists() and not (saves / "server").exists():
        advice = "put it in another folder under the name `server`, and give that folder as --saves"
        raise TextquestError(f"{saves} is a server's own folder; {advice}")
    logging.basicConfig(format="%(asctime)s %(message)s", datefmt="%Y-%m-%d %H:%M:%S")
    logging.getLogger("textquest").setLevel(logging.INFO)
    keys = None if authorized_keys is None else expand_home(authorized_keys)
    serve(host, port, saves / "server", keys, ServerLimits(**limits))
