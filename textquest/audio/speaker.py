"""Sound for a terminal: its bell, kept for the few events that deserve it."""

from collections.abc import Callable, Iterable

from textquest.core.game import Event

RINGS = frozenset({"won", "died"})


class Speaker:
    def __init__(self, bell: Callable[[], None]) -> None:
        self._bell = bell

    def play(self, events: Iterable[Event]) -> None:
        if any(event.kind in RINGS for event in events):
            self._bell()
