"""The shell of a player on a server, which talks to the server and hides the host's paths."""

import math
import re
import sys
import time
from contextlib import suppress
from importlib import resources
from pathlib import Path
from typing import NamedTuple, TypeVar

from textquest.canvas.canvas import Canvas
from textquest.games import load_scheme
from textquest.input.events import Input, Key, Phase
from textquest.remote.disk_quota import NO_ROOM
from textquest.remote.messages import Player, PlayerConfig, Preferences
from textquest.remote.player.server_link import ServerLink
from textquest.remote.protocol import Refused, arguments_for, handlers_of, handles
from textquest.store.built_in_content import CONTENT_ROOTS, content_root
from textquest.ui.shell import Scene, Shell

Kind = TypeVar("Kind")


class Listener:
    """A part of a feature that lasts for the whole visit, whichever scenes are open."""

    def after_input(self) -> None:
        """Take note of the scenes, which input, ticks or messages may have changed."""

    def take_key(self, key: Key) -> bool:
        """Act on a key that has been pressed and return True, or leave it to the top scene."""
        return False

    def draw_over(self, canvas: Canvas) -> None:
        """Draw on top of the scenes."""


class LeftParty(NamedTuple):
    id: int
    summary: str
    time: float


class HostedShell(Shell):
    """The shell of a hosted player, which passes the server's messages to its scenes."""

    def __init__(self, server: ServerLink, folder: Path) -> None:
        self.server, self.config, self.player = server, server.config, server.config.player
        # These get the server's messages, as do all the scenes on the stack.
        self.listeners: list[object] = [self]
        self.preferences = Preferences()
        self.last_active = time.monotonic()  # The idle limit counts from this time.
        self.last_play: Scene | None = None  # This scene has a password, and may be closed.
        self.left_party: LeftParty | None = None  # It was stepped out of during this visit.
        self.redraw_at = math.inf  # Even a still screen is drawn again at this time.
        self._told_of_no_room = False
        super().__init__(folder, load_scheme)
        self.hosted, self.guest = True, self.player.guest

    @property
    def idle_at(self) -> float:
        """The time at which the player is disconnected, unless a key is pressed first."""
        return self.last_active + self.config.limits.idle_minutes * 60

    def note_play(self) -> None:
        """Keep the topmost scene that has a password, which the parting message may give."""
        for scene in self.stack:
            if scene.has_password:
                self.last_play = scene

    def receive(self) -> bool:
        if handled := time.monotonic() >= self.redraw_at:
            self.redraw_at = math.inf
        for name, values in self.server.take_pushed():
            for listener in (*self.listeners, *self.stack):
                handler = handlers_of(listener).get(name)
                if handler and (listener in self.stack or listener in self.listeners):
                    handler(listener, *arguments_for(handler, values, skip=1))
                    handled = True
        for each in self._lasting() if self.stack else ():
            each.after_input()
        return handled

    def catch_up(self) -> None:
        """Wait for all that the server has to say so far, and handle it."""
        with suppress(Refused):  # The server has died.
            self.server.do("ping")
        self.receive()

    def listener(self, kind: type[Kind]) -> Kind:
        return next(each for each in self.listeners if isinstance(each, kind))

    def handle(self, event: Input) -> None:
        """Pass on an input. If the server refuses what it asks for, tell the player why."""
        try:
            pressed = event if isinstance(event, Key) and event.phase is Phase.PRESS else None
            if not (pressed and any(each.take_key(pressed) for each in self._lasting())):
                super().handle(event)
        except Refused as refusal:
            self.notify(str(refusal))

    def draw_over(self, canvas: Canvas) -> None:
        for each in self._lasting():
            each.draw_over(canvas)

    @handles("account")
    def set_account(self, player: Player, preferences: Preferences) -> None:
        self.player, self.preferences = player, preferences

    @handles("notice")
    def notify(self, text: str) -> None:
        """Show a message, but say only once that the server has no room for the player's saves."""
        if NO_ROOM not in text:
            super().notify(text)
        elif not self._told_of_no_room:
            self._told_of_no_room = True
            super().notify(f"Not saved: {NO_ROOM}.")

    def hide_host_paths(self, text: str) -> str:
        return without_host_paths(text, self.config) if "/" in text else text

    def _lasting(self) -> list[Listener]:
        return [each for each in self.listeners if isinstance(each, Listener)]


def without_host_paths(text: str, config: PlayerConfig) -> str:
    """Return `text` with its paths made relative to the player's folder or the program's."""
    places = config.folder, config.home, resources.files("textquest")
    content = (Path(str(content_root(name))).parent for name in CONTENT_ROOTS)
    folders = {str(place) for place in (*places, *content, *sys.path)} - {"", "/"}
    longest_first = "|".join(map(re.escape, sorted(folders, key=len, reverse=True)))
    # A draft stores its file's full path, which may date from before the server's folder moved.
    moved = r"/\S*/players/[0-9a-f]{64}"
    return re.sub(rf"(?<![\w.])(?:{longest_first}|{moved})(?:/|\b)", "", text)
