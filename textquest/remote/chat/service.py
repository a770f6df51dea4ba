"""The server's side of chat: who hears whom, the rate limit, mutes and reports."""

import logging
import sqlite3
import time
from collections import deque
from collections.abc import Collection, Hashable

from textquest.canvas.text_width import width
from textquest.core.text import printable
from textquest.remote.chat.records import (
    LINE_COLUMNS,
    NOBODY_HERE,
    NOT_IN_LOBBY,
    OFF_FOR_ALL,
    OFF_FOR_YOU,
    REPORT_LENGTH,
    ChatLine,
)
from textquest.remote.messages import Player
from textquest.remote.protocol import Refused, handles
from textquest.remote.server.hub import Hub, Service
from textquest.remote.server.rate_limit import RateLimit
from textquest.remote.server.session import Session, push_to

LINES_KEPT = 30  # A report quotes from this many of the last lines that the reporter got.
MAX_MUTES, MAX_REPORTS, RECENT_PLAYERS = 100, 1_000, 1_000

log = logging.getLogger(__name__)


class ChatService(Service):
    name = "chat"
    tables = (
        "CREATE TABLE mutes (player TEXT, muted TEXT, name TEXT, PRIMARY KEY (player, muted))",
        """CREATE TABLE reports (
            number INTEGER PRIMARY KEY AUTOINCREMENT, time INTEGER, reporter TEXT,
            player TEXT, name TEXT, address TEXT, complaint TEXT, lines TEXT
        )""",
    )

    def __init__(self, hub: Hub) -> None:
        super().__init__(hub)
        self._rooms: dict[Hashable, Collection[Session]] = {}
        self._muted: dict[Session, dict[str, Player]] = {}
        self._heard: dict[Session, deque[ChatLine]] = {}
        # Guests are in no table, and must be reportable after they leave. Each has an address.
        self._recent: dict[str, tuple[Player, str]] = {}
        self._lines, self._reports = RateLimit(5, "line", 15), RateLimit(3, "report", 600)
        hub.database.call(_forget_guests)

    @staticmethod
    def renamed(database: sqlite3.Connection, player: Player) -> None:
        database.execute("UPDATE mutes SET name = ? WHERE muted = ?", (player.name, player.id))

    def set_room(self, room: Hashable, members: Collection[Session]) -> None:
        """Let some players hear each other. A room with fewer than two is closed."""
        before = self._rooms.pop(room, ())
        if len(members) > 1:
            self._rooms[room] = members
        for session in {*before, *members}:
            session.push("chat.company", [other.player for other in self._company(session)])

    def has_muted(self, session: Session, other: Session) -> bool:
        return other.player.id in self._muted.get(session, ())

    async def arrived(self, session: Session) -> None:
        self._heard[session], self._muted[session] = deque(maxlen=LINES_KEPT), {}
        self._recent[session.player.id] = session.player, session.address
        if len(self._recent) > RECENT_PLAYERS:
            del self._recent[next(iter(self._recent))]
        query = "SELECT muted, name FROM mutes WHERE player = ?"
        rows = await self.hub.database.execute(query, session.player.id)
        self._muted[session] = {row[0]: Player(*row) for row in rows}

    async def left(self, session: Session) -> None:
        del self._heard[session], self._muted[session]
        for room, members in [*self._rooms.items()]:
            if session in members:
                self.set_room(room, [each for each in members if each is not session])

    @handles("chat.say")
    def say(self, session: Session, text: str) -> None:
        self._send_line(session, text, self._company(session))

    @handles("chat.say to")
    def say_to(self, session: Session, player_id: str, text: str) -> None:
        """Send a line to one player, who is listed in the lobby or has spoken to the sender."""
        other = self.hub.sessions.get(player_id)
        is_reply = any(line.player.id == player_id for line in self._heard[session])
        if not other or other is session or other not in self._heard:
            raise Refused(NOT_IN_LOBBY)
        if not (is_reply or (other.in_lobby and not other.preferences.hidden)):
            raise Refused(NOT_IN_LOBBY)
        self._send_line(session, text, [other])

    def _send_line(self, session: Session, text: str, company: list[Session]) -> None:
        if not (self.hub.limits.chat and session.preferences.chat):
            raise Refused(OFF_FOR_YOU if self.hub.limits.chat else OFF_FOR_ALL)
        if len(text) > 2 * LINE_COLUMNS or width(text := printable(text).strip()) > LINE_COLUMNS:
            raise Refused(f"That is too long: a line may take {LINE_COLUMNS} columns.")
        if not company:
            raise Refused(NOBODY_HERE)
        if text:
            self._lines.check(session.player.id)
            line = ChatLine(session.player, text)
            hearing = [e for e in company if e.preferences.chat and not self.has_muted(e, session)]
            push_to([session, *hearing], "chat.line", line)
            for other in hearing:
                self._heard[other].append(line)

    @handles("chat.muted")
    def muted(self, session: Session) -> list[Player]:
        return [*self._muted[session].values()]

    @handles("chat.mute")
    async def set_muted(self, session: Session, player_id: str, muted: bool) -> None:
        mutes, database = self._muted[session], self.hub.database
        if not muted:
            mutes.pop(player_id, None)
            query = "DELETE FROM mutes WHERE player = ? AND muted = ?"
            await database.execute(query, session.player.id, player_id)
            return
        if len(mutes) >= MAX_MUTES:
            raise Refused(f"You may mute {MAX_MUTES} players. Unmute one first, under Account.")
        mutes[player_id], _ = await self._find(player_id)
        self.hub.preferences_changed(session)
        query = "REPLACE INTO mutes VALUES (?, ?, ?)"
        await database.execute(query, session.player.id, *mutes[player_id])

    @handles("report")
    async def report(self, session: Session, player_id: str, complaint: str) -> None:
        """Store a complaint for the host, with the lines that the reporter got from that player."""
        player, address = await self._find(player_id)
        self._reports.check(session.player.id)
        lines = "\n".join(line.text for line in self._heard[session] if line.player.id == player_id)
        complaint = printable(complaint[:REPORT_LENGTH])
        row = int(time.time()), session.player.label, *player, address, complaint, lines
        await self.hub.database.run(_add_report, row)
        log.warning("%s reported %r: %r", session, player.label, complaint)

    def _company(self, session: Session) -> list[Session]:
        rooms = (members for members in self._rooms.values() if session in members)
        return [*{each: None for members in rooms for each in members if each is not session}]

    async def _find(self, player_id: str) -> tuple[Player, str]:
        """Return the player who has an id, and their last address."""
        query = "SELECT name, address FROM players WHERE id = ?"
        for name, address in await self.hub.database.execute(query, player_id):
            return Player(player_id, name), address
        if player_id not in self._recent:
            raise Refused("That player is no longer known here.")
        return self._recent[player_id]


def _forget_guests(database: sqlite3.Connection) -> None:
    database.execute("DELETE FROM mutes WHERE player LIKE 'guest-%' OR muted LIKE 'guest-%'")


def _add_report(database: sqlite3.Connection, row: tuple[object, ...]) -> None:
    added = database.execute("INSERT INTO reports VALUES (NULL, ?, ?, ?, ?, ?, ?, ?)", row)
    database.execute("DELETE FROM reports WHERE number <= ? - ?", (added.lastrowid, MAX_REPORTS))
