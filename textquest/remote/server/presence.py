"""What the lobby shows: who is on, what they are doing, the open invitations and the feed.

Only players who are looking at the lobby are sent its changes, and nothing runs between changes.
"""

import asyncio
import sqlite3
import time
from collections.abc import Collection

from textquest.canvas.text_width import clip
from textquest.core.text import printable
from textquest.remote.messages import FeedLine, Invitation, LobbyView, Player, Visitor
from textquest.remote.server.database import Database
from textquest.remote.server.rate_limit import RateLimit
from textquest.remote.server.session import Session, push_to

FEED_TABLES = ("CREATE TABLE feed (time INTEGER, player TEXT, name TEXT, text TEXT)",)
FEED_LINES, LONGEST_TEXT = 50, 100
FEED_LINES_SHOWN = 20
FEED_TITLE_COLUMNS = 30  # A line of the feed is cut short, but never before the entry's code.
# Each update costs every player in the lobby a frame, so a fuller lobby is updated less often.
UPDATE_SECONDS_PER_PLAYER = 0.03


def name_in_feed(title: str, code: str) -> str:
    """Return how the feed names a shelf entry. The code finds the lines of a removed one."""
    return f"“{clip(title, FEED_TITLE_COLUMNS)}” ({code})"


class Presence:
    def __init__(self, database: Database, sessions: dict[str, Session]) -> None:
        self._database, self._sessions = database, sessions
        self.feed = database.call(_read_feed)  # The latest line is first.
        self.invitations: dict[tuple[str, str], Invitation] = {}
        self._posts = RateLimit(10, "line", 60)
        self._sent: LobbyView | None = None
        self._update: asyncio.TimerHandle | None = None
        self._next_update = 0.0

    def set_doing(self, session: Session, text: str) -> None:
        """Say what a player is doing, such as "Racing 1-1". With "", their screen says it again."""
        session.doing = printable(text[:LONGEST_TEXT])
        self.changed()

    def post(self, session: Session, text: str) -> None:
        """Add a line to the feed, after the player's name. A hidden player's lines are dropped."""
        line = FeedLine(int(time.time()), session.player, printable(text[:LONGEST_TEXT]))
        if not session.preferences.hidden and self._posts.allows(session.player.id):
            others = (each for each in self.feed if each[1:] != line[1:])  # A repeat moves up.
            self.feed = [line, *others][:FEED_LINES]
            self._database.submit(_write_feed, self.feed)
            self.changed()

    def remove_lines(self, mentioning: Collection[str]) -> None:
        """Take out of the feed each line that has one of these texts in it."""
        kept = [line for line in self.feed if not any(text in line.text for text in mentioning)]
        if kept != self.feed:
            self.feed = kept
            self._database.submit(_write_feed, kept)
            self.changed()

    def invite(self, invitation: Invitation) -> None:
        """Show an invitation in every lobby, in place of any with the same kind and target."""
        key = invitation.kind, invitation.target
        if self.invitations.get(key) != invitation:
            self.invitations[key] = invitation
            self._send_invitations()

    def withdraw(self, kind: str, target: str) -> None:
        if self.invitations.pop((kind, target), None):
            self._send_invitations()

    def rename(self, player: Player) -> None:
        """Give a player's lines in the feed the player's new name."""
        self.feed = [
            line._replace(player=player) if line.player.id == player.id else line
            for line in self.feed
        ]
        self.changed()

    def view(self) -> LobbyView:
        shown = (each for each in self._sessions.values() if not each.preferences.hidden)
        visitors = [
            Visitor(
                each.player, each.doing or each.activity, each.preferences.watchable, each.in_lobby
            )
            for each in shown
        ]
        visitors.sort(key=lambda each: (not each.watchable, each.player.name.casefold()))
        return LobbyView(visitors, self.feed[:FEED_LINES_SHOWN])

    def show_to(self, session: Session) -> None:
        session.push("lobby.view", self.view())
        self._sent = None  # The others may have had a different one.
        self.changed()

    def changed(self) -> None:
        """Send the lobby to those who are looking at it, soon. Changes that come close share it."""
        if not self._update:
            self._update = asyncio.get_running_loop().call_at(self._next_update, self._send_view)

    def _send_view(self) -> None:
        self._update = None
        if (view := self.view()) != self._sent:
            self._sent = view
            looking = [session for session in self._sessions.values() if session.in_lobby]
            push_to(looking, "lobby.view", view)
            now = asyncio.get_running_loop().time()
            self._next_update = now + UPDATE_SECONDS_PER_PLAYER * len(looking)

    def _send_invitations(self) -> None:
        push_to(self._sessions.values(), "lobby.invitations", [*self.invitations.values()])


def _read_feed(database: sqlite3.Connection) -> list[FeedLine]:
    rows = database.execute("SELECT * FROM feed ORDER BY rowid")
    return [FeedLine(time, Player(player, name), text) for time, player, name, text in rows]


def _write_feed(database: sqlite3.Connection, feed: list[FeedLine]) -> None:
    database.execute("DELETE FROM feed")
    rows = ((line.time, *line.player, line.text) for line in feed)
    database.executemany("INSERT INTO feed VALUES (?, ?, ?, ?)", rows)
