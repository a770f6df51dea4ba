"""The shell of a player on a server, which talks to the server and hides the host's paths."""

import re
import sys
from importlib import resources
from pathlib import Path

from textquest.games import load_scheme
from textquest.remote.disk_quota import NO_ROOM
from textquest.remote.messages import PlayerConfig
from textquest.remote.player.server_link import ServerLink
from textquest.remote.protocol import arguments_for, handlers_of, handles
from textquest.remote.watching.spectators import Broadcast
from textquest.store.built_in_content import CONTENT_ROOTS, content_root
from textquest.ui.shell import Shell


class HostedShell(Shell):
    """The shell of a hosted player, which passes the server's messages to its scenes."""

    def __init__(self, server: ServerLink, folder: Path) -> None:
        self.server, self.config, self.player = server, server.config, server.config.player
        # These get the server's messages, as do all the scenes on the stack.
        self.listeners: list[object] = [self]
        key = "" if self.player.guest else self.player.id
        self.broadcast = Broadcast(self.config.broadcasts, self.player.name, key)
        self._told_of_no_room = False
        super().__init__(folder, load_scheme)
        self.hosted, self.guest = True, self.player.guest

    def receive(self) -> bool:
        handled = False
        for name, values in self.server.take_pushed():
            for listener in (*self.listeners, *self.stack):
                handler = handlers_of(listener).get(name)
                if handler and (listener in self.stack or listener in self.listeners):
                    handler(listener, *arguments_for(handler, values, skip=1))
                    handled = True
        return handled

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


def without_host_paths(text: str, config: PlayerConfig) -> str:
    """Return `text` with its paths made relative to the player's folder or the program's."""
    places = config.folder, config.home, config.broadcasts.parent, resources.files("textquest")
    content = (Path(str(content_root(name))).parent for name in CONTENT_ROOTS)
    folders = {str(place) for place in (*places, *content, *sys.path)} - {"", "/"}
    longest_first = "|".join(map(re.escape, sorted(folders, key=len, reverse=True)))
    # A draft stores its file's full path, which may date from before the server's folder moved.
    moved = r"/\S*/players/[0-9a-f]{64}"
    return re.sub(rf"(?<![\w.])(?:{longest_first}|{moved})(?:/|\b)", "", text)
