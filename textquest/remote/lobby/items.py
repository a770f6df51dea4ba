"""What the features add to the lobby. Each function imports its screens only when it is chosen."""

from collections.abc import Callable
from functools import partial

from textquest.remote.player.hosted_shell import HostedShell
from textquest.remote.together.link import open_party
from textquest.remote.together.records import INVITATION
from textquest.ui.menu import Item


def _join_race(shell: HostedShell, target: str = "") -> None:
    from textquest.remote.races.room_screen import join_race

    join_race(shell, target)


def _open_boards(shell: HostedShell) -> None:
    from textquest.remote.boards.screens import open_boards

    open_boards(shell)


# Each function joins the target of one kind of `Invitation`.
JOIN: dict[str, Callable[[HostedShell, str], object]] = {"race": _join_race, INVITATION: open_party}


def feature_items(shell: HostedShell) -> list[Item]:
    """Return the features' items. One with the label of a launcher's item replaces that item."""
    return [
        Item(
            "Race", partial(_join_race, shell), note="Race other players, or the best runs' ghosts."
        ),
        Item(
            "Quest together",
            partial(_open_parties, shell),
            note="Share a Quest Creator party with friends.",
        ),
        Item(
            "Scores", partial(_open_boards, shell), note="The daily run, and everyone's best runs."
        ),
        Item(
            "The shelf",
            partial(_open_shelf, shell),
            note="Levels and packs by this server's players.",
        ),
    ]


def _open_parties(shell: HostedShell) -> None:
    from textquest.remote.together.party_list import SharedPartyList

    shell.push(SharedPartyList(shell))


def _open_shelf(shell: HostedShell) -> None:
    from textquest.remote.shelf.screens import ShelfScreen

    shell.push(ShelfScreen(shell))
