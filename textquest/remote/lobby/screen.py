"""The launcher as a hosted player sees it, with a greeting and the Watch item."""

from collections.abc import Sequence

from textquest.app.launcher import Launcher
from textquest.canvas.text_width import width
from textquest.remote.lobby.items import feature_items
from textquest.remote.player.hosted_shell import HostedShell
from textquest.remote.watching.watch_screens import WatchMenu
from textquest.ui.menu import Item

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
    def __init__(self, shell: HostedShell) -> None:
        super().__init__(shell)
        config = shell.config
        self._shell, self._config, self._broadcast = shell, config, shell.broadcast
        if shell.guest:
            self.tagline = GUEST_TAGLINE
        elif not config.reserved_bytes:
            self.tagline = NO_ROOM_TAGLINE
        elif width(shell.player.name) == len(shell.player.name):  # A letter gets one cell.
            self.tagline = f"Welcome, {shell.player.name}"

    def items(self) -> Sequence[Item]:
        items = list(super().items())
        at = [item.label for item in items].index("Scores")
        items[at : at + 1] = [
            items[at]._replace(note="Everyone's best finished runs."),
            Item("Watch", self._open_watch_menu, note="See others play, or let them see you."),
        ]
        added = {item.label: item for item in feature_items(self._shell)}
        items = [added.pop(item.label, item) for item in items]
        return [*items[:at], *added.values(), *items[at:]]

    def help(self) -> str:
        return HELP

    def _open_watch_menu(self) -> None:
        self.shell.push(WatchMenu(self.shell, self._config, self._broadcast))
