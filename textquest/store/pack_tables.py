"""Merging the rows that a pack adds or changes into one of a game's tables."""

import re
import string
from collections.abc import Container, Iterable

from textquest.canvas.text_width import width
from textquest.core import limits
from textquest.core.errors import UnknownName, match_name
from textquest.core.game import Content
from textquest.core.pack import TABLES, folded
from textquest.core.text import UNSAFE
from textquest.store.csv_table import CsvRow, parse_table

LIKE = "like"  # This column names the row that a new one starts from.
DRAWN = ("mark", "glyph", "shape")  # These columns hold characters for maps.
NONE = "none"  # In a row that is like another, this word empties a cell.


def with_pack_rows(
    rows: list[CsvRow], table: str, columns: tuple[str, ...], content: Content | None
) -> list[CsvRow]:
    """Return the built-in `rows` of a table such as `monsters.csv`, with those of any pack.

    A pack's row changes the built-in row of the same name in its place, or else goes last.
    """
    name = TABLES + table
    if not (content and content.pack and name in content.pack.files):
        return rows
    others = tuple(column for column in (*columns, LIKE) if column != "name")
    merged, given = {folded(row.text("name")): row for row in rows}, set()
    for row in parse_table(*content.pack.files.read(name), ("name",), others):
        # A spreadsheet's cell may have line breaks.
        row = row._replace(cells={k: re.sub(r"[\t\n]+", " ", v) for k, v in row.cells.items()})
        key = _checked_name(row)
        if key in given:
            raise row.error(f"name is {row.text('name')!r}; expected one not yet in use")
        given.add(key)
        merged[key] = _completed(row._replace(from_pack=True), merged, dict.fromkeys(columns, ""))
        if len(merged) > len(rows) + limits.PACK_ROWS:
            raise row.error(f"this is past the limit of {limits.PACK_ROWS} new rows in a table")
    return list(merged.values())


def built_in_first(rows: Iterable[CsvRow]) -> list[CsvRow]:
    """Return rows in the order for finding a clash, so that a pack's row is the one blamed."""
    return sorted(rows, key=lambda row: row.from_pack)


def free_marks(taken: Container[str]) -> str:
    """Return the end of a message about a mark that is in use, which lists some that aren't."""
    free = [mark for mark in string.ascii_letters + "&!;" if mark not in taken]
    return f"expected one not yet in use, such as {' '.join(free[:8])}"


def _checked_name(row: CsvRow) -> str:
    for column, cell in row.cells.items():
        longest = limits.SIGN_LENGTH * 2 if column != "name" else limits.NAME_LENGTH
        if len(cell) > longest:
            raise row.error(f"{column} has {len(cell):,} characters; the limit is {longest}")
        if UNSAFE.search(cell):
            raise row.error(f"{column} has a control character in it")
        if column in DRAWN and any(width(character) != 1 for character in cell):
            raise row.error(f"{column} is {cell[:40]!r}; expected characters one column wide")
    if not row.text("name") or "+" in row.text("name"):
        raise row.error(f"name is {row.text('name')!r}; expected a name, with no + in it")
    return folded(row.text("name"))


def _completed(row: CsvRow, earlier: dict[str, CsvRow], blank: dict[str, str]) -> CsvRow:
    """Return a pack's row with the cells that it takes from the row that it changes or is like."""
    same = earlier.get(folded(row.text("name")))
    named = {"name": (same or row).text("name")}
    if not row.text(LIKE):
        return row._replace(cells=(same.cells if same else blank) | row.cells | named)
    try:
        like = match_name("row", row.text(LIKE), (each.text("name") for each in earlier.values()))
    except UnknownName as error:
        raise row.error(f"{LIKE} names an {error}") from None
    model = earlier[folded(like)]
    own = {column: cell * (folded(cell) != NONE) for column, cell in row.cells.items() if cell}
    return row._replace(cells=model.cells | own | named | {LIKE: model.text(LIKE) or like})
