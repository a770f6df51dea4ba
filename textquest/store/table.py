"""Reading a CSV table, as written by us or as saved by a spreadsheet."""

import csv
import io
from collections.abc import Iterable
from typing import NamedTuple

from textquest.core.errors import BadFile, UnknownName, pick, unknown


class Row(NamedTuple):
    file: str
    line: int
    cells: dict[str, str]

    def text(self, column: str) -> str:
        return self.cells.get(column, "")

    def number(self, column: str) -> int:
        """A whole number; an empty cell is 0."""
        try:
            return int(self.text(column) or 0)
        except ValueError:
            raise self.fault(
                f"{column} is {self.text(column)!r}; expected a whole number"
            ) from None

    def choice(self, column: str, choices: Iterable[str]) -> str:
        try:
            return pick(column, self.text(column), choices)
        except UnknownName as error:
            raise self.fault(str(error)) from None

    def fault(self, problem: str) -> BadFile:
        return BadFile(self.file, problem, self.line)


def parse_table(file: object, source: str, columns: tuple[str, ...]) -> list[Row]:
    """The rows under the header, which is the first line to name two of `columns`."""
    for delimiter in ",;\t":
        reader = csv.reader(io.StringIO(source), delimiter=delimiter)
        try:
            for cells in reader:
                header = [cell.strip().lower().replace(" ", "_") for cell in cells]
                if len(set(header) & set(columns)) >= 2:
                    _check_header(Row(str(file), reader.line_num, {}), header, columns)
                    rows = ((reader.line_num, map(str.strip, cells)) for cells in reader)
                    named = (
                        Row(str(file), line, dict(zip(header, cells, strict=False)))
                        for line, cells in rows
                    )
                    return [row for row in named if any(row.cells.values())]
        except csv.Error as error:
            raise BadFile(file, f"this is not valid CSV: {error}", reader.line_num) from None
    raise BadFile(file, f"no header row; expected the columns {', '.join(columns)}", 1)


def _check_header(place: Row, header: list[str], columns: tuple[str, ...]) -> None:
    for name in filter(None, header):
        if name not in columns:
            raise place.fault(unknown("column", name, columns))
    for name in columns:
        if header.count(name) != 1:
            raise place.fault(
                f"the column {name!r} is {'repeated' if name in header else 'missing'}"
            )
