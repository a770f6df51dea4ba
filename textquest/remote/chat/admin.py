"""The host's command for reading players' reports."""

import click

from textquest.core.text import counted, printable
from textquest.remote.messages import Player
from textquest.remote.server.admin_output import time_text
from textquest.remote.server.database import Database


@click.command("reports")
@click.option("--clear", is_flag=True, help="Delete the reports once they are listed.")
@click.pass_obj
def reports(database: Database, clear: bool) -> None:
    """List players' reports, with the lines that they got."""
    query = "SELECT * FROM reports ORDER BY number"
    rows = database.call(lambda connection: connection.execute(query).fetchall())
    for _, when, reporter, id_, name, address, complaint, lines in rows:
        who = f"{Player(id_, name).label} ({id_[:12]}, {address})"
        click.echo(printable(f"{time_text(when)}  {reporter} reported {who}: {complaint}"))
        for line in lines.splitlines():
            click.echo(f"    > {printable(line)}")
    if clear and rows:
        delete = "DELETE FROM reports WHERE number <= ?"
        database.call(lambda connection: connection.execute(delete, rows[-1][:1]))
        click.echo(f"Deleted {counted(len(rows), 'report')}.")
    elif not rows:
        click.echo("There are no reports.")
