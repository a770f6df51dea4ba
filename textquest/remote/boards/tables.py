"""The boards' tables in the server's database. Each function runs within one transaction."""

import hashlib
import json
import zlib
from collections.abc import Iterable
from sqlite3 import Connection
from typing import Any, NamedTuple

from textquest.play.board_rules import Board, Figures
from textquest.remote.boards.records import PAGE_ROWS, Entry, Page, StoredReplay, rules_of
from textquest.remote.messages import GUEST_MARK, Player
from textquest.store.scores import DAILY, Score

BOARD_ROWS = 1_000  # A board keeps this many entries.
DAILY_ROWS = 20_000  # All the days' boards together keep this many.
TABLES = (
    """CREATE TABLE boards (
        id INTEGER PRIMARY KEY, game TEXT NOT NULL, pack TEXT NOT NULL, level TEXT NOT NULL,
        division TEXT NOT NULL, version TEXT NOT NULL, assisted INTEGER NOT NULL,
        UNIQUE (pack, game, level, division, version, assisted)
    )""",
    # The three figures are stored as `BoardRules.rank_key` gives them. An imported entry is from
    # the first release's leaderboard, so it has no replay, and nothing replaces it.
    """CREATE TABLE entries (
        id INTEGER PRIMARY KEY AUTOINCREMENT, board INTEGER NOT NULL,
        player TEXT NOT NULL, name TEXT NOT NULL,
        first INTEGER NOT NULL, second INTEGER NOT NULL, third INTEGER NOT NULL,
        seed TEXT NOT NULL, day TEXT NOT NULL, detail TEXT NOT NULL, imported INTEGER NOT NULL
    )""",
    "CREATE INDEX entries_by_rank ON entries (board, first, second, third)",
    "CREATE INDEX entries_by_player ON entries (player, board)",
    "CREATE TABLE replays (entry INTEGER PRIMARY KEY, files TEXT NOT NULL, text BLOB NOT NULL)",
    "CREATE INDEX replays_by_files ON replays (files)",
    "CREATE TABLE replay_files (hash TEXT PRIMARY KEY, files BLOB NOT NULL)",
    """CREATE TRIGGER remove_replay AFTER DELETE ON entries BEGIN
        DELETE FROM replays WHERE entry = old.id;
        DELETE FROM boards
        WHERE id = old.board AND NOT EXISTS (SELECT 1 FROM entries WHERE board = old.board);
    END""",
    """CREATE TRIGGER remove_replay_files AFTER DELETE ON replays BEGIN
        DELETE FROM replay_files
        WHERE hash = old.files AND NOT EXISTS (SELECT 1 FROM replays WHERE files = old.files);
    END""",
    """CREATE TABLE daily_tries (
        player TEXT NOT NULL, day TEXT NOT NULL, run TEXT NOT NULL,
        steps INTEGER NOT NULL DEFAULT 0, digest TEXT NOT NULL DEFAULT '', PRIMARY KEY (player, day)
    )""",
    # A run waits here until it has been verified, so that a server that stops loses none.
    """CREATE TABLE submissions (
        id INTEGER PRIMARY KEY AUTOINCREMENT, player TEXT NOT NULL, name TEXT NOT NULL,
        run TEXT NOT NULL
    )""",
    "CREATE TABLE imported_files (name TEXT PRIMARY KEY)",
)
BEST_FIRST = "ORDER BY first, second, third, id"
BOARD_COLUMNS = ", ".join(Board._fields)
FIND_BOARD = f"SELECT id FROM boards WHERE ({BOARD_COLUMNS}) = (?, ?, ?, ?, ?, ?)"
SELECT_ENTRIES = """
SELECT id, player, name, imported, first, second, third, seed, day, detail,
    EXISTS (SELECT 1 FROM replays WHERE entry = id) FROM entries
"""
PRUNE_BOARD = f"""
DELETE FROM entries WHERE id IN (
    SELECT id FROM entries WHERE board = ? AND NOT imported {BEST_FIRST} LIMIT -1 OFFSET ?
)
"""
DAILY_ENTRIES = f"""
FROM boards CROSS JOIN entries ON board = boards.id WHERE (pack, game, level) = ('', ?1, '{DAILY}')
"""
PRUNE_OLDEST_DAYS = f"""
DELETE FROM entries WHERE id IN (
    SELECT entries.id {DAILY_ENTRIES} AND NOT imported
    ORDER BY division, first DESC, second DESC, third DESC
    LIMIT max((SELECT count(*) {DAILY_ENTRIES}) - ?2, 0)
)
"""


class NewEntry(NamedTuple):
    board: Board
    player: Player
    figures: Figures
    seed: str
    day: str
    detail: str


class Placing(NamedTuple):
    rank: int  # This is the rank of the player's best entry, or 0 if the board has no room for it.
    total: int
    improved: bool  # The new entry is the player's best.


def enter(database: Connection, new: NewEntry, replay: StoredReplay | None) -> Placing:
    """Add an entry in place of the player's earlier one on its board, unless that is better."""
    board, key = _board_id(database, new.board), rules_of(new.board.game).rank_key(new.figures)
    query = "SELECT id, first, second, third FROM entries WHERE player = ? AND board = ?"
    earlier = database.execute(f"{query} AND NOT imported", (new.player.id, board)).fetchone()
    if improved := not earlier or key < earlier[1:]:
        entry = insert(database, new)
        if replay:
            store_replay(database, entry, replay)
        if earlier:
            remove(database, earlier[0])
        database.execute(PRUNE_BOARD, (board, BOARD_ROWS))
        if new.board.level == DAILY:
            database.execute(PRUNE_OLDEST_DAYS, (new.board.game, DAILY_ROWS))
    else:
        entry = earlier[0]
    return Placing(_rank(database, entry), _count(database, board), improved)


def insert(database: Connection, new: NewEntry, imported: bool = False) -> int:
    board, key = _board_id(database, new.board), rules_of(new.board.game).rank_key(new.figures)
    values = board, *new.player, *key, new.seed, new.day, new.detail, imported
    statement = f"INSERT INTO entries VALUES (NULL{', ?' * len(values)})"
    return database.execute(statement, values).lastrowid or 0


def import_scores(database: Connection, file: str, scores: Iterable[Score]) -> None:
    """Add the rows of the first release's leaderboard, and note that its file has been read."""
    for score in scores:
        game, mode, day, assisted = score.board
        board = Board(game, "", mode, day, "", assisted)
        figures = (score.score, score.depth, score.ticks)
        player = Player(score.key, score.player)
        insert(database, NewEntry(board, player, figures, score.seed, score.day, score.fate), True)
    database.execute("INSERT INTO imported_files VALUES (?)", (file,))


def remove(database: Connection, entry: int) -> bool:
    return database.execute("DELETE FROM entries WHERE id = ?", (entry,)).rowcount > 0


def remove_pack(database: Connection, pack: str) -> None:
    database.execute(
        "DELETE FROM entries WHERE board IN (SELECT id FROM boards WHERE pack = ?)", (pack,)
    )


def boards_of(database: Connection, game: str, pack: str, level: str) -> list[Board]:
    """Return a level's boards that have entries, the newest first."""
    query = f"SELECT {BOARD_COLUMNS} FROM boards WHERE (game, pack, level) = (?, ?, ?)"
    rows = database.execute(f"{query} ORDER BY id DESC", (game, pack, level))
    return [Board(*row) for row in rows]


def leaders(
    database: Connection, game: str, pack: str, divisions: dict[str, str]
) -> dict[str, Entry]:
    """Return the best entry in the given division of each level, in the level's newest version."""
    query = f"""{SELECT_ENTRIES} WHERE board = (
        SELECT max(id) FROM boards
        WHERE (game, pack, level, division) = (?, ?, ?, ?) AND NOT assisted
    ) {BEST_FIRST} LIMIT 1"""
    rows = {
        level: database.execute(query, (game, pack, level, division)).fetchone()
        for level, division in divisions.items()
    }
    return {level: _entry(game, row, 1, "") for level, row in rows.items() if row}


def page(database: Connection, board: Board, skip: int, player: str) -> Page:
    """Return a board's entries after the first `skip`, as `player` sees them."""
    (number,) = database.execute(FIND_BOARD, board).fetchone() or (0,)
    query = f"{SELECT_ENTRIES} WHERE board = ? {BEST_FIRST} LIMIT {PAGE_ROWS} OFFSET ?"
    rows = enumerate(database.execute(query, (number, skip)), skip + 1)
    entries = [_entry(board.game, row, rank, player) for rank, row in rows]
    query = f"{SELECT_ENTRIES} INDEXED BY entries_by_player WHERE player = ? AND board = ?"
    row = database.execute(f"{query} {BEST_FIRST}", (player, number)).fetchone()
    own = row and _entry(board.game, row, _rank(database, row[0]), player)
    return Page(entries, _count(database, number), own)


def replay_of(database: Connection, entry: int) -> StoredReplay | None:
    query = "SELECT text, replay_files.files FROM replays JOIN replay_files ON hash = replays.files"
    if not (row := database.execute(f"{query} WHERE entry = ?", (entry,)).fetchone()):
        return None
    return StoredReplay(zlib.decompress(row[0]).decode(), json.loads(zlib.decompress(row[1])))


def store_replay(database: Connection, entry: int, replay: StoredReplay) -> None:
    files, text = json.dumps(replay.files, sort_keys=True).encode(), replay.text.encode()
    name = hashlib.sha256(files).hexdigest()
    database.execute(
        "INSERT OR IGNORE INTO replay_files VALUES (?, ?)", (name, zlib.compress(files))
    )
    database.execute("INSERT INTO replays VALUES (?, ?, ?)", (entry, name, zlib.compress(text)))


def _board_id(database: Connection, board: Board) -> int:
    database.execute("INSERT OR IGNORE INTO boards VALUES (NULL, ?, ?, ?, ?, ?, ?)", board)
    return int(database.execute(FIND_BOARD, board).fetchone()[0])


def _count(database: Connection, board: int) -> int:
    query = "SELECT count(*) FROM entries WHERE board = ?"
    return int(database.execute(query, (board,)).fetchone()[0])


def _rank(database: Connection, entry: int) -> int:
    query = """
    SELECT count(*) FROM entries AS it JOIN entries AS other USING (board) WHERE it.id = ?
    AND (other.first, other.second, other.third, other.id) <= (it.first, it.second, it.third, it.id)
    """
    return int(database.execute(query, (entry,)).fetchone()[0])


def _entry(game: str, row: Any, rank: int, viewer: str) -> Entry:
    number, player_id, name, imported, *key, seed, day, detail, has_replay = row
    player, figures = Player(player_id, name), rules_of(game).rank_key(tuple(key))
    label = player.short_label()
    if imported and not player.guest:  # Anyone could take any name then.
        label += f" (key {player_id[:4]})" if player_id else GUEST_MARK
    return Entry(number, rank, label, player_id == viewer, figures, seed, day, detail, has_replay)
