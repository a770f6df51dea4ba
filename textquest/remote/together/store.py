"""The shared games in the server's database. Each function runs in one transaction."""

import json
import time
from sqlite3 import Connection

from textquest.core.game import Json
from textquest.core.shared_game import SharedGame
from textquest.remote.messages import GUEST_PREFIX
from textquest.remote.together.records import PartyListing

# A game is kept whole, and not as its list of moves, so that it opens whatever a later release
# does to the levels and tables.
TABLES = (
    """CREATE TABLE shared_games (
        id INTEGER PRIMARY KEY AUTOINCREMENT, game TEXT, summary TEXT, saved REAL, data TEXT
    )""",
    # `cut_off` marks a player who has not chosen to leave, and is taken back in on connecting.
    """CREATE TABLE shared_seats (
        player TEXT, game_id INTEGER, name TEXT, cut_off INTEGER DEFAULT 0,
        PRIMARY KEY (player, game_id)
    )""",
    "CREATE INDEX shared_seats_by_game ON shared_seats (game_id)",
)


def add(database: Connection, game: str, state: SharedGame) -> int:
    number = database.execute("INSERT INTO shared_games (game) VALUES (?)", (game,)).lastrowid or 0
    save(database, number, state)
    return number


def save(database: Connection, number: int, state: SharedGame) -> None:
    """Store a game and its seats. A game that has no seats left is deleted."""
    seated = "SELECT player FROM shared_seats WHERE game_id = ?"
    for (player,) in database.execute(seated, (number,)).fetchall():
        if player not in state.seats:
            unseat = "DELETE FROM shared_seats WHERE player = ? AND game_id = ?"
            database.execute(unseat, (player, number))
    database.executemany(
        """INSERT INTO shared_seats VALUES (?, ?, ?, ?) ON CONFLICT (player, game_id)
        DO UPDATE SET cut_off = cut_off OR excluded.cut_off""",
        [(player, number, *seat) for player, seat in state.seats.items()],
    )
    if state.seats:
        update = "UPDATE shared_games SET summary = ?, saved = ?, data = ? WHERE id = ?"
        database.execute(update, (state.summary, time.time(), json.dumps(state.data()), number))
    else:
        database.execute("DELETE FROM shared_games WHERE id = ?", (number,))


def load(database: Connection, number: int) -> tuple[str, Json] | None:
    """Return the name of the game that is played, and its data."""
    row = database.execute("SELECT game, data FROM shared_games WHERE id = ?", (number,)).fetchone()
    return (row[0], json.loads(row[1])) if row else None


def parties_of(database: Connection, player: str) -> list[PartyListing]:
    """Return a player's parties, the one played last first, with nobody marked as present."""
    own = """SELECT id, summary FROM shared_games JOIN shared_seats ON game_id = id
        WHERE player = ? ORDER BY saved DESC"""
    seats = "SELECT name FROM shared_seats WHERE game_id = ? ORDER BY rowid"
    return [
        PartyListing(at, summary, [name for (name,) in database.execute(seats, (at,))], [], True)
        for at, summary in database.execute(own, (player,)).fetchall()
    ]


def names_in(database: Connection, number: int) -> list[tuple[str, str]]:
    """Return each of a game's players with their present name, which its data may lack."""
    query = "SELECT player, name FROM shared_seats WHERE game_id = ?"
    return database.execute(query, (number,)).fetchall()


def cut_off_in(database: Connection, player: str) -> int | None:
    """Return the game that a player was in when their connection or the server ended."""
    query = "SELECT max(game_id) FROM shared_seats WHERE player = ? AND cut_off"
    number: int | None = database.execute(query, (player,)).fetchone()[0]
    return number


def note_leaving(database: Connection, player: str) -> None:
    database.execute("UPDATE shared_seats SET cut_off = 0 WHERE player = ?", (player,))


def guest_seats(database: Connection) -> list[tuple[str, int]]:
    query = "SELECT player, game_id FROM shared_seats WHERE player GLOB ?"
    return database.execute(query, (f"{GUEST_PREFIX}*",)).fetchall()
