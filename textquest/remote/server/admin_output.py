"""Printing the tables of `textquest admin`."""

import time
from collections.abc import Sequence

import click

from textquest.canvas.text_width import pad, width
from textquest.core.text import printable


def print_table(heading: Sequence[str], rows: Sequence[Sequence[str]], if_empty: str) -> None:
    table = [[printable(cell) for cell in row] for row in (heading, *rows)]
    widths = [max(map(width, column)) for column in zip(*table, strict=True)]
    lines = ("  ".join(map(pad, row, widths)).rstrip() for row in table)
    click.echo("\n".join(lines) if rows else if_empty)


def time_text(seconds: float) -> str:
    return time.strftime("%Y-%m-%d %H:%M", time.localtime(seconds)) if seconds else ""
