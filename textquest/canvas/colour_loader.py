"""Reading colours from a TOML file."""

from textquest.canvas.colour import Colour, parse
from textquest.core.toml_document import TomlTable


def read_colour(table: TomlTable, key: str) -> Colour | None:
    return _parse(table, key, table.get(key, str)) if key in table else None


def read_colours(table: TomlTable, key: str) -> tuple[Colour, ...]:
    return tuple(_parse(table, key, text) for text in table.items(key, str))


def _parse(table: TomlTable, key: str, text: str) -> Colour:
    try:
        return parse(text)
    except ValueError as error:
        raise table.error(key, str(error)) from None
