"""What happens to a terminal, as opposed to what a player does at it."""

from enum import Enum


class TerminalEvent(Enum):
    RESIZED = "resized"  # The size is already the new one, and the next frame is drawn whole.
    RESUMED = "resumed"  # We were stopped and are back. Likewise.
    REMEASURED = "remeasured"  # Characters aren't as wide as we took them to be. Likewise.
    PLAINER = "plainer"  # The link has proved slow, and `capabilities` has less to offer.
    RICHER = "richer"  # It has recovered.
    QUIT = "quit"  # By a signal, by Ctrl-C, or because the terminal is gone.
