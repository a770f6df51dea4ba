"""The server's side of the lobby, which learns from each process what its player is doing."""

import sqlite3

from textquest.core.text import printable
from textquest.remote.messages import FeedLine, Player
from textquest.remote.protocol import handles
from textquest.remote.server.hub import Service
from textquest.remote.server.presence import LONGEST_TEXT
from textquest.remote.server.session import Session


class LobbyService(Service):
    name = "lobby"

    @staticmethod
    def renamed(database: sqlite3.Connection, player: Player) -> None:
        database.execute("UPDATE feed SET name = ? WHERE player = ?", (player.name, player.id))

    async def arrived(self, session: Session) -> None:
        presence = self.hub.presence
        presence.show_to(session)
        session.push("lobby.invitations", [*presence.invitations.values()])

    async def left(self, session: Session) -> None:
        self.hub.presence.changed()

    @handles("lobby.activity")
    def set_activity(self, session: Session, activity: str, in_lobby: bool) -> None:
        returned = in_lobby and not session.in_lobby
        session.activity, session.in_lobby = printable(activity[:LONGEST_TEXT]), in_lobby
        self.hub.presence.show_to(session) if returned else self.hub.presence.changed()

    @handles("lobby.post")
    def post(self, session: Session, text: str) -> None:
        if not session.doing:  # A race or a party posts its own results.
            self.hub.presence.post(session, text)

    @handles("lobby.feed")
    def whole_feed(self, session: Session) -> list[FeedLine]:
        return self.hub.presence.feed
