"""Reading TOML so that every mistake is reported with its file and line."""

import re
import tomllib
from collections.abc import Iterable
from typing import Any, TypeVar

from textquest.core import limits
from textquest.core.errors import BadFile, NewerFile, UnknownName, pick, unknown

T = TypeVar("T")
Route = tuple[str | int, ...]  # The keys and list positions that lead to a value.

KINDS = {
    str: "text in quotes",
    int: "a whole number",
    bool: "true or false",
    list: "a list",
    dict: "a table",
}
HEADER = re.compile(r"\s*(\[\[?)([\w\s.\"'-]+)\]\]?\s*(#.*)?$")
ASSIGNMENT = re.compile(r"([\w\s.\"'-]+)=")
BLOCK_QUOTE = re.compile("'''|\"\"\"")


class Table:
    """One table of a document. Keys are read in any letter case."""

    def __init__(self, file: str, source: str, values: dict[str, Any], route: Route = ()) -> None:
        self.file = file
        self._source = source
        self._route = route
        self._values: dict[str, Any] = {}
        for key, value in values.items():
            if _fold(key) in self._values:
                raise self.fault(_fold(key), f"{key!r} is given twice")
            self._values[_fold(key)] = value

    @classmethod
    def parse(cls, file: object, source: str) -> "Table":
        too_deep = BadFile(file, f"lists and tables are nested more than {limits.NESTING} deep")
        # tomllib takes quadratic time over a key of very many parts.
        if re.search(rf"""^[ \t\[]*(?:[\w"'-]+\.){{{limits.NESTING}}}\w""", source, re.MULTILINE):
            raise too_deep
        try:
            values = tomllib.loads(source)
        except RecursionError:
            raise too_deep from None
        except ValueError as error:
            raise _syntax_fault(file, source, str(error)) from None
        if _deeper_than(values, limits.NESTING):
            raise too_deep
        return cls(str(file), source, values)

    def __contains__(self, key: str) -> bool:
        return key in self._values

    def names(self) -> list[str]:
        return list(self._values)

    def allow(self, *keys: str) -> None:
        """Refuse any key but these."""
        for key in self._values:
            if key not in keys:
                raise self.fault(key, unknown("key", key, keys))

    def check_format(self, known: int) -> None:
        """Refuse a file from a later version."""
        version = self.number("format", 1, 1 << 30)
        NewerFile.check(self.file, version, known, self.line("format"))

    def get(self, key: str, kind: type[T], default: T | None = None) -> T:
        """The value of `key`, which must be there unless it has a default."""
        if key not in self._values:
            if default is None:
                raise self.fault(key, f"{key!r} is missing; expected {key} = {KINDS[kind]}")
            return default
        value = self._values[key]
        if type(value) is not kind:
            raise self.fault(key, f"{key!r} is {str(value)[:40]!r}; expected {KINDS[kind]}")
        return value

    def text(self, key: str, longest: int, default: str | None = None) -> str:
        value = self.get(key, str, default).strip()
        if len(value) > longest:
            raise self.fault(
                key, f"{key!r} has {len(value):,} characters; the limit is {longest:,}"
            )
        return value

    def number(self, key: str, low: int, high: int, default: int | None = None) -> int:
        value = self.get(key, int, default)
        if not low <= value <= high:
            raise self.fault(key, f"{key!r} is {value}; expected {low:,} to {high:,}")
        return value

    def choice(self, key: str, choices: Iterable[str], default: str | None = None) -> str:
        try:
            return pick(key, self.get(key, str, default), choices)
        except UnknownName as error:
            raise self.fault(key, str(error)) from None

    def items(self, key: str, kind: type[T]) -> list[T]:
        """A list of values of one kind, empty if it isn't there."""
        values = self.get(key, list, [])
        for value in values:
            if type(value) is not kind:
                raise self.fault(key, f"{key!r} holds {str(value)[:40]!r}; expected {KINDS[kind]}")
        return values

    def table(self, key: str) -> "Table":
        return Table(self.file, self._source, self.get(key, dict, {}), (*self._route, key))

    def tables(self, key: str) -> list["Table"]:
        return [
            Table(self.file, self._source, values, (*self._route, key, position))
            for position, values in enumerate(self.items(key, dict))
        ]

    def fault(self, key: str, problem: str, row: int | None = None) -> BadFile:
        """An error at `key`, or at a row, counted from 0, of its multi-line text."""
        line = self.line(key)
        if row is not None:
            opens_alone = self._source.split("\n")[line - 1].rstrip().endswith(("'''", '"""'))
            line += row + opens_alone
        return BadFile(self.file, problem, line)

    def line(self, key: str) -> int:
        """Where `key` is written or, failing that, where its table begins."""
        lines = _find_lines(self._source, first=(key,) if not self._route else None)
        route = (*self._route, key)
        while route and route not in lines:
            route = route[:-1]
        return lines.get(route, 1)


def _fold(key: str) -> str:
    return key.strip(" \t\"'").casefold().replace("-", "_")


def _find_lines(source: str, first: Route | None) -> dict[Route, int]:
    """The line of each key and table, as far as `first`. tomllib doesn't keep them."""
    lines: dict[Route, int] = {}
    counts: dict[Route, int] = {}
    table: Route = ()
    open_quote = ""
    for number, line in enumerate(source.split("\n"), 1):
        if open_quote:
            open_quote = "" if open_quote in line else open_quote
        elif header := HEADER.match(line):
            table = tuple(map(_fold, header[2].split(".")))
            lines.setdefault(table, number)
            if header[1] == "[[":
                counts[table] = counts.get(table, -1) + 1
                table += (counts[table],)
                lines[table] = number
        elif assignment := ASSIGNMENT.match(line):
            lines[(*table, *map(_fold, assignment[1].split(".")))] = number
            quote = BLOCK_QUOTE.search(line)
            open_quote = quote[0] if quote and line.count(quote[0]) == 1 else ""
        if first in lines:
            break
    return lines


def _syntax_fault(file: object, source: str, message: str) -> BadFile:
    found = re.fullmatch(r"(.*) \(at (?:line (\d+), column (\d+)|end of document)\)", message, re.S)
    if not found:
        return BadFile(file, f"this is not valid TOML: {message}")
    cause = found[1][:1].lower() + found[1][1:]
    if not found[2]:
        last_line = source.rstrip().count("\n") + 1
        return BadFile(file, f"the file ends too soon: {cause}", last_line)
    line = int(found[2])
    if re.search("[“”‘’]", source.split("\n")[line - 1]):
        cause += "; TOML takes straight quotes, not curly ones"
    return BadFile(file, f"this is not valid TOML at column {found[3]}: {cause}", line)


def _deeper_than(value: object, depth: int) -> bool:
    if not isinstance(value, dict | list):
        return False
    children = value.values() if isinstance(value, dict) else value
    return depth < 0 or any(_deeper_than(child, depth - 1) for child in children)
