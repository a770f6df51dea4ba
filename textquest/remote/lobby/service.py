"""The server's side of the lobby, which learns from each process what its player is doing."""

import sqlite3

from textquest.core.text import printable
from textquest.games import LISTINGS
from textquest.remote.messages import POSTED_GAMES, FeedLine, Player
from textquest.remote.protocol import handles
from textquest.remote.server.hub import Service
from textquest.remote.server.presence import LONGEST_TEXT
from textquest.remote.server.session import Session
from textquest.store.built_in_packs import built_in_levels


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

    @handles("lobby.result")
    def post_result(self, session: Session, game: str, level: str, won: bool) -> None:
        """Post the end of a level that has no board. The words are the server's own."""
        # A race or a party posts its own results.
        if not session.doing and game in POSTED_GAMES and level in built_in_levels(game):
            place = f"{LISTINGS[game].title.split()[0]} {level}"
            self.hub.presence.post(session, f"cleared {place}" if won else f"fell in {place}")

    @handles("lobby.feed")
    def whole_feed(self, session: Session) -> list[FeedLine]:
        return self.hub.presence.feed
