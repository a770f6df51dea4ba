"""What the features add to the lobby. Each function imports its screens only when it is chosen."""

from collections.abc import Callable

from textquest.remote.player.hosted_shell import HostedShell
from textquest.ui.menu import Item

# Each function joins the target of one kind of `Invitation`.
JOIN: dict[str, Callable[[HostedShell, str], object]] = {}


def feature_items(shell: HostedShell) -> list[Item]:
    """Return the features' items. One with the label of a launcher's item replaces that item."""
    return []
