"""Printing the results of commands, as text that is safe for a terminal or as JSON."""

import json
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager

import click

from textquest.canvas.text_width import pad, width
from textquest.core.text import printable

MAX_COLUMN_WIDTH = 44


def print_line(text: str) -> None:
    click.echo(printable(text))


def print_error(text: str) -> None:
    click.echo(printable(text), err=True)


@contextmanager
def step_counter(label: str) -> Iterator[Callable[[], object]]:
    """Yield a function that counts a step of long work, which a terminal shows after a second."""
    from tqdm import tqdm

    with tqdm(desc=label, unit=" steps", disable=None, leave=False, delay=1) as bar:
        yield bar.update


def print_json(data: object) -> None:
    click.echo(json.dumps(data))


def print_json_list(entries: Iterable[object]) -> None:
    """Print a JSON list one entry at a time, so that the whole list is never in memory."""
    click.echo("[", nl=False)
    for at, entry in enumerate(entries):
        click.echo(", " * bool(at) + json.dumps(entry), nl=False)
    click.echo("]")


def print_columns(rows: Callable[[], Iterable[tuple[str, str, str]]]) -> None:
    """Print rows in three columns. To save memory, `rows` is called once more to measure them."""
    first = second = 0
    for name, value, _ in rows():
        first, second = max(first, width(name)), max(second, width(value))
    first, second = min(first, MAX_COLUMN_WIDTH), min(second, MAX_COLUMN_WIDTH)
    for name, value, rest in rows():
        print_line(f"{pad(name, first)}  {pad(value, second)}  {rest}".rstrip())
