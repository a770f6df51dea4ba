"""Reading TOML so that every mistake is reported with its file and line."""

import re
import tomllib
from collections.abc import Iterable
from typing import Any, TypeVar

from textquest.core import limits
from textquest.core.errors import BadFile, NewerFile, UnknownName, match_name, unknown
from textquest.core.toml_lines import (
    HEADER,
    KeyPath,
    find_lines,
    format_path,
    line_of,
    normalise_key,
    strip_text,
)

T = TypeVar("T")

TYPE_NAMES = {
    str: "text in quotes",
    int: "a whole number",
    bool: "true or false",
    list: "a list",
    dict: "a table",
}
LONG_KEY = re.compile(rf"""(?:\.[\w \t"'-]++){{{limits.NESTING + 1}}}""")
BARE_HEADER = re.compile(r"\s*\[+[\w .-]+\]+\s*")
LARGEST_NUMBER = 1 << 64
TOO_DEEP = f"lists and tables are nested more than {limits.NESTING} deep"


class TomlTable:
    """One table of a TOML document, with checked getters. Keys are read in any letter case."""

    def __init__(
        self,
        file: str,
        source: str,
        values: dict[str, Any],
        path: KeyPath = (),
        parent: "TomlTable | None" = None,
    ) -> None:
        self.file = file
        self.source = source
        self._key_path = path
        self._parent = parent
        self._allowed: tuple[str, ...] = ()
        self._values: dict[str, Any] = {}
        for key, value in values.items():
            if (name := normalise_key(key)) in self._values:
                raise self.error(name, f"{self._full_name(key)!r} is given twice")
            self._values[name] = value

    @classmethod
    def parse(cls, file: object, source: str, room: str = "") -> "TomlTable":
        """Parse TOML. If it has too many entries, the error gives `room` as the limit."""
        outline = strip_text(source)
        # tomllib takes seconds over a file full of values, and quadratic time over a long key.
        if sum(map(outline.count, "[{,=")) > limits.FILE_VALUES:
            room = room or f"{limits.FILE_VALUES:,} values"
            raise BadFile(file, f"the file has far too many entries; the limit is {room}")
        if found := LONG_KEY.search(outline):
            raise BadFile(file, TOO_DEEP, outline.count("\n", 0, found.start()) + 1)
        try:
            values = tomllib.loads(_lower_headers(source, outline))
        except RecursionError:
            raise BadFile(file, TOO_DEEP) from None
        except ValueError as error:
            raise _syntax_error(file, source, str(error)) from None
        _check_sizes(file, source, values)
        return cls(str(file), source, values)

    def __contains__(self, key: str) -> bool:
        return key in self._values

    def names(self) -> list[str]:
        return list(self._values)

    def to_dict(self) -> dict[str, Any]:
        """Return a deep copy of the table's contents, with every key normalised."""

        def folded(value: Any) -> Any:
            if isinstance(value, dict):
                return {normalise_key(key): folded(inner) for key, inner in value.items()}
            return [*map(folded, value)] if isinstance(value, list) else value

        return dict(folded(self._values))

    def values(self) -> dict[str, Any]:
        return dict(self._values)

    def allow(self, *keys: str) -> None:
        """Raise `BadFile` if the table has any key other than `keys`."""
        self._allowed = keys
        for key in self._values:
            if key in keys:
                continue
            # A key that is added at the end of a file falls into the last table.
            outer = self._parent
            while outer and (key in outer or key not in outer._allowed):
                outer = outer._parent
            if outer:
                advice = f"it doesn't belong here; write {outer._how_to_add(key, '...')}"
                raise self.error(key, f"unknown key {key!r}: {advice}")
            raise self.error(key, unknown("key", key, keys))

    def check_format(self, known: int) -> None:
        """Raise an error if the file's `format` is missing, or is later than `known`."""
        if not self.source.strip():
            raise BadFile(self.file, "the file is empty", 1)
        if "format" not in self:
            raise self._missing("format", str(known))
        version = self.number("format", 1, 1 << 30)
        if version > known:  # Finding a line means scanning the whole file.
            NewerFile.check(self.file, version, known, self.line("format"))

    def get(self, key: str, kind: type[T], default: T | None = None) -> T:
        """Return the value of `key`, which must be present unless there is a default."""
        if key not in self._values:
            if default is None:
                raise self._missing(key, TYPE_NAMES[kind])
            return default
        value = self._values[key]
        if type(value) is not kind:
            raise self.error(key, f"{key!r} is {_mismatch(value, kind)}")
        return value

    def text(self, key: str, longest: int, default: str | None = None) -> str:
        value = self.get(key, str, default).strip()
        if len(value) > longest:
            problem = f"{key!r} has {len(value):,} characters; the limit is {longest:,}"
            raise self.error(key, problem)
        return value

    def name(self, key: str) -> str:
        if not (name := self.text(key, limits.NAME_LENGTH)):
            problem = f"{key!r} is empty; expected 1 to {limits.NAME_LENGTH} characters"
            raise self.error(key, problem)
        return name

    def number(self, key: str, low: int, high: int, default: int | None = None) -> int:
        value = self.get(key, int, default)
        if not low <= value <= high:
            raise self.error(key, f"{key!r} is {value}; expected {low:,} to {high:,}")
        return value

    def choice(self, key: str, choices: Iterable[str], default: str | None = None) -> str:
        if key not in self and default is None:
            known = [f'"{choice}"' for choice in choices]
            raise self._missing(key, " or ".join(known[:4]) + " and so on" * (len(known) > 4))
        try:
            return match_name(key, self.get(key, str, default), choices)
        except UnknownName as error:
            raise self.error(key, str(error)) from None

    def items(self, key: str, kind: type[T]) -> list[T]:
        """Return the list at `key`, or an empty one. Every item must be of type `kind`."""
        values = self.get(key, list, [])
        for value in values:
            if type(value) is not kind:
                raise self.error(key, f"{key!r} holds {_mismatch(value, kind)}")
        return values

    def table(self, key: str) -> "TomlTable":
        return TomlTable(
            self.file, self.source, self.get(key, dict, {}), (*self._key_path, key), self
        )

    def tables(self, key: str) -> list["TomlTable"]:
        if isinstance(self._values.get(key), dict):
            name = ".".join(part for part in (*self._key_path, key) if isinstance(part, str))
            raise self.error(key, f"{key!r} is one table; expected a list, each under [[{name}]]")
        return [
            TomlTable(self.file, self.source, values, (*self._key_path, key, position), self)
            for position, values in enumerate(self.items(key, dict))
        ]

    def error(self, key: str, problem: str, row: int | None = None) -> BadFile:
        """Return an error located at `key`, or at a row, counted from 0, of its multi-line text.

        The error gives the key's full path, which replaces a quoted key that begins `problem`.
        """
        line, context = self.line(key), []
        if row is not None:
            opens_alone = self.source.split("\n")[line - 1].rstrip().endswith(("'''", '"""'))
            line += row + opens_alone
        if problem.startswith(f"{key!r} "):
            problem = repr(self._full_name(key)) + problem.removeprefix(repr(key))
        if self._key_path and not problem.startswith(repr(self._full_name(key))):
            context.append(self._full_name(key) if key in self else format_path(self._key_path))
        if (start := self._start_line()) not in (None, line):
            context.append(f"in the table on line {start}")
        return BadFile(self.file, problem, line, ", ".join(context))

    def line(self, key: str) -> int:
        """Return the line of `key`, or of its table, or where that table should be added."""
        if self._lacks_header():
            return self.source.rstrip().count("\n") + 1
        return line_of(self.source, (*self._key_path, key))

    def _missing(self, key: str, value: str) -> BadFile:
        return self.error(key, f"{key!r} is missing; expected {self._how_to_add(key, value)}")

    def _full_name(self, key: str) -> str:
        return format_path((*self._key_path, key))

    def _start_line(self) -> int | None:
        """Return the line on which this table begins. The top table and an absent one have none."""
        return find_lines(self.source).get(self._key_path)

    def _lacks_header(self) -> bool:
        """Return whether this is an absent table that can be added at the end of the file."""
        return len(self._key_path) == 1 and not self._values and self._start_line() is None

    def _how_to_add(self, key: str, value: str) -> str:
        """Return advice on what to write, and where, to give this table a key."""
        entry = f"{key} = {value}"
        lines = strip_text(self.source).split("\n")
        if self._parent is None or not self.source:
            has_headers = any(map(HEADER.match, lines))
            return f"{entry}, above the first [table]" if has_headers else entry
        if self._lacks_header():
            return f"[{self._key_path[0]}] at the end of the file, and under it {entry}"
        start = self._start_line()
        if start and (header := HEADER.match(lines[start - 1])):
            name = ".".join(part for part in self._key_path if isinstance(part, str))
            brackets = len(header[1])
            return f"{entry}, under {'[' * brackets}{name}{']' * brackets}"
        if isinstance(self._key_path[-1], int) or (start and "{" in lines[start - 1]):
            return f"{entry}, inside the braces"
        return self._parent._how_to_add(f"{self._key_path[-1]}.{key}", value)


def _mismatch(value: object, kind: type) -> str:
    if isinstance(value, list | dict):
        return f"{TYPE_NAMES[type(value)]}; expected {TYPE_NAMES[kind]}"
    if isinstance(value, str):
        advice = ", without quotes" if kind in (int, bool) else ""
        return f"{value[:40]!r}; expected {TYPE_NAMES[kind]}{advice}"
    return f"{str(value).lower()}; expected {TYPE_NAMES[kind]}"


def _lower_headers(source: str, outline: str) -> str:
    """Put table headers in lower case, so that `[[maps]]` and `[[Maps]]` are one list."""
    return "\n".join(
        line.lower() if "[" in bare and BARE_HEADER.fullmatch(bare) else line
        for line, bare in zip(source.split("\n"), outline.split("\n"), strict=True)
    )


def _syntax_error(file: object, source: str, message: str) -> BadFile:
    found = re.fullmatch(r"(.*) \(at (?:line (\d+), column (\d+)|end of document)\)", message, re.S)
    if not found:
        return BadFile(file, f"this is not valid TOML: {message}")
    cause = found[1][:1].lower() + found[1][1:]
    if not found[2]:
        last_line = source.rstrip().count("\n") + 1
        return BadFile(file, f"the file ends too soon: {cause}", last_line)
    line = int(found[2])
    text = source.split("\n")[line - 1]
    bad_value = cause == "invalid value"
    first = text[int(found[3]) - 1 :][:1]
    if re.search("[“”‘’„]", first) if bad_value else re.search("[“”‘’]", text):
        cause += "; TOML takes straight quotes, not curly ones"
    elif bad_value and first.isalpha():
        cause += "; text needs quotes round it, and true and false are in lower case"
    return BadFile(file, f"this is not valid TOML at column {found[3]}: {cause}", line)


def _check_sizes(
    file: object, source: str, values: dict[str, Any] | list[Any], path: KeyPath = ()
) -> None:
    """Raise `BadFile` at the first value that is nested too deep, or is too large a number."""
    if len(path) > limits.NESTING:
        raise BadFile(file, TOO_DEEP, line_of(source, path))
    for key, value in values.items() if isinstance(values, dict) else enumerate(values):
        if type(value) in (dict, list):
            _check_sizes(file, source, value, (*path, key))
        elif type(value) is int and abs(value) > LARGEST_NUMBER:
            context = format_path((*path, key)) if path else ""
            raise BadFile(file, "this number is too large", line_of(source, (*path, key)), context)
