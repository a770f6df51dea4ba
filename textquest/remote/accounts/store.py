"""The database's tables of players, their keys, and bans. Each function runs in a transaction."""

import ipaddress
import os
import sqlite3
import time
from collections.abc import Iterable
from itertools import count

from textquest.core.limits import NAME_LENGTH
from textquest.remote.accounts.names import NO_NAME, clean_name, folded_name
from textquest.remote.messages import Player, Preferences
from textquest.remote.protocol import Refused

TABLES = (
    """CREATE TABLE players (
        id TEXT PRIMARY KEY, name TEXT NOT NULL, folded_name TEXT NOT NULL UNIQUE,
        last_seen INTEGER NOT NULL DEFAULT 0, address TEXT NOT NULL DEFAULT '',
        hidden INTEGER NOT NULL DEFAULT 0, watchers TEXT NOT NULL DEFAULT 'never',
        chat INTEGER NOT NULL DEFAULT 1
    )""",
    "CREATE TABLE keys (key TEXT PRIMARY KEY, player TEXT NOT NULL, last_used INTEGER DEFAULT 0)",
    "CREATE INDEX keys_by_player ON keys (player)",
    # A ban's kind is key, address or name. An address may be a network, and a name is folded.
    "CREATE TABLE bans (kind TEXT, value TEXT, reason TEXT, PRIMARY KEY (kind, value))",
    # This lists who is on, guests included, for `textquest admin`.
    "CREATE TABLE visits (player TEXT PRIMARY KEY, name TEXT, address TEXT)",
    "ALTER TABLE keys ADD COLUMN player_before_joining TEXT",
)
BANNED = "The host has banned you from this server."

Connection = sqlite3.Connection


def player_id(database: Connection, key: str) -> str:
    """Return the id of a key's player. A key that has been joined to nobody is its own id."""
    row = database.execute("SELECT player FROM keys WHERE key = ?", (key,)).fetchone()
    return str(row[0]) if row else key


def find_player(database: Connection, player: str) -> Player | None:
    row = database.execute("SELECT id, name FROM players WHERE id = ?", (player,)).fetchone()
    return Player(*row) if row else None


def add_player(database: Connection, player: str, wanted: str) -> Player:
    """Add a player under the name that they want, or under that name and a number."""
    name = free_name(database, NO_NAME if is_forbidden(database, wanted) else wanted)
    query = "INSERT INTO players (id, name, folded_name) VALUES (?, ?, ?)"
    database.execute(query, (player, name, folded_name(name)))
    return Player(player, name)


def add_earlier_players(database: Connection, uses: Iterable[tuple[str, str]]) -> None:
    """Give each name to the first key that used it. `uses` has keys and names, earliest first."""
    for key, name in uses:
        if not (find_player(database, key) or owner_of(database, clean_name(name))):
            add_player(database, key, clean_name(name))
            add_key(database, key, key)


def free_name(database: Connection, wanted: str) -> str:
    suffixes = (str(number) if number > 1 else "" for number in count(1))
    names = (wanted[: NAME_LENGTH - len(suffix)] + suffix for suffix in suffixes)
    return next(n for n in names if not (owner_of(database, n) or is_forbidden(database, n)))


def owner_of(database: Connection, name: str) -> str:
    query = "SELECT id FROM players WHERE folded_name = ?"
    row = database.execute(query, (folded_name(name),)).fetchone()
    return str(row[0]) if row else ""


def current_name(database: Connection, player: Player) -> str:
    """Return the name that a player or a guest has now, which the host may have changed."""
    if known := find_player(database, player.id):
        return known.name
    return NO_NAME if is_forbidden(database, player.name) else player.name


def is_forbidden(database: Connection, name: str) -> bool:
    query = "SELECT 1 FROM bans WHERE kind = 'name' AND value = ?"
    return bool(database.execute(query, (folded_name(name),)).fetchone())


def rename(database: Connection, player: Player) -> None:
    if is_forbidden(database, player.name):
        raise Refused("The host doesn't allow that name.")
    if owner_of(database, player.name) not in ("", player.id):
        raise Refused(f"The name {player.name} belongs to someone else.")
    query = "UPDATE players SET name = ?, folded_name = ? WHERE id = ?"
    database.execute(query, (player.name, folded_name(player.name), player.id))
    database.execute("UPDATE visits SET name = ? WHERE player = ?", (player.name, player.id))


def keys_of(database: Connection, player: str) -> list[tuple[str, int]]:
    """Return a player's keys, each with the time when it was last used."""
    query = "SELECT key, last_used FROM keys WHERE player = ? ORDER BY rowid"
    return database.execute(query, (player,)).fetchall()


def add_key(database: Connection, key: str, player: str) -> None:
    database.execute("INSERT OR IGNORE INTO keys (key, player) VALUES (?, ?)", (key, player))


def join_key(database: Connection, key: str, player: str) -> None:
    query = "UPDATE keys SET player_before_joining = player, player = ? WHERE key = ?"
    database.execute(query, (player, key))


def remove_key(database: Connection, key: str) -> None:
    """Part a key from its player. It gets back the player that it was before, or a new one."""
    query = "SELECT player_before_joining FROM keys WHERE key = ?"
    (before,) = database.execute(query, (key,)).fetchone()
    is_unused = before and not keys_of(database, before)
    query = "UPDATE keys SET player = ?, player_before_joining = NULL WHERE key = ?"
    database.execute(query, (before if is_unused else os.urandom(32).hex(), key))


def begin_visit(database: Connection, player: Player, key: str, address: str) -> Preferences:
    """Record that a player is on, and return their preferences."""
    now = int(time.time())
    database.execute("REPLACE INTO visits VALUES (?, ?, ?)", (*player, address))
    database.execute("UPDATE keys SET last_used = ? WHERE key = ?", (now, key))
    query = "UPDATE players SET last_seen = ?, address = ? WHERE id = ?"
    database.execute(query, (now, address, player.id))
    query = "SELECT hidden, watchers, chat FROM players WHERE id = ?"
    row = database.execute(query, (player.id,)).fetchone()
    return Preferences(bool(row[0]), row[1], bool(row[2])) if row else Preferences()


def write_preferences(database: Connection, player: str, preferences: Preferences) -> None:
    watchers = "always" if preferences.watchers == "always" else "never"
    query = "UPDATE players SET hidden = ?, watchers = ?, chat = ? WHERE id = ?"
    database.execute(query, (preferences.hidden, watchers, preferences.chat, player))


def all_bans(database: Connection) -> set[tuple[str, str]]:
    return {*database.execute("SELECT kind, value FROM bans")}


def ban_on(database: Connection, key: str, address: str) -> str:
    """Return what to tell someone whose key or address the host has banned, or else ""."""
    query = "SELECT * FROM bans WHERE kind = 'address' OR (kind = 'key' AND value = ?)"
    for kind, value, reason in database.execute(query, (key,)):
        if kind == "key" or is_in_network(address, value):
            return f"{BANNED} {reason}".strip()
    return ""


def is_in_network(address: str, network: str) -> bool:
    parsed = ipaddress.ip_address(address.partition("%")[0] or "::")
    if isinstance(parsed, ipaddress.IPv6Address) and parsed.ipv4_mapped:
        parsed = parsed.ipv4_mapped
    return parsed in ipaddress.ip_network(network)
