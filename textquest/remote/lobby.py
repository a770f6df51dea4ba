"""The launcher as a hosted player sees it, with a greeting and the Watch item."""

from collections.abc import Sequence

from textquest.app.launcher import Launcher
from textquest.canvas.text_width import width
from textquest.remote.messages import PlayerConfig
from textquest.remote.spectators import Broadcast
from textquest.remote.watch_screens import WatchMenu
from textquest.ui.menu import Item
from textquest.ui.shell import Shell

GUEST_TAGLINE = "You are a guest: saves end with this visit, so note your passwords"
NO_ROOM_TAGLINE = "This server has no room for new saves, so note your passwords"
HELP = """
# On this server
Your SSH key is who you are, and has its own saves. If the link drops, connect again: the game is \
where you left it, paused. With no key you are a guest, and keep nothing but the passwords that \
you note down. The command ssh-keygen makes a key.

Nobody can watch you until you allow it, under Watch, and that lasts for one visit. Watchers see \
your games, but never your passwords, typing or editors, and a mark on your screen names them.
"""


class Lobby(Launcher):
    def __init__(self, shell: Shell, config: PlayerConfig, broadcast: Broadcast) -> None:
        super().__init__(shell)
        self._config, self._broadcast = config, broadcast
        if not config.key:
            self.tagline = GUEST_TAGLINE
        elif not config.reserved_bytes:
            self.tagline = NO_ROOM_TAGLINE
        elif width(config.name) == len(config.name):  # A tagline is drawn one letter to a cell.
            self.tagline = f"Welcome, {config.name}"

    def items(self) -> Sequence[Item]:
        items = list(super().items())
        at = [item.label for item in items].index("Scores")
        items[at : at + 1] = [
            items[at]._replace(note="Everyone's best finished runs."),
            Item("Watch", self._open_watch_menu, note="See others play, or let them see you."),
        ]
        return items

    def help(self) -> str:
        return HELP

    def _open_watch_menu(self) -> None:
        self.shell.push(WatchMenu(self.shell, self._config, self._broadcast))
