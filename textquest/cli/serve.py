"""The `serve` command, which runs the SSH server."""

import logging
import re
import warnings
from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

from textquest.bots.missing_extra import needs_extra
from textquest.cli.options import saves_option
from textquest.core.limits import LARGEST_SCREEN, SMALLEST_SCREEN
from textquest.remote.messages import ServerLimits
from textquest.store.data_folder import expand_home

DEFAULT = ServerLimits()
COUNT, AMOUNT = click.IntRange(min=1), click.FloatRange(min=0, max=1e6, min_open=True)


def _option(name: str, metavar: str, default: object, kind: Any, text: str) -> Callable[..., Any]:
    variable = f"TEXTQUEST_{name.upper().replace('-', '_')}"
    settings = {"metavar": metavar, "default": default, "type": kind, "help": text}
    return click.option(
        f"--{name}", envvar=variable, show_default=True, show_envvar=True, **settings
    )


def _size(text: str) -> tuple[int, int]:
    if found := re.fullmatch(r"(\d+) *[x×] *(\d+)", text.strip().lower()):
        size = int(found[1]), int(found[2])
        if all(SMALLEST_SCREEN[at] <= size[at] <= LARGEST_SCREEN[at] for at in (0, 1)):
            return size
    raise ValueError(
        "expected a size from {}x{} to {}x{}".format(*SMALLEST_SCREEN, *LARGEST_SCREEN)
    )


@click.command("serve")
@_option("host", "ADDRESS", "127.0.0.1", str, "Where to listen; 0.0.0.0 for every network.")
@_option("port", "N", 2222, click.IntRange(0, 65535), "The port; 0 takes any that is free.")
@_option("authorized-keys", "FILE", None, str, "Admit only these keys, and no guests.")
@_option("max-players", "N", DEFAULT.players, COUNT, "Players at one time.")
@_option("max-per-address", "N", DEFAULT.per_address, COUNT, "Connections from one address.")
@_option("login-seconds", "N", DEFAULT.login_seconds, AMOUNT, "Time allowed for logging in.")
@_option("idle-minutes", "N", DEFAULT.idle_seconds // 60, AMOUNT, "Idle time before disconnecting.")
@_option("max-window", "WxH", f"{DEFAULT.columns}x{DEFAULT.rows}", _size, "Largest picture drawn.")
@_option("max-megabytes", "N", DEFAULT.disk_bytes // 10**6, AMOUNT, "Disk space for each player.")
@_option("total-megabytes", "N", DEFAULT.total_disk_bytes // 10**6, AMOUNT, "Disk space for all.")
@_option("bot-cores", "N", DEFAULT.bot_cores, AMOUNT, "CPU for all the editors' bots together.")
@saves_option()
def command(
    host: str,
    port: int,
    authorized_keys: str | None,
    max_players: int,
    max_per_address: int,
    login_seconds: float,
    idle_minutes: float,
    max_window: tuple[int, int],
    max_megabytes: float,
    total_megabytes: float,
    bot_cores: float,
    saves: Path,
) -> None:
    """Host the games for anyone with an SSH client."""
    # Importing asyncssh gives warnings about the old ciphers that it still names.
    with needs_extra("server"), warnings.catch_warnings(action="ignore"):
        from textquest.remote.server import serve

    logging.basicConfig(format="%(asctime)s %(message)s", datefmt="%Y-%m-%d %H:%M:%S")
    logging.getLogger("textquest").setLevel(logging.INFO)
    times = login_seconds, idle_minutes * 60
    disk = round(max_megabytes * 1e6), round(total_megabytes * 1e6)
    limits = ServerLimits(max_players, max_per_address, *times, *max_window, *disk, bot_cores)
    keys = None if authorized_keys is None else expand_home(authorized_keys)
    serve(host, port, saves / "server", keys, limits)
