"""The server's side of shared games: it puts the moves in order, checks them and stores them."""

import asyncio
import itertools
import time
from collections import deque
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from sqlite3 import Connection

from attrs import define, field

from textquest.core.errors import IllegalAction, TextquestError
from textquest.core.game import Json
from textquest.core.rng import fresh_seed
from textquest.core.shared_game import REOPEN, SEATING_VERBS, Move, SharedGame
from textquest.games import load_frontend
from textquest.remote.chat.service import ChatService
from textquest.remote.disk_quota import NEW_PLAYERS_SHARE
from textquest.remote.messages import Invitation, Player
from textquest.remote.protocol import Refused, handles
from textquest.remote.server.hub import Hub, Service
from textquest.remote.server.session import Session, push_to
from textquest.remote.together import store
from textquest.remote.together.records import (
    IDLE_SECONDS,
    INVITATION,
    NumberedMove,
    OpenedGame,
    PartyListing,
)

MAX_PARTIES = 12  # One player may be in this many.
MAX_ARGUMENTS = 500  # Outfitting six heroes takes about a hundred commands.
MOVES_KEPT = 200  # A player's copy is never more than a moment behind.
DOING, HOST_COLUMNS = "In a party", 17
ANONYMOUS = "Join a party"  # An invitation names no player who is hidden.
GONE = "That party has broken up."
TOO_SLOW = "The game moved on just then. Look again."
NOT_SAVED = "The server can't save the party's game just now. It tries again at each move."
BROKEN = "Something went wrong on the server. The game is kept as it was before the last move."


@define(eq=False)
class Room:
    """A shared game that is in memory, because somebody is playing it."""

    id: int
    game: str
    state: SharedGame
    sessions: set[Session] = field(factory=set)
    moves: deque[NumberedMove] = field(factory=lambda: deque(maxlen=MOVES_KEPT))
    invitation: Invitation | None = None
    moved_at: float = 0.0
    active_at: dict[str, float] = field(factory=dict)  # This has each player's last known key.


class TogetherService(Service):
    name = "together"
    tables = store.TABLES

    def __init__(self, hub: Hub) -> None:
        super().__init__(hub)
        self._rooms: dict[int, Room] = {}
        self._browsing: set[Session] = set()  # These players have the list of parties open.
        self._has_rooms = asyncio.Event()
        self._numbers = itertools.count(1)
        self._lock = asyncio.Lock()  # Moves are played on other threads, one at a time.
        self._old_guests = hub.database.call(store.guest_seats)  # A killed server leaves these.

    @staticmethod
    def renamed(database: Connection, player: Player) -> None:
        database.execute(
            "UPDATE shared_seats SET name = ? WHERE player = ?", (player.label, player.id)
        )

    async def run(self) -> None:
        for player, number in self._old_guests:
            await self._unseat_guest(player, number)
        while await self._has_rooms.wait():
            await asyncio.sleep(IDLE_SECONDS / 10)
            await self.mark_idle_players(time.monotonic())

    async def mark_idle_players(self, now: float) -> None:
        """Count as away those who keep others waiting, so that the game can go on without them."""
        async with self._lock:
            for room in self._rooms.values():
                waited, since = room.state.waited_for(), room.moved_at
                for player in waited if len(waited) < len(room.state.present) else ():
                    if now > max(since, room.active_at.get(player, 0)) + IDLE_SECONDS:
                        await self._play(room, Move(player, "away"))

    async def names_changed(self) -> None:
        async with self._lock:
            for room in self._rooms.values():
                for move in await self._renames(room.id, room.state):
                    await self._play(room, move)
                self._update_invitation(room)

    async def arrived(self, session: Session) -> None:
        if number := await self.hub.database.run(store.cut_off_in, session.player.id):
            session.push("together.resume", number)

    async def left(self, session: Session) -> None:
        self._browsing.discard(session)
        await self._leave_room(session)
        if session.player.guest:  # A guest can't come back as the same player.
            for party in await self.hub.database.run(store.parties_of, session.player.id):
                await self._unseat_guest(session.player.id, party.id)

    @handles("together.list")
    async def list_parties(self, session: Session) -> list[PartyListing]:
        """Return the player's parties and those that may be joined, and push word of changes."""
        self._browsing.add(session)
        async with self._lock:
            own = await self.hub.database.run(store.parties_of, session.player.id)
            listed = {party.id: party for party in own}
            for room in self._rooms.values():
                if room.id in listed or room.invitation:
                    listed[room.id] = _listing(room, is_member=room.id in listed)
        return list(listed.values())

    @handles("together.unlist")
    def stop_listing(self, session: Session) -> None:
        self._browsing.discard(session)

    @handles("together.create")
    async def create(self, session: Session, game: str, data: Json) -> int:
        await self._check_room_for(session.player)
        if self.hub.quota.is_over(NEW_PLAYERS_SHARE):
            raise Refused("This server's disk has no room for another party.")
        state = await asyncio.to_thread(_restore, game, data)
        if state.seats:
            raise Refused("A new party has no players yet.")
        state.apply(Move(session.player.id, "join", [session.player.label]))
        return await self.hub.database.run(store.add, game, state)

    @handles("together.open")
    async def open(self, session: Session, number: int) -> OpenedGame:
        """Take the player into a game of theirs, or give them a seat in one that is open."""
        player = session.player
        await self.leave(session)
        async with self._room(number) as room:
            if player.id not in room.state.seats:
                if not room.sessions:
                    raise Refused("Nobody in that party is playing now.")
                await self._check_room_for(player)
            verb = "arrive" if player.id in room.state.seats else "join"
            await self._play(room, Move(player.id, verb, [player.label]))
            self._set_sessions(room, room.sessions | {session})
            return OpenedGame(number, room.game, room.state.data(), room.moves[-1].number)

    @handles("together.move")
    async def move(
        self, session: Session, last_seen: int, stage: str, verb: str, arguments: list[str]
    ) -> list[NumberedMove]:
        """Make a move that was chosen at `stage`, and return all the moves after `last_seen`."""
        if not (joined := self._room_of(session)):
            raise Refused("You are not in a party's game.")
        if verb in SEATING_VERBS or len(arguments) > MAX_ARGUMENTS:
            raise Refused("That is not a move.")
        async with self._room(joined.id) as room:
            if stage != room.state.stage or last_seen < room.moves[0].number:
                raise Refused(TOO_SLOW)
            await self._note_active(room, session)
            await self._play(room, Move(session.player.id, verb, arguments, fresh_seed()))
            if room.state.headline:
                self.hub.presence.post(session, room.state.headline)
            return [each for each in room.moves if each.number > last_seen]

    @handles("together.active")
    async def note_active(self, session: Session) -> None:
        if joined := self._room_of(session):
            async with self._room(joined.id) as room:
                await self._note_active(room, session)

    @handles("together.leave")
    async def leave(self, session: Session) -> None:
        await self._leave_room(session)
        await self.hub.database.run(store.note_leaving, session.player.id)

    @handles("together.quit")
    async def quit(self, session: Session, number: int) -> None:
        """Give up a seat for good. The last player to do so ends the game."""
        await self.leave(session)
        async with self._room(number) as room:
            await self._play(room, Move(session.player.id, "quit"))

    def _room_of(self, session: Session) -> Room | None:
        return next((room for room in self._rooms.values() if session in room.sessions), None)

    async def _check_room_for(self, player: Player) -> None:
        if len(await self.hub.database.run(store.parties_of, player.id)) >= MAX_PARTIES:
            raise Refused(f"You are in {MAX_PARTIES} parties, which is the limit. Leave one first.")

    async def _leave_room(self, session: Session) -> None:
        if joined := self._room_of(session):
            async with self._room(joined.id) as room:
                self._set_sessions(room, room.sessions - {session})
                if room.state.present == [session.player.id]:  # Nobody else waits for the idle.
                    for other in room.sessions:
                        await self._note_active(room, other)
                await self._play(room, Move(session.player.id, "away"))

    async def _note_active(self, room: Room, session: Session) -> None:
        """Note that a player is not idle, and bring them back if they were counted as away."""
        player = session.player
        room.active_at[player.id] = time.monotonic()
        if player.id not in room.state.present:
            await self._play(room, Move(player.id, "arrive", [player.label]))

    async def _renames(self, number: int, state: SharedGame) -> list[Move]:
        names = await self.hub.database.run(store.names_in, number)
        seated = ((player, name) for player, name in names if player in state.seats)
        return [Move(it, "rename", [name]) for it, name in seated if state.seats[it].name != name]

    async def _unseat_guest(self, player: str, number: int) -> None:
        with suppress(TextquestError):
            async with self._room(number) as room:
                await self._play(room, Move(player, "quit", [REOPEN]))

    @asynccontextmanager
    async def _room(self, number: int) -> AsyncIterator[Room]:
        """Give sole use of a game, and keep it in memory afterwards only if anyone is in it."""
        async with self._lock:
            room = self._rooms.get(number) or await self._load(number)
            try:
                yield room
            finally:
                self._rooms[number] = room
                if not room.sessions:
                    del self._rooms[number]
                self._has_rooms.set() if self._rooms else self._has_rooms.clear()
                self._update_invitation(room)

    async def _load(self, number: int) -> Room:
        if not (stored := await self.hub.database.run(store.load, number)):
            raise Refused(GONE)
        state = await asyncio.to_thread(_restore, *stored)
        for player in state.present:  # They were playing when the server was killed.
            state.apply(Move(player, "away"))
        for move in await self._renames(number, state):
            state.apply(move)
        return Room(number, stored[0], state)

    async def _play(self, room: Room, move: Move) -> None:
        """Make a move, and store the game before any player is told of it."""
        try:
            await asyncio.to_thread(room.state.apply, move)
        except IllegalAction:
            raise
        except Exception:  # The game may be half changed, so the stored one takes its place.
            push_to(room.sessions, "together.lost", BROKEN)
            self._set_sessions(room, set())
            raise
        try:
            await self.hub.database.run(store.save, room.id, room.state)
        except Refused:
            push_to(room.sessions, "notice", NOT_SAVED)
        room.moved_at = time.monotonic()
        room.moves.append(numbered := NumberedMove(next(self._numbers), move))
        push_to(room.sessions, "together.moved", room.id, numbered)
        if move.verb in SEATING_VERBS:
            push_to(self._browsing, "together.changed")

    def _set_sessions(self, room: Room, sessions: set[Session]) -> None:
        """Change who is in a game, and so who can talk there and what the lobby says of them."""
        for session in room.sessions ^ sessions:
            self.hub.presence.set_doing(session, DOING * (session in sessions))
        room.sessions = sessions
        self.hub.service(ChatService).set_room((INVITATION, room.id), list(sessions))

    def _update_invitation(self, room: Room) -> None:
        state, invitation = room.state, None
        if room.sessions and state.is_open and len(state.seats) < state.capacity:
            shown = {it.player.id: it.player for it in room.sessions if not it.preferences.hidden}
            hosts = (shown[it].short_label(HOST_COLUMNS) for it in state.seats if it in shown)
            label = next((f"Join {name}'s party" for name in hosts), ANONYMOUS)
            invitation = Invitation(INVITATION, str(room.id), label, state.summary)
        if invitation == room.invitation:
            return
        room.invitation = invitation
        if invitation:
            self.hub.presence.invite(invitation)
        else:
            self.hub.presence.withdraw(INVITATION, str(room.id))
        push_to(self._browsing, "together.changed")


def _restore(game: str, data: Json) -> SharedGame:
    if not (mode := load_frontend(game).shared_mode()):
        raise Refused("That game can't be played together.")
    try:
        state: SharedGame = mode.restore(data)
    except (KeyError, TypeError, AttributeError):
        raise Refused("That game is incomplete or garbled.") from None
    return state


def _listing(room: Room, is_member: bool) -> PartyListing:
    """Return a party's row. Only its own players are told of one who is hidden."""
    hidden = {each.player.id for each in room.sessions if each.preferences.hidden and not is_member}
    seats = [seat for player, seat in room.state.seats.items() if player not in hidden]
    present = [seat.name for seat in seats if seat.present]
    names, label = [seat.name for seat in seats], room.invitation.label if room.invitation else ""
    return PartyListing(room.id, room.state.summary, names, present, is_member, label)
