"""Sending game events to the sound device or, if there is none, ringing the bell for a few."""

from collections.abc import Callable, Iterable, Sequence

from textquest.core.game import Event

BELL_EVENTS = frozenset({"won", "died"})

Device = Callable[[Sequence[Event]], bool]  # It returns False if there is no sound device.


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
