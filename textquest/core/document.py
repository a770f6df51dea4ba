"""Reading TOML so that every mistake is reported with its file and line."""

import re
import tomllib
from collections.abc import Iterable, Iterator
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
HEADER = re.compile(r"\s*(\[\[?)([\w\s.\"'-]+)\]\]?\s*$")
ASSIGNMENT = re.compile(r"([\w\s.\"'-]+)=")
STRING_OR_COMMENT = re.compile(
    r"""'{3}.*?(?:'{3,5}|\Z)|"{3}(?:[^\\]|\\.)*?(?:"{3,5}|\\?\Z)"""
    r"""|'[^'\n]*+'?|"(?:[^"\\\n]|\\.)*+"?|#[^\n]*""",
    re.DOTALL,
)
LONG_KEY = re.compile(rf"""(?:\.[\w \t"'-]++){{{limits.NESTING + 1}}}""")
LARGEST_NUMBER = 1 << 64


class Table:
    """One table of a document. Keys are read in any letter case."""

    def __init__(self, file: str, source: str, values: dict[str, Any], route: Route = ()) -> None:
        self.file = file
        self._source = source
        self._route = route
        self._values: dict[str, Any] = {}
        for key, value in values.items():
            if fold(key) in self._values:
                raise self.fault(fold(key), f"{key!r} is given twice")
            self._values[fold(key)] = value

    @classmethod
    def parse(cls, file: object, source: str, room: str = "") -> "Table":
        """`room` is how much a file of this kind can hold, in words, for one that is overfull."""
        too_deep = f"lists and tables are nested more than {limits.NESTING} deep"
        outline = _outline(source)
        # tomllib takes seconds over a file full of values, and quadratic time over a long key.
        if sum(map(outline.count, "[{,=")) > limits.FILE_VALUES:
            room = room or f"{limits.FILE_VALUES:,} values"
            raise BadFile(file, f"the file has far too many entries; the limit is {room}")
        if found := LONG_KEY.search(outline):
            raise BadFile(file, too_deep, outline.count("\n", 0, found.start()) + 1)
        try:
            values = tomllib.loads(_lower_headers(source, outline))
        except RecursionError:
            raise BadFile(file, too_deep) from None
        except ValueError as error:
            raise _syntax_fault(file, source, str(error)) from None
        for route, value in _walk(values):
            if isinstance(value, dict | list) and len(route) > limits.NESTING:
                raise BadFile(file, too_deep, _line_of(source, route))
            if isinstance(value, int) and abs(value) > LARGEST_NUMBER:
                raise BadFile(file, "this number is too large", _line_of(source, route))
        return cls(str(file), source, values)

    def __contains__(self, key: str) -> bool:
        return key in self._values

    def names(self) -> list[str]:
        return list(self._values)

    def plain(self) -> dict[str, Any]:
        """A copy of all that it holds, with every key in its one spelling."""

        def folded(value: Any) -> Any:
            if isinstance(value, dict):
                return {fold(key): folded(inner) for key, inner in value.items()}
            return [*map(folded, value)] if isinstance(value, list) else value

        return dict(folded(self._values))

    def values(self) -> dict[str, Any]:
        return dict(self._values)

    def allow(self, *keys: str) -> None:
        """Refuse any key but these."""
        for key in self._values:
            if key not in keys:
                raise self.fault(key, unknown("key", key, keys))

    def check_format(self, known: int) -> None:
        """Refuse a file from a later version."""
        if not self._source.strip():
            raise BadFile(self.file, "the file is empty", 1)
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
            raise self.fault(key, f"{key!r} is {_mismatch(value, kind)}")
        return value

    def text(self, key: str, longest: int, default: str | None = None) -> str:
        value = self.get(key, str, default).strip()
        if len(value) > longest:
            raise self.fault(
                key, f"{key!r} has {len(value):,} characters; the limit is {longest:,}"
            )
        return value

    def name(self, key: str) -> str:
        if not (name := self.text(key, limits.NAME_LENGTH)):
            problem = f"{key!r} is empty; expected 1 to {limits.NAME_LENGTH} characters"
            raise self.fault(key, problem)
        return name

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
                raise self.fault(key, f"{key!r} holds {_mismatch(value, kind)}")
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
        return _line_of(self._source, (*self._route, key))


def fold(key: str) -> str:
    """The one spelling of a key, whatever its case and however its words are joined."""
    return key.strip(" \t\"'").casefold().replace("-", "_")


def comments(source: str) -> list[str]:
    return [found for found in STRING_OR_COMMENT.findall(source) if found.startswith("#")]


def without_comments(source: str) -> str:
    return STRING_OR_COMMENT.sub(lambda found: "" if found[0][0] == "#" else found[0], source)


def _mismatch(value: object, kind: type) -> str:
    if isinstance(value, list | dict):
        return f"{KINDS[type(value)]}; expected {KINDS[kind]}"
    if isinstance(value, str):
        advice = ", without quotes" if kind in (int, bool) else ""
        return f"{value[:40]!r}; expected {KINDS[kind]}{advice}"
    return f"{str(value).lower()}; expected {KINDS[kind]}"


def _outline(source: str) -> str:
    """The same lines without comments or text, which could pass for keys. Quoted names stay."""

    def blank(found: re.Match[str]) -> str:
        if re.fullmatch(r"""["'][\w -]+["']""", found[0]):
            return found[0]
        return ("" if found[0].startswith("#") else '""') + "\n" * found[0].count("\n")

    return STRING_OR_COMMENT.sub(blank, source)


def _lower_headers(source: str, outline: str) -> str:
    """Left as they are, `[[maps]]` and `[[Maps]]` would be two lists."""
    return "\n".join(
        line.lower() if re.fullmatch(r"\s*\[+[\w .-]+\]+\s*", bare) else line
        for line, bare in zip(source.split("\n"), outline.split("\n"), strict=True)
    )


def _line_of(source: str, route: Route) -> int:
    lines = _find_lines(source)
    route = tuple(fold(part) if isinstance(part, str) else part for part in route)
    while route and route not in lines:
        route = route[:-1]
    return lines.get(route, 1)


def _find_lines(source: str) -> dict[Route, int]:
    """The line of each key and table. tomllib doesn't keep them."""
    lines: dict[Route, int] = {}
    latest: dict[Route, int] = {}  # For each list of tables, the position of its last so far.
    table: Route = ()
    open_lists = 0
    for number, line in enumerate(_outline(source).split("\n"), 1):
        if not open_lists and (header := HEADER.match(line)):
            table = ()
            for name in header[2].split("."):
                table += (latest[table], fold(name)) if table in latest else (fold(name),)
                lines.setdefault(table, number)
            if header[1] == "[[":
                latest[table] = latest.get(table, -1) + 1
                table += (latest[table],)
                lines[table] = number
        elif not open_lists and (assignment := ASSIGNMENT.match(line)):
            *parents, last = map(fold, assignment[1].split("."))
            for depth in range(len(parents)):
                lines.setdefault((*table, *parents[: depth + 1]), number)
            lines[(*table, *parents, last)] = number
        open_lists += line.count("[") - line.count("]")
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
    if cause == "invalid value":
        rest = source.split("\n")[line - 1][int(found[3]) - 1 :]
        if rest.startswith(tuple("“”‘’„")):
            cause += "; TOML takes straight quotes, not curly ones"
        elif rest[:1].isalpha():
            cause += "; text needs quotes round it, and true and false are in lower case"
    elif re.search("[“”‘’]", source.split("\n")[line - 1]):
        cause += "; TOML takes straight quotes, not curly ones"
    return BadFile(file, f"this is not valid TOML at column {found[3]}: {cause}", line)


def _walk(value: object, route: Route = ()) -> Iterator[tuple[Route, object]]:
    """Every value in a document, each before those inside it."""
    yield route, value
    if isinstance(value, dict | list):
        for key, child in value.items() if isinstance(value, dict) else enumerate(value):
            yield from _walk(child, (*route, key))
