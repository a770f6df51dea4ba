"""A script's expectations, and comparing them with the facts of a run."""

import json
import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from textquest.core.errors import unknown
from textquest.core.game import Json
from textquest.core.toml_document import TomlTable
from textquest.core.toml_lines import normalise_key

LONGEST_SHOWN = 120
INDEX = re.compile(r"\d{1,9}")


class Range(NamedTuple):
    low: int | None
    high: int | None

    def __str__(self) -> str:
        if self.low is None or self.high is None:
            return f"at most {self.high}" if self.low is None else f"at least {self.low}"
        return f"{self.low} to {self.high}"

    def holds(self, value: object) -> bool:
        if type(value) is not int:
            return False
        return (self.low is None or self.low <= value) and (self.high is None or value <= self.high)


class Expectation(NamedTuple):
    table: TomlTable
    key: str  # The table knows this key's line.
    path: tuple[str, ...]
    wanted: object

    def failure(self, facts: Json) -> str:
        """Return what was wanted and what was found, or "" if they agree."""
        found: Any = facts
        for depth, key in enumerate(self.path):
            owner = ".".join(self.path[:depth])
            if isinstance(found, list | str) and INDEX.fullmatch(key) and int(key) < len(found):
                found = found[int(key)]
            elif isinstance(found, list | str) and key == "count":
                found = len(found)
            elif isinstance(found, dict) and key in (fields := _by_plain_key(found)):
                found = fields[key]
            elif isinstance(found, dict):
                return unknown(f"field of {owner}" if owner else "field", key, found)
            else:
                return f"{self._wish()}, but {owner} is {_shown(found)}"
        return "" if _matches(self.wanted, found) else f"{self._wish()}, but found {_shown(found)}"

    def _wish(self) -> str:
        wanted = self.wanted if isinstance(self.wanted, Range) else _shown(self.wanted)
        return f"wanted {'.'.join(self.path)} to be {wanted}"


def read_expectations(table: TomlTable, above: tuple[str, ...] = ()) -> Iterator[Expectation]:
    """Yield each comparison in an `expect` table, whose nested tables name nested fields."""
    for key, value in table.values().items():
        path = (*above, *key.split("."))  # A quoted key may hold dots.
        if not isinstance(value, dict):
            yield Expectation(table, key, path, value)
        elif not (inner := table.table(key)).names():
            raise table.error(key, f"{key!r} is empty; expected a field, or min or max")
        elif "min" in inner or "max" in inner:
            yield Expectation(table, key, path, _read_range(inner))
        else:
            yield from read_expectations(inner, path)


def _read_range(table: TomlTable) -> Range:
    table.allow("min", "max")
    low, high = (table.get(key, int) if key in table else None for key in ("min", "max"))
    if low is not None and high is not None and low > high:
        raise table.error("min", f"'min' is {low}, which is more than the max of {high}")
    return Range(low, high)


def _matches(wanted: object, found: object) -> bool:
    if isinstance(wanted, Range):
        return wanted.holds(found)
    if isinstance(wanted, list) and isinstance(found, list):
        return len(wanted) == len(found) and all(map(_matches, wanted, found))
    if isinstance(wanted, dict) and isinstance(found, dict):
        fields = _by_plain_key(found)
        pairs = _by_plain_key(wanted).items()
        return all(key in fields and _matches(value, fields[key]) for key, value in pairs)
    if isinstance(found, str):  # The dungeon's levels have names such as "3".
        return type(wanted) in (str, int) and _plain_text(str(wanted)) == _plain_text(found)
    if found is None:  # TOML has no null.
        return wanted is False
    return wanted == found and isinstance(wanted, bool) == isinstance(found, bool)


def _plain_text(text: str) -> str:
    """Return text without its letter case, or the `./` that begins the id of a level's file."""
    return text.casefold().removeprefix("./")


def _by_plain_key(fields: Json) -> Json:
    return {normalise_key(key): value for key, value in fields.items()}


def _shown(value: object) -> str:
    text = json.dumps(value, ensure_ascii=False, default=str)
    return text if len(text) <= LONGEST_SHOWN else f"{text[:LONGEST_SHOWN]}..."
