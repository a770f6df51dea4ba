"""The host's commands for players: listing them, bans, and removing a name."""

import ipaddress
import sqlite3
from contextlib import suppress
from functools import partial

import click

from textquest.core.errors import TextquestError, unknown
from textquest.core.text import printable
from textquest.remote.accounts import store
from textquest.remote.accounts.key_text import ban_text, key_of_fingerprint
from textquest.remote.accounts.names import NO_NAME, folded_name
from textquest.remote.messages import Player
from textquest.remote.server.admin_output import print_table, time_text
from textquest.remote.server.admin_pipe import wake_server
from textquest.remote.server.database import Database

ID_LENGTH, SHORTEST_ID = 12, 6  # Lists and the log show this much of an id.
EVERYONE = """
SELECT id, name, address, last_seen, id IN (SELECT player FROM visits) AS is_on FROM players
UNION ALL
SELECT player, name, address, 0, 1 FROM visits WHERE player NOT IN (SELECT id FROM players)
ORDER BY is_on DESC, last_seen DESC
"""


@click.command("players")
@click.option("--on", "only_on", is_flag=True, help="List only those who are connected.")
@click.pass_obj
def players(database: Database, only_on: bool) -> None:
    """List the players, with those who are on first."""
    is_running, rows = wake_server(database.path.parent), []

    def read(connection: sqlite3.Connection) -> None:
        for id_, name, address, last_seen, was_on in connection.execute(EVERYONE).fetchall():
            player, is_on = Player(id_, name), was_on and is_running
            keys = [key for key, _ in store.keys_of(connection, id_)]
            banned = any(store.ban_on(connection, key, address) for key in keys or [""])
            seen = "on now" if is_on else time_text(last_seen)
            if is_on or not (only_on or player.guest):
                facts = seen, address, str(len(keys)), "banned" * banned
                rows.append((id_[:ID_LENGTH], player.label, *facts))

    database.call(read)
    print_table(("Id", "Name", "Last seen", "Address", "Keys", ""), rows, "There are no players.")


@click.command("ban")
@click.argument("who")
@click.option("--reason", default="", help="The banned player is told this.")
@click.pass_obj
def ban(database: Database, who: str, reason: str) -> None:
    """Ban and disconnect a player, a key or an address.

    WHO is a name, an id, a key's SHA256: fingerprint, an address, or a network such as 10.0.0.0/8.
    """

    def write(connection: sqlite3.Connection) -> list[tuple[str, str]]:
        targets = _ban_targets(connection, who)
        rows = ((*target, printable(reason)) for target in targets)
        connection.executemany("REPLACE INTO bans VALUES (?, ?, ?)", rows)
        return targets

    for kind, value in database.call(write):
        click.echo(f"Banned the {kind} {ban_text(kind, value)}.")
        if kind == "address":
            if names := database.call(partial(_players_at, value)):
                click.echo(f"These players last came from there, and are shut out: {names}.")
            click.echo(f"`admin unban {printable(value)}` lifts the ban.")


@click.command("unban")
@click.argument("who")
@click.pass_obj
def unban(database: Database, who: str) -> None:
    """Lift a ban on a player, a key, an address or a name."""

    def write(connection: sqlite3.Connection) -> list[tuple[str, str]]:
        is_name = store.is_forbidden(connection, who)
        targets = [("name", folded_name(who))] if is_name else _ban_targets(connection, who)
        query = "DELETE FROM bans WHERE kind = ? AND value = ?"
        return [target for target in targets if connection.execute(query, target).rowcount]

    if not (lifted := database.call(write)):
        advice = "`admin bans` lists the bans, and one on an address is lifted by that address"
        raise TextquestError(f"{who} is not banned; {advice}")
    for kind, value in lifted:
        click.echo(f"Lifted the ban on the {kind} {ban_text(kind, value)}.")


@click.command("bans")
@click.pass_obj
def bans(database: Database) -> None:
    """List the banned keys, addresses and names."""
    query = """SELECT kind, value, coalesce(name, ''), reason FROM bans
        LEFT JOIN keys ON kind = 'key' AND key = value LEFT JOIN players ON id = player"""
    found = database.call(lambda connection: connection.execute(query).fetchall())
    rows = [(kind, ban_text(kind, value), *rest) for kind, value, *rest in found]
    print_table(("Kind", "Banned", "Player", "Reason"), rows, "Nothing is banned.")


@click.command("remove-name")
@click.argument("who")
@click.option("--forbid", is_flag=True, help="Let nobody use the name again.")
@click.pass_obj
def remove_name(database: Database, who: str, forbid: bool) -> None:
    """Take a player's name away, everywhere. They keep their saves and scores."""

    def write(connection: sqlite3.Connection) -> tuple[Player, Player]:
        old = find_player(connection, who)
        if forbid or old.guest:  # A guest's name can be taken away only by forbidding it.
            connection.execute("REPLACE INTO bans VALUES ('name', ?, '')", (folded_name(old.name),))
        new = old._replace(name=NO_NAME if old.guest else store.free_name(connection, NO_NAME))
        store.rename(connection, new)
        database.write_new_name(connection, new)
        return old, new

    old, new = database.call(write)
    click.echo(f"{old.label} is now called {new.name}.")


def find_player(connection: sqlite3.Connection, who: str) -> Player:
    """Return the one player or guest who has a name, or an id that begins with `who`."""
    everyone = [Player(*row[:2]) for row in connection.execute(EVERYONE)]
    found = [
        player
        for player in everyone
        if (len(who) >= SHORTEST_ID and player.id.startswith(who))
        or folded_name(who) in map(folded_name, (player.name, player.label))
    ]
    if len(found) > 1:
        raise TextquestError(f"{who!r} fits {len(found)} players; give an id from `admin players`")
    if not found and who and any(player.id.startswith(who) for player in everyone):
        raise TextquestError(f"nobody is called {who!r}; give {SHORTEST_ID} characters of an id")
    if not found:
        raise TextquestError(unknown("player", who, (player.name for player in everyone)))
    return found[0]


def _players_at(network: str, connection: sqlite3.Connection) -> str:
    """Return the names of the players with keys who last came from a network."""
    rows = connection.execute("SELECT name, address FROM players WHERE address != ''")
    return ", ".join(name for name, address in rows if store.is_in_network(address, network))


def _ban_targets(connection: sqlite3.Connection, who: str) -> list[tuple[str, str]]:
    # An address comes first, so that nobody can deflect a ban by taking an address for a name.
    with suppress(ValueError):
        network = ipaddress.ip_network(who, strict=False)
        return [
            ("address", str(network.network_address if network.num_addresses == 1 else network))
        ]
    if key := key_of_fingerprint(who):
        return [("key", key)]
    player = find_player(connection, who)
    if player.guest:
        query = "SELECT 'address', address FROM visits WHERE player = ?"
        return connection.execute(query, (player.id,)).fetchall()
    return [("key", key) for key, _ in store.keys_of(connection, player.id)] or [("key", player.id)]
