"""Where events go to be heard: a sound device, or else the bell for the few that deserve it."""

from collections.abc import Callable, Iterable, Sequence

from textquest.core.game import Event

BELL_EVENTS = frozenset({"won", "died"})

Device = Callable[[Sequence[Event]], bool]  # False if there turns out to be none.


class Speaker:
    def __init__(self, bell: Callable[[], None], device: Device | None = None) -> None:
        self._bell = bell
        self._device = device

    def play(self, events: Iterable[Event]) -> None:
        happened = list(events)
        if not happened or (self._device and self._device(happened)):
            return
        if any(event.kind in BELL_EVENTS for event in happened):
            self._bell()
