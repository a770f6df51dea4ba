"""Printing the tables of `textquest admin`."""

import time
from collections.abc import Sequence

import click

from textquest.canvas.text_width import aligned_rows
from textquest.core.text import printable


def print_table(heading: Sequence[str], rows: Sequence[Sequence[str]], if_empty: str) -> None:
    table = [[printable(cell) for cell in row] for row in (heading, *rows)]
    click.echo("\n".join(aligned_rows(table)) if rows else if_empty)


def time_text(seconds: float) -> str:
    return time.strftime("%Y-%m-%d %H:%M", time.localtime(seconds)) if seconds else ""
