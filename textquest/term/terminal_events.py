"""Events of the terminal itself, such as a resize, as opposed to a player's input."""

from enum import Enum


class TerminalEvent(Enum):
    RESIZED = "resized"  # The window has a new size. The next frame is drawn whole.
    RESUMED = "resumed"  # The game was suspended and is back. The next frame is drawn whole.
    REMEASURED = "remeasured"  # A reply from the terminal has changed `Terminal.capabilities`.
    PLAINER = "plainer"  # The link has proved slow, so `Terminal.capabilities` is reduced.
    RICHER = "richer"  # The link has recovered, so `Terminal.capabilities` is greater.
    QUIT = "quit"  # A signal or Ctrl-C asked to quit, or the terminal is gone.
