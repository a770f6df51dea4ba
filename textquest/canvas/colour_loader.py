"""Reading colours from a TOML file."""

from textquest.canvas.colour import Colour, parse
from textquest.core.toml_document import Table


def read_colour(table: Table, key: str) -> Colour | None:
    return _parse(table, key, table.get(key, str)) if key in table else None


def read_colours(table: Table, key: str) -> tuple[Colour, ...]:
    return tuple(_parse(table, key, text) for text in table.items(key, str))


def _parse(table: Table, key: str, text: str) -> Colour:
    try:
        return parse(text)
    except ValueError as error:
        raise table.fault(key, str(error)) from None
