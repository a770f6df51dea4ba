"""The host's commands for the boards."""

import click

from textquest.core.errors import TextquestError
from textquest.core.text import printable
from textquest.play.board_rules import Board
from textquest.remote.boards import tables
from textquest.remote.boards.records import rules_of
from textquest.remote.server.database import Database

LATEST = f"""
SELECT entries.id, name, day, first, second, third, {tables.BOARD_COLUMNS}
FROM entries JOIN boards ON board = boards.id
WHERE ?1 = '' OR name = ?1 COLLATE NOCASE ORDER BY entries.id DESC LIMIT ?2
"""


@click.command("scores")
@click.argument("name", default="")
@click.option("--most", type=click.IntRange(1, 10**9), default=50, show_default=True)
@click.pass_obj
def list_scores(database: Database, name: str, most: int) -> None:
    """List the latest entries on the boards, or those of one player."""
    rows = database.call(lambda it: it.execute(LATEST, (name, most)).fetchall())
    for number, player, day, first, second, third, *fields in rows:
        board = Board(*fields)
        rules = rules_of(board.game)
        column, figure = rules.columns[0], rules.rank_key((first, second, third))[0]
        place = " ".join(filter(None, (*board[:4], "assisted" * board.assisted)))
        result = f"{column.title.lower()} {column.show(figure)}"
        click.echo(printable(f"{number:>7}  {day}  {player}: {place}, {result}"))
    if not rows:
        click.echo("There are no such entries.")


@click.command("remove-score")
@click.argument("number", type=click.IntRange(1, 10**18))
@click.pass_obj
def remove_score(database: Database, number: int) -> None:
    """Remove an entry from its board, by the number that `scores` shows."""
    if not database.call(tables.remove, number):
        raise TextquestError(f"there is no entry {number}; `textquest admin scores` lists them")
    click.echo(f"Entry {number} is removed.")
