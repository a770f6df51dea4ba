"""The server's side of accounts: knowing a player by a key, names, joined keys, and bans."""

import logging
import secrets
import sqlite3
import time
from contextlib import aclosing, suppress
from typing import NamedTuple

from textquest.core.errors import BadFile
from textquest.remote.accounts import store
from textquest.remote.accounts.key_text import ban_text
from textquest.remote.accounts.names import NO_NAME, clean_name
from textquest.remote.accounts.records import CODE_LENGTH, CODE_MINUTES, KeyInfo
from textquest.remote.disk_quota import holds_data
from textquest.remote.messages import GUEST_PREFIX, Arrival, Player, Preferences
from textquest.remote.protocol import Refused, handles
from textquest.remote.server.admin_pipe import admin_changes
from textquest.remote.server.hub import Hub, Service
from textquest.remote.server.rate_limit import RateLimit
from textquest.remote.server.session import RESTART, Session
from textquest.store import scores

CODE_LETTERS = "ACDEFGHJKLMNPQRTUVWXY34679"  # No two of these look alike.
MAX_KEYS = 10
NOT_FOR_GUESTS = "That needs an SSH key, and you are a guest. The command ssh-keygen makes a key."
BAD_CODE = f"That code is mistyped, used, or over {CODE_MINUTES} minutes old."

log = logging.getLogger(__name__)


class Code(NamedTuple):
    text: str
    expires: float


class AccountsService(Service):
    name = "accounts"
    tables = store.TABLES

    def __init__(self, hub: Hub) -> None:
        super().__init__(hub)
        self._codes: dict[str, Code] = {}  # The key is the id of the player who made the code.
        self._tries, self._renames = RateLimit(5, "code", 60), RateLimit(5, "change of name", 600)
        hub.database.call(self._start)
        self._bans = hub.database.call(store.all_bans)

    async def run(self) -> None:
        async with aclosing(admin_changes(self.hub.home)) as changes:
            async for _ in changes:
                with suppress(Refused):  # The database's failure has been logged.
                    await self._obey_admin()

    async def identify(self, key: str, name: str, address: str) -> tuple[Player, Arrival]:
        """Return who a key is, adding a player for a new one. An empty key is a guest's."""

        def write(database: sqlite3.Connection) -> tuple[Player, Arrival]:
            if refusal := store.ban_on(database, key, address):
                raise Refused(refusal)
            if not key:
                shown = NO_NAME if store.is_forbidden(database, name) else name
                return Player(GUEST_PREFIX + secrets.token_hex(8), shown), Arrival()
            player_id = store.player_id(database, key)
            if known := store.find_player(database, player_id):
                return known, Arrival()
            player = store.add_player(database, player_id, name)
            store.add_key(database, key, player_id)
            # A player of the first release may have saves, and scores under another's name.
            self.hub.database.write_new_name(database, player)
            is_new = not self.hub.folder_of(player).exists()
            return player, Arrival(is_new, name * (player.name != name))

        return await self.hub.database.run(write)

    async def look_up(self, key: str, name: str, address: str) -> tuple[Player, bool]:
        """Return a key's player, and whether the key is new, without giving it a name."""

        def read(database: sqlite3.Connection) -> tuple[Player, bool]:
            if refusal := store.ban_on(database, key, address):
                raise Refused(refusal)
            unnamed = Player(store.player_id(database, key), name)
            known = store.find_player(database, unnamed.id)
            return known or unnamed, not (known or self.hub.folder_of(unnamed).exists())

        return await self.hub.database.run(read)

    async def arrived(self, session: Session) -> None:
        visit = session.player, session.key, session.address
        session.preferences = Preferences(hidden=True)  # Nobody sees the player until this is read.
        session.preferences = await self.hub.database.run(store.begin_visit, *visit)
        self._send_account(session)

    async def left(self, session: Session) -> None:
        await self.hub.database.execute("DELETE FROM visits WHERE player = ?", session.player.id)

    @handles("account.prefer")
    async def set_preferences(self, session: Session, preferences: Preferences) -> None:
        session.preferences = preferences
        self.hub.preferences_changed(session)
        await self.hub.database.run(store.write_preferences, session.player.id, preferences)

    @handles("account.rename")
    async def rename(self, session: Session, name: str) -> None:
        _require_key(session)
        if not name.strip():
            raise Refused("Type a name.")
        player = session.player._replace(name=clean_name(name))

        def write(database: sqlite3.Connection) -> None:
            store.rename(database, player)
            self._renames.check(player.id)
            self.hub.database.write_new_name(database, player)

        await self.hub.database.run(write)
        log.info("%s is now called %r", session, player.name)
        self._use_name(player)
        await self.hub.names_changed()

    @handles("account.keys")
    async def list_keys(self, session: Session) -> list[KeyInfo]:
        keys = await self.hub.database.run(store.keys_of, session.player.id)
        return [KeyInfo(key, last_used, key == session.key) for key, last_used in keys]

    @handles("account.code")
    async def make_code(self, session: Session) -> str:
        """Return a new code with which another key can join this player, ending any earlier one."""
        _require_key(session)
        if len(await self.list_keys(session)) >= MAX_KEYS:
            raise Refused(f"A player may have {MAX_KEYS} keys. Remove one first.")
        text = "".join(secrets.choice(CODE_LETTERS) for _ in range(CODE_LENGTH))
        self._codes[session.player.id] = Code(text, time.time() + 60 * CODE_MINUTES)
        return f"{text[:4]}-{text[4:]}"

    @handles("account.join")
    async def join(self, session: Session, typed: str) -> None:
        """Make the session's key one of another player's, and start again as that player."""
        _require_key(session)
        self._tries.check(session.player.id)
        text = "".join(filter(str.isalnum, typed.upper()))
        self._codes = {id_: code for id_, code in self._codes.items() if code.expires > time.time()}
        owner = next((id_ for id_, code in self._codes.items() if code.text == text), None)
        if not owner:
            raise Refused(BAD_CODE)
        if owner == session.player.id:
            raise Refused("That is your own code. Enter it while connected with the other key.")
        del self._codes[owner]

        def write(database: sqlite3.Connection) -> None:
            store.join_key(database, session.key, owner)
            if not (store.keys_of(database, session.player.id) or holds_data(session.folder)):
                database.execute("DELETE FROM players WHERE id = ?", (session.player.id,))

        await self.hub.database.run(write)
        log.info("%s joined the player %.12s", session, owner)
        session.end(RESTART)

    @handles("account.remove_key")
    async def remove_key(self, session: Session, key: str) -> None:
        if not any(each.key == key and not each.in_use for each in await self.list_keys(session)):
            raise Refused("You can remove only a key of yours that you are not connected with.")
        await self.hub.database.run(store.remove_key, key)
        log.info("%s removed the key %.12s", session, key)

    def _start(self, database: sqlite3.Connection) -> None:
        database.execute("DELETE FROM visits")
        board = self.hub.home / scores.FILE_NAME
        if board.exists() and not database.execute("SELECT 1 FROM players").fetchone():
            with suppress(BadFile):  # The boards report a damaged file.
                runs = sorted(scores.read_scores(board), key=lambda run: run.day)
                keyed = (run for run in runs if run.key and not run.key.startswith(GUEST_PREFIX))
                store.add_earlier_players(database, ((run.key, run.player) for run in keyed))

    async def _obey_admin(self) -> None:
        """Disconnect those whom the host has banned, and use the names that the host has set."""
        database, sessions = self.hub.database, [*self.hub.sessions.values()]
        before, self._bans = self._bans, await database.run(store.all_bans)
        for kind, value in sorted(before ^ self._bans):
            verb = "lifted the ban on" if (kind, value) in before else "banned"
            log.info("the host %s the %s %s", verb, kind, ban_text(kind, value))
        for session in sessions:
            if refusal := await database.run(store.ban_on, session.key, session.address):
                session.end(refusal)
                self._codes.pop(session.player.id, None)  # It would let a new key take over.
        in_feed = {line.player for line in self.hub.presence.feed}
        for player in in_feed | {session.player for session in sessions}:
            if (name := await database.run(store.current_name, player)) != player.name:
                log.info("the host renamed %r (%.12s) to %r", player.name, player.id, name)
                self._use_name(player._replace(name=name))
                if renamed := self.hub.sessions.get(player.id):
                    renamed.push("notice", f"The host has changed your name to {name}.")
        await self.hub.names_changed()

    def _use_name(self, player: Player) -> None:
        self.hub.presence.rename(player)
        if session := self.hub.sessions.get(player.id):
            session.player = player
            self._send_account(session)

    def _send_account(self, session: Session) -> None:
        session.push("account", session.player, session.preferences)


def _require_key(session: Session) -> None:
    if session.player.guest:
        raise Refused(NOT_FOR_GUESTS)
