"""The server's real features and each player's real screens, in one process and with no SSH."""

import asyncio
import hashlib
import logging
import socket
import threading
import time

from tests.support.in_process import FakeTerminal, InProcessPlayer
from tests.support.waiting import PATIENCE
from textquest.app.loop import MainLoop
from textquest.remote.accounts.service import AccountsService
from textquest.remote.lobby.screen import Lobby
from textquest.remote.messages import PlayerConfig, ServerLimits
from textquest.remote.player.server_link import ServerLink
from textquest.remote.process.player_process import open_lobby
from textquest.remote.protocol import MAX_MESSAGE_BYTES, PUSH, encode
from textquest.remote.server.hub import Hub
from textquest.remote.server.session import Session
from textquest.remote.services import SERVICES


class InProcessServer:
    """Use it in a `with` block. Another one in the same `folder` is the server, restarted."""

    def __init__(self, folder, services=SERVICES, **limits):
        self.folder, self.home = folder, folder / "server"
        self.home.mkdir(parents=True, exist_ok=True)
        (self.home / "host_key").touch()  # `textquest admin` knows a server's folder by it.
        self.hub = Hub(self.home, ServerLimits(**limits), services)
        self.players = []
        self.ended = {}  # The reason with which the server ended a session, by the player's name.
        self._visits = {}
        self._loop = asyncio.new_event_loop()
        self._thread = threading.Thread(target=self._loop.run_forever)
        self._bugs = logging.Handler()
        self._bugs.emit, self.tracebacks = self._note_bug, []

    def __enter__(self):
        logging.getLogger("textquest.remote").addHandler(self._bugs)
        self._thread.start()
        self.run(self.hub.start())
        return self

    def __exit__(self, *exception):
        try:
            for player in [*self.players]:
                player.drop()
            for link in [*self._visits]:
                self.disconnect(link)
            self.run(self.hub.stop())
        finally:
            self._loop.call_soon_threadsafe(self._loop.stop)
            self._thread.join()
            self._loop.close()
            self.hub.close()
            logging.getLogger("textquest.remote").removeHandler(self._bugs)
        assert not self.tracebacks, "\n".join(self.tracebacks)

    def run(self, coroutine):
        """Run a coroutine on the server's loop, and return its result."""
        return asyncio.run_coroutine_threadsafe(coroutine, self._loop).result(PATIENCE)

    def link(self, name, guest=False, key=None, address="127.0.0.1"):
        """Connect a player with no screens, and return the `ServerLink`. The key is any text."""
        key = "" if guest else hashlib.sha256((key or name).encode()).hexdigest()
        player, arrival = self.run(self.hub.service(AccountsService).identify(key, name, address))
        (folder := self.hub.folder_of(player)).mkdir(parents=True, exist_ok=True)
        config = PlayerConfig(player, folder, self.home, {}, self.hub.limits, 10**6, arrival)
        ours, theirs = socket.socketpair()
        ours.sendall(encode(PUSH, "config", config))
        link = ServerLink(theirs)
        visit = self._serve(config, ours, address, key)
        self._visits[link] = asyncio.run_coroutine_threadsafe(visit, self._loop)
        catch_up(link)
        return link

    def disconnect(self, link):
        """Close a link, and return once every feature knows that its player has left."""
        catch_up(link)
        link.close()
        self._visits.pop(link).result(PATIENCE)

    def player(self, name, guest=False, **login):
        """Connect a player, who starts in the lobby. The same name is the same player again."""
        return HostedPlayer(self, self.link(name, guest, **login))

    async def _serve(self, config, connection, address, key):
        reader, writer = await asyncio.open_connection(sock=connection, limit=MAX_MESSAGE_BYTES)
        await reader.readline()

        def end(reason):
            self.ended[config.player.name] = reason

        session = Session(config.player, config.folder, writer, end, address, key)
        await self.hub.serve(session, reader)
        writer.close()

    def _note_bug(self, record):
        if record.exc_info:
            self.tracebacks.append(self._bugs.format(record))


class HostedPlayer(InProcessPlayer):
    """A player whose game's clock moves only in `watch`, `skip` and `press`."""

    def __init__(self, server, link):
        self.server, self.link = server, link
        self.shell = open_lobby(link, link.config.folder)
        self.terminal = FakeTerminal()
        self.loop = MainLoop(self.shell, self.terminal, lambda: self.terminal.now)
        server.players.append(self)
        self.watch(0)

    def watch(self, seconds):
        super().watch(seconds)
        if self.running:
            catch_up(self.link)
            self.loop.run_once()  # This takes the server's messages, and the next draws them.
            super().watch(0)

    def wait_until(self, condition, what="the condition"):
        deadline = time.monotonic() + PATIENCE
        while not condition():
            assert time.monotonic() < deadline, f"never saw {what}:\n{self.text}"
            time.sleep(0.005)
            for player in self.server.players:
                player.watch(0)
            if self.running and self.shell.stack[-1].needs_ticks and not condition():
                self.watch(0.04)  # A scene that ticks shows a message at its next tick.

    def select(self, label):
        """Select an item as any player does, but first cross to its column of the lobby."""
        self.sees(f" {label}")
        if isinstance(lobby := self.shell.stack[-1], Lobby):
            labels = [item.label for item in lobby.items()]
            is_right = label not in labels[: (split := labels.index("Quit") + 1)]
            if is_right != (lobby.menu.index >= split):
                self.press("right")
        return super().select(label)

    def drop(self):
        """Lose the connection, which saves the game as it does on a real server."""
        self.server.players.remove(self)
        self.quit()
        self.server.disconnect(self.link)


def catch_up(link):
    """Return once the server has handled all that `link` sent, and its replies have arrived."""
    link.do("ping")


def pushed(link, name):
    """Take all that the server has pushed so far, and return the values of each `name`."""
    catch_up(link)
    return [values for each, values in link.take_pushed() if each == name]
