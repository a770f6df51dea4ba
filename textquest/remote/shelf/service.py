"""The server's side of the shelf."""

import asyncio
import logging
from contextlib import suppress
from sqlite3 import Connection

from textquest.core.errors import TextquestError
from textquest.games import LISTINGS
from textquest.remote.boards.service import BoardsService
from textquest.remote.disk_quota import NEW_PLAYERS_SHARE
from textquest.remote.messages import Player
from textquest.remote.protocol import Refused, handles
from textquest.remote.server.hub import FAILED, Hub, Service
from textquest.remote.server.presence import name_in_feed
from textquest.remote.server.session import Session
from textquest.remote.shelf import store
from textquest.remote.shelf.checking import check_upload
from textquest.remote.shelf.records import (
    MAX_UPLOAD_BYTES,
    ShelfEntry,
    ShelfPage,
    ShelfQuery,
    as_code,
    pack_id,
    size_refusal,
)

MAX_SOURCE_LENGTH, MAX_SEARCH_LENGTH = 1_000, 60
NO_GUESTS = "Guests can't publish, since they couldn't update or withdraw it. Use an SSH key."

log = logging.getLogger(__name__)


class ShelfService(Service):
    name = "shelf"
    tables = store.TABLES

    def __init__(self, hub: Hub) -> None:
        super().__init__(hub)
        self._checks: dict[str, asyncio.Task[None]] = {}  # Each author may have one under way.
        hub.service(BoardsService).find_pack = self._find_pack

    @staticmethod
    def renamed(database: Connection, player: Player) -> None:
        store.rename_author(database, player)

    async def names_changed(self) -> None:
        """Take the titles of entries that the host has removed out of the feed."""
        codes = await self.hub.database.run(store.removed_codes)
        self.hub.presence.remove_lines([f"({code})" for code in codes])

    async def run(self) -> None:
        try:
            await asyncio.Future()
        finally:
            for check in self._checks.values():
                check.cancel()

    @handles("shelf.page")
    async def page(self, session: Session, query: ShelfQuery) -> ShelfPage:
        query = query._replace(words=query.words[:MAX_SEARCH_LENGTH])
        return await self.hub.database.run(store.page, query, session.player.id)

    @handles("shelf.entry")
    async def entry(self, session: Session, code: str) -> ShelfEntry:
        return await self.hub.database.run(store.entry, code)

    @handles("shelf.code")
    async def code_for_number(self, session: Session, number: int) -> str:
        return await self.hub.database.run(store.code_for_number, number)

    @handles("shelf.fetch")
    async def fetch(self, session: Session, code: str) -> dict[str, str]:
        return await self.hub.database.run(store.fetch, code, session.player)

    @handles("shelf.read")
    async def read(self, session: Session, code: str) -> dict[str, str]:
        """Return an entry's files, without counting the player as having played it."""
        return await self.hub.database.run(store.texts_of, code)

    @handles("shelf.earlier")
    async def earlier(self, session: Session, game: str, source: str) -> ShelfEntry | None:
        """Return the entry that publishing from `source` would update, or refuse it in advance."""
        if session.player.guest:
            raise Refused(NO_GUESTS)
        if session.player.id in self._checks:
            raise Refused("The server is still checking the last thing that you published.")
        if self.hub.quota.is_over(NEW_PLAYERS_SHARE):
            raise Refused("This server's disk has no room for more on the shelf.")
        return await self.hub.database.run(store.earlier_entry, session.player.id, game, source)

    @handles("shelf.publish")
    async def publish(
        self, session: Session, game: str, source: str, texts: dict[str, str]
    ) -> None:
        """Begin to check a pack. The outcome is pushed, since the check may have to wait."""
        await self.earlier(session, game, source := source[:MAX_SOURCE_LENGTH])
        if (size := sum(map(len, (*texts, *texts.values())))) > MAX_UPLOAD_BYTES:
            raise Refused(size_refusal("Its files and winning replays", size, MAX_UPLOAD_BYTES))
        check = self._check_and_list(session, source, texts)
        self._checks[session.player.id] = asyncio.create_task(check)

    @handles("shelf.withdraw")
    async def withdraw(self, session: Session, code: str) -> None:
        if (await self.entry(session, code)).author != session.player.id:
            raise Refused("Only its author can withdraw it.")
        await self.hub.database.run(store.take_off, code, store.WITHDRAWN)

    async def _find_pack(self, game: str, wanted: str) -> dict[str, str] | None:
        code, texts = as_code(wanted.rpartition(" ")[2]), None
        if wanted == pack_id(code):
            with suppress(Refused):
                texts = await self.hub.database.run(store.texts_of, code)
        return texts

    async def _check_and_list(self, session: Session, source: str, texts: dict[str, str]) -> None:
        author, entry, refusal = session.player.id, None, ""
        try:
            pack = await self.hub.worker.run(check_upload, texts)
            entry = await self.hub.database.run(store.publish, session.player, source, pack)
        except TextquestError as error:
            refusal = str(error)
        except Exception:
            log.exception("%s: the check of a pack failed", session)
            refusal = FAILED
        finally:
            del self._checks[author]
        if entry:
            verb = "published" if entry.version == 1 else "updated"
            log.info("%s %s %s on the shelf", session, verb, entry.code)
            name, game = name_in_feed(entry.title, entry.code), LISTINGS[entry.game].title
            self.hub.presence.post(session, f"{verb} {name} on the shelf, for {game}")
        if author in self.hub.sessions:  # The author may have left, or come back, meanwhile.
            self.hub.sessions[author].push("shelf.checked", entry, refusal)
