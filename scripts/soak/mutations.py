"""Ways of damaging a file: by its bytes, by its lines, and by its structure."""

import copy
import csv
import io
import json
import re
import tomllib
from collections.abc import Iterator
from random import Random
from typing import Any

from .random_player import random_text

NUMBERS = (0, -1, 1, 2, 7, 100, 255, 1000, -1000, 10**6, 2**31, 2**63, -(2**63), 10**30, 10**400)
ODDITIES: tuple[Any, ...] = (None, True, 0.5, 1e308, float("nan"), "", "x", [], [[]], [0], {})
FRAGMENTS = (*(bytes([byte]) for byte in b"\0\xff\x1b\t\r\n\"'[]{}=,;#.-*\\$"), b"\xef\xbb\xbf")
ENCODINGS = ("utf-16", "utf-16-le", "utf-8-sig", "cp1252", "utf-32")


def damaged(data: bytes, rng: Random) -> bytes:
    """Return the bytes damaged at random, with no regard to their format."""
    at = rng.randrange(len(data) + 1)
    end = at + rng.choice((1, 1, 4, 60))
    match rng.randrange(8):
        case 0:
            return data[:at]
        case 1:
            return data[:at] + data[end:]
        case 2:
            return data[:at] + rng.randbytes(end - at) + data[end:]
        case 3:
            return data[:at] + rng.choice(FRAGMENTS) * rng.choice((1, 1, 3, 5000)) + data[at:]
        case 4:
            return data[:at] + random_text(rng).encode() + data[at:]
        case 5 if numbers := [*re.finditer(rb"\d+", data)]:
            found, number = rng.choice(numbers), rng.choice((*map(str, NUMBERS), "9" * 5000))
            return data[: found.start()] + number.encode() + data[found.end() :]
        case 6 if rng.random() < 0.2:
            return data.decode(errors="replace").encode(rng.choice(ENCODINGS), errors="replace")
    return b"\n".join(_shuffled(data.split(b"\n"), rng))


def mutated(data: Any, rng: Random) -> Any:
    """Return JSON data with one part changed, dropped or repeated."""
    root = [copy.deepcopy(data)]
    # By kind of place first, or a long list's entries would crowd out every lone key.
    kinds: dict[str, list[tuple[Any, Any]]] = {}
    for route, holder, key in _places(root, ""):
        kinds.setdefault(route, []).append((holder, key))
    for _ in range(rng.choice((1, 1, 1, 2))):
        alike = rng.choice([*kinds.values()])
        (holder, key), (other, other_key) = rng.choice(alike), rng.choice(alike)
        if rng.random() < 0.15:
            holder[key] = copy.deepcopy(other[other_key])
        else:
            holder[key] = _changed(holder[key], rng)
    return root[0]


def mutated_toml(data: bytes, rng: Random) -> bytes:
    if rng.random() < 0.3:
        return damaged(data, rng)
    document = mutated(tomllib.loads(data.decode()), rng)
    pairs = document.items() if isinstance(document, dict) else ()
    return "".join(f"{_toml(key)} = {_toml(value)}\n" for key, value in pairs).encode()


def mutated_csv(data: bytes, rng: Random) -> bytes:
    if rng.random() < 0.3:
        return damaged(data, rng)
    rows = [*csv.reader(io.StringIO(data.decode()))]
    row, other = rng.choice(rows), rng.choice(rows)
    if row and other and rng.random() < 0.8:
        column = rng.randrange(len(row))
        cell = row[column]
        value = _changed(int(cell) if re.fullmatch(r"-?\d+", cell) else cell, rng)
        value = rng.choice((value, value, value, other[column % len(other)], ""))
        for each in rows[rows.index(row) :] if rng.random() < 0.2 else [row]:
            each[column : column + 1] = [str(value)]
    else:
        rows = _shuffled(rows, rng)
    csv.writer(text := io.StringIO()).writerows(rows)
    return text.getvalue().encode(errors="replace")


def mutated_text(text: str, rng: Random) -> str:
    """Return the text changed mostly with its own characters and words, which a parser knows."""
    at = rng.randrange(len(text) + 1)
    match rng.randrange(7):
        case 0:
            return random_text(rng)
        case 1:
            return damaged(text.encode(errors="replace"), rng).decode(errors="replace")
        case 2:
            return "".join(_shuffled(re.split(r"(\W)", text), rng))
        case 3 if text:
            return text.replace(rng.choice(sorted(set(text))), rng.choice(text))
        case 4:
            return text[:at] + chr(rng.randrange(32, 127)) + text[at + 1 :]
    letters, alphabet = list(text), sorted(set(text) - {"\n"})
    for _ in range(rng.choice((1, 3, 10)) if alphabet else 0):
        letters[rng.randrange(len(letters))] = rng.choice(alphabet)
    return "".join(letters)


def _places(holder: Any, route: str) -> Iterator[tuple[str, Any, Any]]:
    for key in holder if isinstance(holder, dict) else range(len(holder)):
        onward = f"{route}.{key if isinstance(holder, dict) else '*'}"
        yield onward, holder, key
        if isinstance(holder[key], dict | list):
            yield from _places(holder[key], onward)


def _changed(value: Any, rng: Random) -> Any:
    if rng.random() < 0.15:
        return copy.deepcopy(rng.choice((*ODDITIES, rng.choice(NUMBERS), [value], {"x": value})))
    match value:
        case bool():
            return not value
        case int() | float():
            near = int(value) + rng.randint(-9, 9) if abs(value) < 1e18 else 0
            return rng.choice((rng.choice(NUMBERS), near, -value))
        case str() if value.startswith('{"') and value.endswith("}") and rng.random() < 0.9:
            try:
                return json.dumps(mutated(json.loads(value), rng))
            except ValueError:
                return ""
        case str():
            return mutated_text(value, rng)
        case list() if value:
            return _shuffled(value, rng)
        case dict():
            pairs = _shuffled([*value.items()], rng)
            shouted = [(key.upper(), each) for key, each in pairs[:1] if rng.random() < 0.2]
            return dict(pairs + shouted)
    return rng.choice((1, "x", [1, 1]))


def _shuffled(items: list[Any], rng: Random) -> list[Any]:
    """Return the items with one dropped, repeated or moved, or with the end cut off."""
    if not items:
        return items
    at, to = rng.randrange(len(items)), rng.randrange(len(items))
    rest = items[:at] + items[at + 1 :]
    repeated = items[:at] + [items[at]] * rng.choice((1, 1, 1, 60)) + items[at:]
    return rng.choice((rest, rest, repeated, [*rest[:to], items[at], *rest[to:]], items[:at]))


def _toml(value: Any) -> str:
    match value:
        case None:
            return "1979-05-27"  # TOML has no null, but it has a type that JSON lacks.
        case dict():
            return "{" + ", ".join(f"{_toml(k)} = {_toml(v)}" for k, v in value.items()) + "}"
        case list():
            return "[" + ", ".join(map(_toml, value)) + "]"
        case float():
            return repr(value)
    return json.dumps(value, ensure_ascii=False)
