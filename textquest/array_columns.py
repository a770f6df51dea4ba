"""The columns of Gymnasium's arrays, and packing their rows as `int32`.

Each column is named for the field of the game's JSON observation that it holds.
"""

import struct
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from itertools import repeat
from operator import itemgetter
from typing import Any, NamedTuple

from textquest.core import limits
from textquest.core.game import Event, Json
from textquest.core.geometry import Point

Bounds = tuple[int, int]  # These are the lowest and highest values, both included.
# A field is a number within bounds, a list of such numbers, or a name that has a number.
Field = Bounds | list[Bounds] | Mapping[str, int]
PlacedRow = tuple[int, int, bytes]  # These are a thing's x and y, and its other fields packed.

HIGHEST_COUNT = 1_000_000  # A count that the rules don't limit stops here.
FARTHEST = 31  # An offset from the hero stops here.
FLAG = (0, 1)
SIGN = (-1, 1)
COORDINATE = (0, limits.MAP_SIDE - 1)
COUNT = (0, HIGHEST_COUNT)
CELL = [COORDINATE, COORDINATE]
OFFSET = (-FARTHEST, FARTHEST)

_pack_place = struct.Struct("3i").pack
_pack_event = struct.Struct("6i").pack
_first, _second = itemgetter(0), itemgetter(1)


class ArraySpec(NamedTuple):
    shape: tuple[int, ...]
    columns: Sequence[Bounds]  # Each place along the last axis has its own bounds.
    fields: Sequence[str] = ()  # Each column holds this field of the JSON observation.


def pack(numbers: Sequence[int]) -> bytes:
    """Return numbers as the bytes of an array. A count stops at `HIGHEST_COUNT`."""
    if numbers and max(numbers) > HIGHEST_COUNT:
        numbers = [min(number, HIGHEST_COUNT) for number in numbers]
    return struct.pack(f"{len(numbers)}i", *numbers)


def _bounds(field: Field) -> list[Bounds]:
    if isinstance(field, Mapping):
        return [(0, max(field.values()))]
    return field if isinstance(field, list) else [field]


def _limited(offset: int) -> int:
    return -FARTHEST if offset < -FARTHEST else FARTHEST if offset > FARTHEST else offset


class Columns:
    """Fields of one kind of record. One that is missing, null or an unknown name becomes 0."""

    def __init__(self, **fields: Field) -> None:
        self._names = tuple(fields)
        self._read, self._format = itemgetter(*fields), f"{len(fields)}i"
        places = list(enumerate(fields.values()))
        self._named = [(place, field) for place, field in places if isinstance(field, Mapping)]
        self._lists = [(p, [0] * len(f)) for p, f in reversed(places) if isinstance(f, list)]
        self._columns = [(name, ends) for name, field in fields.items() for ends in _bounds(field)]

    def spec(self, *rows: int) -> ArraySpec:
        names, bounds = zip(*self._columns, strict=True)
        return ArraySpec((*rows, len(names)), bounds, names)

    def row(self, record: Json) -> list[int]:
        row: list[Any] = [*map(record.get, self._names, repeat(0))]
        for place, numbers in self._named:
            row[place] = numbers.get(row[place], 0)
        for place, blank in self._lists:
            row[place : place + 1] = row[place] or blank
        return row

    def pack(self, record: Json) -> bytes:
        return pack(self.row(record))

    def pack_complete(self, record: Json) -> bytes:
        """Quickly pack a record that has all of several fields, each a number within bounds."""
        return struct.pack(self._format, *self._read(record))


class Table:
    """Rows for records that have a cell: a 1, the cell's offset from the hero, and other fields."""

    def __init__(self, rows: int, **fields: Field) -> None:
        self.rows, self._columns = rows, Columns(**fields) if fields else None
        self.spec = Columns(present=FLAG, x=OFFSET, y=OFFSET, **fields).spec(rows)

    def placed(self, record: Json) -> PlacedRow:
        """Return the part of a record's row that doesn't depend on where the hero is."""
        return record["x"], record["y"], self._columns.pack(record) if self._columns else b""

    def nearest(self, records: Iterable[Json], hero: Point) -> bytes:
        """Return as many of the records as fit, nearest first."""
        return self.arrange([*map(self.placed, records)], *hero)

    def arrange(self, rows: Sequence[PlacedRow], hero_x: int, hero_y: int) -> bytes:
        """Return as many of the rows as fit, nearest first."""
        placed = []
        for x, y, fields in rows:
            dx, dy = x - hero_x, y - hero_y
            distance = abs(dx) + abs(dy)
            if distance > FARTHEST:
                dx, dy = _limited(dx), _limited(dy)
            placed.append((distance, _pack_place(1, dx, dy) + fields))
        placed.sort(key=_first)
        return b"".join(map(_second, placed[: self.rows]))


def actor_table(kinds: Mapping[str, int], **fields: Field) -> Table:
    """Return a real-time game's `actors`, with the fields that it adds to the usual ones."""
    return Table(16, kind=kinds, id=COUNT, hp=COUNT, max_hp=COUNT, **fields)


class EventTable:
    def __init__(self, rows: int, events: Iterable[str], kinds: Mapping[str, int]) -> None:
        self._rows, self._events, self._kinds = rows, number_names(events), kinds
        self.spec = Table(rows, kind=self._events, what=kinds, amount=COUNT).spec

    def encode(self, events: Sequence[Event], hero: Point) -> bytes:
        """Return the events in order. If there are too many, those with an amount come first."""
        if len(events) > self._rows:
            events = sorted(events, key=lambda event: not event.amount)[: self._rows]
        packed = b""
        for event in events:
            kind, x, y, what = event
            dx, dy, amount = x - hero[0], y - hero[1], event.amount
            if abs(dx) + abs(dy) > FARTHEST or amount > HIGHEST_COUNT:
                dx, dy, amount = _limited(dx), _limited(dy), min(amount, HIGHEST_COUNT)
            number, subject = self._events.get(kind, 0), self._kinds.get(what, 0)
            packed += _pack_event(1, dx, dy, number, subject, amount)
        return packed


SIGNS = Table(4)
SIGN_TEXT = ArraySpec((limits.SIGN_LENGTH,), [(0, 255)] * limits.SIGN_LENGTH)


@lru_cache(maxsize=32)
def pack_text(text: str) -> bytes:
    """Return the text of a sign with a number for each character, from Latin-1."""
    return pack(text.encode("latin-1", "replace"))


def number_names(names: Iterable[str]) -> dict[str, int]:
    """Number the names from 1, since 0 stands for nothing."""
    return {name: number for number, name in enumerate(names, 1)}
