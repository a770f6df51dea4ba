"""Telling a tap of Ctrl or Shift, which a game may bind, from the start of a chord.

With kitty's keyboard protocol, Ctrl-L arrives as a press of Ctrl and then a press of L.
"""

from textquest.input.events import PAD_BUTTONS, Input, Key, Mouse, Phase

# Alt is left out: it is held to aim, so it can't wait, and no chord in play begins with it.
MODIFIERS = ("left-ctrl", "right-ctrl", "left-shift", "right-shift")
ARROWS = ("left", "right", "up", "down", "centre")


class ModifierTapFilter:
    """A filter that holds back the press of a modifier until it proves not to start a chord."""

    def __init__(self) -> None:
        self._waiting: Key | None = None

    def cancel(self) -> None:
        """Forget the press of a modifier that is being held back, if there is one."""
        self._waiting = None

    def filter(self, event: Input) -> list[Input]:
        """Take one input event, and return the events that can be acted on now."""
        waiting = self._waiting
        if not isinstance(event, Key):
            if not (isinstance(event, Mouse) and event.kind == "move"):
                self.cancel()
            return [event]
        if event.name in MODIFIERS and event.phase is not Phase.RELEASE:
            if event.phase is Phase.PRESS:  # Two modifiers together are a chord too.
                self._waiting = None if waiting else event
            return []
        if waiting is None or event.name in PAD_BUTTONS:
            return [event]
        if event.name == waiting.name or (event.name in ARROWS and event.phase is Phase.PRESS):
            self.cancel()
            return [waiting, event]
        if event.phase is Phase.PRESS:
            self.cancel()
        return [event]
