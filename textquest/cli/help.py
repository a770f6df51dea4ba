"""The `help` command, which shows the manual."""

import shutil
import sys

import click

from textquest.cli.options import bad_names_as_usage
from textquest.core.errors import match_name
from textquest.core.geometry import clamp

MIN_WIDTH, DEFAULT_WIDTH, MAX_WIDTH = 40, 80, 100


@click.command("help")
@click.argument("topic", required=False)
@click.pass_context
def command(context: click.Context, topic: str | None) -> None:
    """Show the manual. With no TOPIC, list its topics."""
    from textquest.app import manual

    titles = manual.topics()
    if topic is None:
        click.echo("The manual has these topics. Read one with `textquest help TOPIC`.\n")
        for name, title in titles.items():
            click.echo(f"  {name:<{max(map(len, titles))}}  {title}")
        click.echo("\n`textquest help COMMAND` or `textquest COMMAND --help` lists its options.")
        return
    root = context.find_root()
    assert isinstance(root.command, click.Group)
    with bad_names_as_usage():
        names = dict.fromkeys([*titles, *root.command.list_commands(root)])
        name = match_name("topic", topic.removesuffix(manual.SUFFIX), names)
    if name in titles:
        columns = shutil.get_terminal_size().columns if sys.stdout.isatty() else DEFAULT_WIDTH
        click.echo_via_pager(manual.page_text(name, clamp(columns, MIN_WIDTH, MAX_WIDTH)).rstrip())
    elif other := root.command.get_command(root, name):
        click.echo(other.get_help(click.Context(other, root, info_name=name)))
