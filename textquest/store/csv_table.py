"""Reading a CSV table, whether it was written by hand or saved by a spreadsheet."""

import csv
import io
import re
from collections.abc import Iterable, Iterator
from itertools import zip_longest
from typing import NamedTuple

from textquest.core.errors import BadFile, UnknownName, match_name, unknown

# A number may have spaces between its thousands, or a spreadsheet's zeros after the point.
WHOLE_NUMBER = re.compile(r"([+-]?(?:\d{1,18}|\d{1,3}(?:\s\d{3}){1,5}))(?:[.,]00?)?")
# Columns for notes are ignored. Other unknown columns may be meant to act, so they are refused.
NOTES = re.compile(r"#.*|(.*_)?(note|comment|remark)s?")


class CsvRow(NamedTuple):
    file: str
    line: int
    cells: dict[str, str]
    from_pack: bool = False

    def text(self, column: str) -> str:
        return self.cells.get(column, "")

    def number(self, column: str) -> int:
        """Return a cell's whole number. An empty cell is 0."""
        text = self.text(column) or "0"
        if text.isdecimal() and len(text) < 10:
            return int(text)
        if found := WHOLE_NUMBER.fullmatch(text):
            return int("".join(found[1].split()))
        # 2,000 is two thousand in one country and two in the next.
        advice = ", with no point or comma" if re.fullmatch(r"[\d.,]+", text) else ""
        raise self.error(f"{column} is {text[:40]!r}; expected a whole number{advice}")

    def within(self, column: str, low: int, high: int) -> int:
        if not low <= (number := self.number(column)) <= high:
            shown = number if self.text(column) else "empty"
            raise self.error(f"{column} is {shown}; expected {low:,} to {high:,}")
        return number

    def choice(self, column: str, choices: Iterable[str]) -> str:
        try:
            return match_name(column, self.text(column), choices)
        except UnknownName as error:
            raise self.error(str(error)) from None

    def flag(self, column: str) -> bool:
        """Return whether a cell says yes. It may also say no, or be empty."""
        return bool(self.text(column)) and self.choice(column, ("yes", "no")) == "yes"

    def choices(self, column: str, what: str, choices: Iterable[str]) -> tuple[str, ...]:
        """Return the names in a cell, which are joined by `+` and must be among `choices`."""
        listed = filter(None, map(str.strip, self.text(column).split("+")))
        try:
            return tuple(match_name(what, name, choices) for name in listed)
        except UnknownName as error:
            raise self.error(str(error)) from None

    def error(self, problem: str) -> BadFile:
        return BadFile(self.file, problem, self.line)


def parse_table(
    file: object, source: str, columns: tuple[str, ...], optional: tuple[str, ...] = ()
) -> list[CsvRow]:
    """Return a CSV table's rows. Its header is the first line that names two of `columns`.

    The table may lack any of the `optional` columns, whose cells then read as empty.
    """
    for delimiter in ",;\t":
        for line, text in enumerate(source.split("\n"), 1):
            header = [_column_name(cell) for cell in text.split(delimiter)]
            if len(set(header) & {*columns, *optional}) >= 2:
                place = CsvRow(str(file), line, {})
                columns = tuple(
                    name for name in (*columns, *optional) if name in header or name not in optional
                )
                _check_header(place, header, columns, optional)
                records = _records(file, source, delimiter, after=line)
                return [_row(place._replace(line=n), header, row, columns) for n, row in records]
    wanted = dict.fromkeys((*columns, *optional))
    raise BadFile(file, f"no header row; expected the columns {', '.join(wanted)}", 1)


def _column_name(cell: str) -> str:
    return re.sub("[ -]", "_", cell.strip(' \t"').lower())


def _records(
    file: object, source: str, delimiter: str, after: int
) -> Iterator[tuple[int, list[str]]]:
    """Yield the first line number and the cells of each non-empty row past the line `after`."""
    lines = io.StringIO(source).readlines()[after:]
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=True)
    start = after + 1
    try:
        for cells in reader:
            if any(map(str.strip, cells)):
                yield start, [cell.strip() for cell in cells]
            start = after + reader.line_num + 1
    except csv.Error as error:
        raise BadFile(file, f"this is not valid CSV: {error}; check its quotes", start) from None


def _row(place: CsvRow, header: list[str], cells: list[str], columns: tuple[str, ...]) -> CsvRow:
    for name, cell in zip_longest(header, cells):
        if cell and not name:
            advice = "text that has a comma needs quotes round it"
            raise place.error(f"{cell[:40]!r} is under no column; {advice}")
    named = zip(header, cells, strict=False)
    return place._replace(cells={name: cell for name, cell in named if name in columns})


def _check_header(
    place: CsvRow, header: list[str], columns: tuple[str, ...], optional: tuple[str, ...]
) -> None:
    for name in filter(None, header):
        if name not in columns and not NOTES.fullmatch(name):
            missing = [column for column in columns if column not in header]
            problem = unknown("column", name, missing or [c for c in optional if c not in header])
            if missing or problem.endswith("?"):
                raise place.error(problem)
            advice = "the table is complete without it, so if it is for notes, begin it with #"
            raise place.error(f"unknown column {name[:40]!r}; {advice}")
    for name in columns:
        if header.count(name) != 1:
            problem = "repeated" if name in header else "missing"
            raise place.error(f"the column {name!r} is {problem}")
