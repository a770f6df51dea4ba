"""Carrying out `list`, `get` or `put` in a player's confined process."""

import os
import socket
from pathlib import Path

from textquest.core.text import printable_lines
from textquest.remote.files.commands import FileCommand
from textquest.remote.files.own_files import fetch, own_files
from textquest.remote.files.uploads import store_upload
from textquest.remote.messages import PlayerConfig, SessionResult

NICENESS = 10  # Checking a long replay must not slow anyone's game.


def run_command(config: PlayerConfig, descriptor: int) -> SessionResult:
    """Read any upload from the socket `descriptor`, and write the command's output to it."""
    os.nice(NICENESS)
    with socket.socket(fileno=descriptor) as client, client.makefile("rb") as upload:
        command = FileCommand(*config.command)
        client.sendall(output_of(command, Path(), upload.read(), config.limits.max_megabytes))
    return SessionResult()


def output_of(command: FileCommand, folder: Path, upload: bytes, megabytes: float) -> bytes:
    if command.verb == "get":
        return fetch(folder, command.name)
    if command.verb == "put":
        lines = [store_upload(folder, command.name, upload, megabytes)]
    else:
        lines = [*own_files(folder)]
    return printable_lines("".join(f"{line}\n" for line in lines)).encode()
