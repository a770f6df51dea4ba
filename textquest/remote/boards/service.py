"""The server's side of the boards: it verifies the runs that players submit, and ranks them."""

import asyncio
import json
import logging
import os
import re
from collections.abc import Awaitable, Callable
from datetime import UTC, datetime
from sqlite3 import Connection

from textquest.core.errors import BadFile, TextquestError
from textquest.core.text import ordinal, printable
from textquest.play.board_rules import Board
from textquest.remote.boards import tables
from textquest.remote.boards.records import WITHHELD, Entry, Page, StoredReplay
from textquest.remote.boards.tables import NewEntry, Placing
from textquest.remote.boards.verification import DailyTry, VerifiedRun, verify
from textquest.remote.disk_quota import NEW_FILES_SHARE
from textquest.remote.messages import Player
from textquest.remote.protocol import Refused, handles
from textquest.remote.server.hub import Hub, Service
from textquest.remote.server.presence import name_in_feed
from textquest.remote.server.session import Session
from textquest.store import scores
from textquest.store.leaderboard import Submission

MAX_RUN_BYTES = 2_000_000  # A run of twelve hours packs into far less.
MAX_WAITING, MAX_WAITING_EACH = 200, 8  # This many runs may wait in all, and for one player.
TOO_LONG = f"That run is too long for the boards, which have a limit of {MAX_RUN_BYTES / 1e6:g} MB."
BUSY = "The server has too many runs to check just now."
SCORED_TRY = "This is your one scored try at today's run."
PRACTICE = "You have had today's scored try, so this run goes on the board of chosen seeds."
GUEST_PRACTICE = "Guests have no scored try, so this run goes on the board of chosen seeds."
ADD_TRY = "INSERT OR IGNORE INTO daily_tries (player, day, run) VALUES (?, ?, ?) RETURNING 1"
FIND_TRY = "SELECT day, steps, digest FROM daily_tries WHERE player = ? AND run = ?"
SPEND_TRY = "UPDATE daily_tries SET steps = ?, digest = ? WHERE player = ? AND run = ?"
NEXT_RUN = "SELECT id, run FROM submissions WHERE player = ? ORDER BY id LIMIT 1"
FORGET_RUN = "DELETE FROM submissions WHERE id = ?"

log = logging.getLogger(__name__)


def today() -> str:
    return datetime.now(UTC).date().isoformat()


def _todays_seed() -> str:
    return today().replace("-", "")


async def _no_pack(game: str, pack: str) -> dict[str, str] | None:
    return None


class BoardsService(Service):
    name = "boards"
    tables = tables.TABLES

    def __init__(self, hub: Hub) -> None:
        super().__init__(hub)
        # Given a game and a pack's id, this returns the pack's files if the pack has boards.
        self.find_pack: Callable[[str, str], Awaitable[dict[str, str] | None]] = _no_pack
        self._submitters = asyncio.Queue[tuple[Player, Session | None]]()
        self._turns: dict[str, asyncio.Task[None]] = {}  # Each is the last of a player's checks.
        self._import_old_leaderboard()

    @staticmethod
    def renamed(database: Connection, player: Player) -> None:
        for table in ("entries", "submissions"):
            database.execute(f"UPDATE {table} SET name = ? WHERE player = ?", player[::-1])

    async def run(self) -> None:
        """Check each player's runs in order, and different players' runs side by side."""
        async with asyncio.TaskGroup() as checks:
            waiting = await self.hub.database.execute("SELECT player, name FROM submissions")
            for row in waiting:
                self._submitters.put_nowait((Player(*row), None))
            while True:
                player, session = await self._submitters.get()
                check = self._check_next(player, session, after=self._turns.get(player.id))
                self._turns[player.id] = checks.create_task(check)

    @handles("boards.begin daily")
    async def begin_daily(self, session: Session, day: str, run_id: str) -> None:
        if session.player.guest:  # Each visit is a new guest, who would get another try.
            session.push("notice", GUEST_PRACTICE)
        elif day == today():
            first = await self.hub.database.execute(ADD_TRY, session.player.id, day, run_id[:32])
            session.push("notice", SCORED_TRY if first else PRACTICE)

    async def has_try_to_spoil(self, player: Player) -> bool:
        """Return whether a player has yet to begin, or to finish, today's scored try."""
        query = "SELECT 1 FROM daily_tries WHERE player = ? AND day = ? AND digest != ''"
        return not (player.guest or await self.hub.database.execute(query, player.id, today()))

    @handles("boards.has tried")
    async def has_tried(self, session: Session) -> bool:
        query = "SELECT 1 FROM daily_tries WHERE player = ? AND day = ?"
        return bool(await self.hub.database.execute(query, session.player.id, today()))

    @handles("boards.submit")
    async def submit(self, session: Session, run: Submission) -> None:
        if len(text := json.dumps(run)) > MAX_RUN_BYTES:
            session.push("notice", TOO_LONG)
        elif not run.pack or await self.find_pack(run.game, run.pack):
            await self.hub.database.run(_add_submission, session.player, text)
            self._submitters.put_nowait((session.player, session))

    @handles("boards.list")
    async def list_boards(self, session: Session, game: str, pack: str, level: str) -> list[Board]:
        return await self.hub.database.run(tables.boards_of, game, pack, level)

    @handles("boards.leaders")
    async def leaders(
        self, session: Session, game: str, pack: str, divisions: dict[str, str]
    ) -> dict[str, Entry]:
        return await self.hub.database.run(tables.leaders, game, pack, divisions)

    @handles("boards.page")
    async def page(self, session: Session, board: Board, skip: int) -> Page:
        page = await self.hub.database.run(tables.page, board, skip, session.player.id)
        if not await self.has_try_to_spoil(session.player):
            return page
        seed, entries = _todays_seed(), page.entries
        return page._replace(
            entries=[each._replace(withheld=each.seed == seed) for each in entries]
        )

    @handles("boards.replay")
    async def replay(self, session: Session, entry: int) -> StoredReplay:
        query = "SELECT 1 FROM entries WHERE id = ? AND seed = ?"
        is_todays = await self.hub.database.execute(query, entry, _todays_seed())
        if is_todays and await self.has_try_to_spoil(session.player):
            raise Refused(WITHHELD)
        if not (found := await self.hub.database.run(tables.replay_of, entry)):
            raise Refused("That entry has just been replaced or removed.")
        return found

    async def _check_next(
        self, player: Player, session: Session | None, after: asyncio.Task[None] | None
    ) -> None:
        if after:
            await after
        try:
            for number, text in await self.hub.database.execute(NEXT_RUN, player.id):
                notice = await self._check(number, player, session, Submission(*json.loads(text)))
                if notice and (present := self.hub.sessions.get(player.id)):
                    present.push("notice", notice)
                    present.push("boards.changed")
        except Refused:
            pass  # The database has logged its failure, and the run waits for the next start.
        if self._turns[player.id] is asyncio.current_task():
            del self._turns[player.id]

    async def _check(
        self, number: int, player: Player, session: Session | None, run: Submission
    ) -> str:
        """Verify a run and enter it. Return what its player should be told."""
        database = self.hub.database
        tries = await database.execute(FIND_TRY, player.id, run.run_id)
        try:
            files = await self.find_pack(run.game, run.pack) if run.pack else {}
            if files is None:
                raise Refused("its pack has left the shelf")
            verified = await self.hub.worker.run(
                verify, run, files, DailyTry(*tries[0] if tries else ())
            )
        except Exception as error:  # Even a run that crashes the rules must not be tried for ever.
            await database.execute(FORGET_RUN, number)
            log.warning("a run by %r was not entered: %s", player.name, printable(str(error)))
            reason = error if isinstance(error, TextquestError) else "it could not be checked"
            return f"That run isn't on the boards: {reason}"
        has_room = not self.hub.quota.is_over(NEW_FILES_SHARE)
        player = session.player if session else player  # The name may have changed meanwhile.
        placing = await database.run(_enter, number, player, run, verified, has_room)
        is_record = placing.improved and placing.rank == 1 < placing.total and not run.assisted
        if session:
            news = verified.outcome.news
            if run.pack:
                code = run.pack.split()[-1].upper()
                news = re.sub("“(.*)”", lambda title: name_in_feed(title[1], code), news)
            self.hub.presence.post(session, news + ": a record!" * is_record)
        return _placing_text(placing) if verified.outcome.board else ""

    def _import_old_leaderboard(self) -> None:
        """Copy the first release's leaderboard into the database, once. Its file is kept."""
        path, query = self.hub.home / scores.FILE_NAME, "SELECT 1 FROM imported_files"
        database = self.hub.database
        if os.path.lexists(path) and not database.call(lambda it: it.execute(query).fetchone()):
            try:
                database.call(tables.import_scores, path.name, scores.read_scores(path))
            except BadFile as error:
                log.error("the old leaderboard is left out until it can be read: %s", error)


def _add_submission(database: Connection, player: Player, text: str) -> None:
    query = "SELECT count(*), total(player = ?) FROM submissions"
    everyone, own = database.execute(query, (player.id,)).fetchone()
    if everyone >= MAX_WAITING or own >= MAX_WAITING_EACH:
        raise Refused(BUSY)
    database.execute("INSERT INTO submissions VALUES (NULL, ?, ?, ?)", (*player, text))


def _enter(
    database: Connection,
    number: int,
    player: Player,
    run: Submission,
    verified: VerifiedRun,
    keep_replay: bool,
) -> Placing:
    database.execute(FORGET_RUN, (number,))
    _, board, figures, detail = verified.outcome
    if not board:
        return Placing(0, 0, False)
    if board.level == scores.DAILY:
        database.execute(SPEND_TRY, (verified.steps, run.digest, player.id, run.run_id))
    new = NewEntry(board, player, figures, verified.seed, today(), printable(detail))
    return tables.enter(database, new, verified.replay if keep_replay else None)


def _placing_text(placing: Placing) -> str:
    rank, total, improved = placing
    if not rank:
        return f"That run is outside the board's best {tables.BOARD_ROWS:,}."
    place = f"{ordinal(rank)} of {total:,} on the board"
    return f"You are {place}." if improved else f"Your earlier run stays {place}."
