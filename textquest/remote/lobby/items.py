"""What the features add to the lobby. Each function imports its screens only when it is chosen."""

from collections.abc import Callable
from functools import partial

from textquest.remote.player.hosted_shell import HostedShell
from textquest.ui.menu import Item


def _join_race(shell: HostedShell, target: str = "") -> None:
    from textquest.remote.races.room_screen import join_race

    join_race(shell, target)


def _open_boards(shell: HostedShell) -> None:
    from textquest.remote.boards.screens import open_boards

    open_boards(shell)


# Each function joins the target of one kind of `Invitation`.
JOIN: dict[str, Callable[[HostedShell, str], object]] = {"race": _join_race}


def feature_items(shell: HostedShell) -> list[Item]:
    """Return the features' items. One with the label of a launcher's item replaces that item."""
    return [
        Item(
            "Race", partial(_join_race, shell), note="Race other players, or the best runs' ghosts."
        ),
        Item(
            "Scores", partial(_open_boards, shell), note="The daily run, and everyone's best runs."
        ),
    ]
