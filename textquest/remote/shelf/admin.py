"""The host's commands for the shelf."""

import itertools

import click

from textquest.remote.boards.tables import remove_pack
from textquest.remote.server.admin_output import print_table
from textquest.remote.server.database import Database
from textquest.remote.shelf import store
from textquest.remote.shelf.records import ShelfQuery, as_code, pack_id


@click.command("shelf")
@click.argument("words", nargs=-1)
@click.pass_obj
def list_entries(database: Database, words: tuple[str, ...]) -> None:
    """List the shelf's entries, or those with WORDS in their title or author."""
    rows: list[list[str]] = []
    for number in itertools.count():
        query = ShelfQuery(words=" ".join(words), page=number)
        if not (entries := database.call(store.page, query, "").entries):
            break
        rows += ([each.code, each.game, each.author_name, each.title] for each in entries)
    print_table(("Code", "Game", "Author", "Title"), rows, "There are no such entries.")


@click.command("remove-entry")
@click.argument("code")
@click.pass_obj
def remove_entry(database: Database, code: str) -> None:
    """Take an entry off the shelf, with its boards. Its author can't publish it again."""
    entry = database.call(store.entry, as_code(code) or code, even_if_withdrawn=True)
    database.call(store.take_off, entry.code, store.REMOVED)
    database.call(remove_pack, pack_id(entry.code))
    click.echo(f"Removed {entry.title}, by {entry.author_name}.")
