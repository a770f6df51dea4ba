"""Telling a player on a server how to fetch a file that has just been written there."""

from pathlib import Path

from textquest.ui.shell import Shell


def fetch_advice(shell: Shell, path: Path) -> str:
    if shell.guest:
        return (
            "It is on this server until you leave. Only a player with an SSH key can fetch files."
        )
    return f"It is on this server. To fetch it:\nssh HOST get {path.name} > FILE"
