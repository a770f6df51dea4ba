"""The shelf in the server's database. Each function runs in one transaction."""

import json
import secrets
import time
import zlib
from sqlite3 import Connection

import tomlkit

from textquest.core.pack import MANIFEST, folded, pack_number
from textquest.remote.messages import Player
from textquest.remote.protocol import Refused
from textquest.remote.shelf.records import (
    CODE_ALPHABET,
    CODE_LENGTH,
    MAX_ENTRIES,
    PAGE,
    CheckedPack,
    ShelfEntry,
    ShelfPage,
    ShelfQuery,
    pack_id,
)

# An entry that has been taken off keeps its row, so that its code and passwords are never reused.
TABLES = (
    """CREATE TABLE shelf (
        code TEXT PRIMARY KEY, game TEXT, title TEXT, author TEXT, author_name TEXT,
        levels INTEGER, about TEXT, players INTEGER DEFAULT 0, version INTEGER DEFAULT 0,
        updated REAL, published REAL, source TEXT, number INTEGER UNIQUE, words TEXT,
        state TEXT, UNIQUE (author, game, source)
    )""",
    "CREATE INDEX shelf_by_date ON shelf (state, published)",
    "CREATE INDEX shelf_by_players ON shelf (state, players, published)",
    "CREATE TABLE shelf_files (code TEXT PRIMARY KEY, texts BLOB)",  # This is compressed JSON.
    "CREATE TABLE shelf_players (code TEXT, player TEXT, PRIMARY KEY (code, player))",
)
LISTED, WITHDRAWN, REMOVED = "listed", "withdrawn", "removed"
COLUMNS = ", ".join(ShelfEntry._fields)
ABSENCES = {
    None: "No entry on the shelf has the code {}.",
    WITHDRAWN: "The author has withdrawn {}.",
    REMOVED: "The host has removed {} from the shelf.",
}


def earlier_entry(database: Connection, author: str, game: str, source: str) -> ShelfEntry | None:
    """Return the listed entry that publishing would update. Raise `Refused` if it can't be done."""
    query = "SELECT code, state FROM shelf WHERE author = ? AND game = ? AND source = ?"
    code, state = database.execute(query, (author, game, source)).fetchone() or ("", None)
    if state == REMOVED:
        raise Refused("The host has removed this from the shelf, so it can't be published again.")
    if state == LISTED:
        return entry(database, code)
    count = "SELECT count(*) FROM shelf WHERE author = ? AND +state = ?"
    if database.execute(count, (author, LISTED)).fetchone()[0] >= MAX_ENTRIES:
        raise Refused(
            f"You have {MAX_ENTRIES} entries on the shelf, which is the limit. Withdraw one."
        )
    return None


def publish(database: Connection, author: Player, source: str, pack: CheckedPack) -> ShelfEntry:
    """Add an entry, or replace the one that came from the same source, and return it."""
    earlier_entry(database, author.id, pack.game, source)
    identity, now = (author.id, pack.game, source), time.time()
    query = "SELECT code FROM shelf WHERE author = ? AND game = ? AND source = ?"
    while not (found := database.execute(query, identity).fetchone()):
        code = "".join(secrets.choice(CODE_ALPHABET) for _ in range(CODE_LENGTH))
        database.execute(  # If the code, or its number in passwords, is taken, another is drawn.
            """INSERT OR IGNORE INTO shelf (author, game, source, code, number, published)
            VALUES (?, ?, ?, ?, ?, ?)""",
            (*identity, code, pack_number(pack.game, pack_id(code)), now),
        )
    code, words = found[0], folded(f"{pack.title}\n{author.name}")
    database.execute(
        """UPDATE shelf SET title = ?, author_name = ?, levels = ?, about = ?, words = ?,
        version = version + 1, updated = ?, state = ? WHERE code = ?""",
        (pack.title, author.name, pack.levels, pack.about, words, now, LISTED, code),
    )
    texts = zlib.compress(json.dumps(pack.texts).encode())
    database.execute("REPLACE INTO shelf_files VALUES (?, ?)", (code, texts))
    return entry(database, code)


def entry(database: Connection, code: str, even_if_withdrawn: bool = False) -> ShelfEntry:
    """Return a listed entry, or raise `Refused` with the reason that there is none."""
    query = f"SELECT state, {COLUMNS} FROM shelf WHERE code = ?"
    state, *fields = database.execute(query, (code,)).fetchone() or (None,)
    if state != LISTED and not (even_if_withdrawn and state == WITHDRAWN):
        raise Refused(ABSENCES[state].format(code))
    return ShelfEntry(*fields)


def code_for_number(database: Connection, number: int) -> str:
    """Return the code of the listed entry whose passwords hold this number, or ""."""
    query = "SELECT code FROM shelf WHERE number = ? AND +state = ?"
    return str((database.execute(query, (number, LISTED)).fetchone() or [""])[0])


def page(database: Connection, query: ShelfQuery, player: str) -> ShelfPage:
    tests = {
        "state = ?": LISTED,
        "game = ?": query.game,
        "author = ?": player * (query.order == "yours"),
    }
    conditions = [(test, value) for test, value in tests.items() if value]
    conditions += (("instr(words, ?)", word) for word in folded(query.words).split())
    where, values = " AND ".join(test for test, _ in conditions), [v for _, v in conditions]
    order = "players DESC, " * (query.order == "most played") + "published DESC"
    (total,) = database.execute(f"SELECT count(*) FROM shelf WHERE {where}", values).fetchone()
    rows = database.execute(
        f"SELECT {COLUMNS} FROM shelf WHERE {where} ORDER BY {order} LIMIT ? OFFSET ?",
        (*values, PAGE, min(query.page * PAGE, total)),
    )
    return ShelfPage([ShelfEntry(*row) for row in rows], total)


def texts_of(database: Connection, code: str) -> dict[str, str]:
    """Return the files of a listed entry's pack, by name."""
    identity = {"id": pack_id(code), "author": entry(database, code).author_name}
    (packed,) = database.execute("SELECT texts FROM shelf_files WHERE code = ?", (code,)).fetchone()
    texts: dict[str, str] = json.loads(zlib.decompress(packed))
    return texts | {MANIFEST: tomlkit.dumps(identity) + texts[MANIFEST]}


def fetch(database: Connection, code: str, player: Player) -> dict[str, str]:
    """Return an entry's files, and count the player once. Guests and the author don't count."""
    if not player.guest and entry(database, code).author != player.id:
        insert = "INSERT OR IGNORE INTO shelf_players VALUES (?, ?)"
        if database.execute(insert, (code, player.id)).rowcount:
            database.execute("UPDATE shelf SET players = players + 1 WHERE code = ?", (code,))
    return texts_of(database, code)


def take_off(database: Connection, code: str, state: str) -> None:
    """Mark an entry as withdrawn or removed, and delete its files. Players keep their copies."""
    database.execute("UPDATE shelf SET state = ? WHERE code = ?", (state, code))
    database.execute("DELETE FROM shelf_files WHERE code = ?", (code,))


def removed_codes(database: Connection) -> list[str]:
    return [
        row[0] for row in database.execute("SELECT code FROM shelf WHERE state = ?", (REMOVED,))
    ]


def rename_author(database: Connection, author: Player) -> None:
    query = "SELECT code, title FROM shelf WHERE author = ?"
    for code, title in database.execute(query, (author.id,)).fetchall():
        update = "UPDATE shelf SET author_name = ?, words = ? WHERE code = ?"
        database.execute(update, (author.name, folded(f"{title}\n{author.name}"), code))
