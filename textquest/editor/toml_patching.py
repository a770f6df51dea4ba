"""Writing TOML, and changing a file's values without disturbing the rest of it."""

import contextlib
import json
import re
from collections import Counter
from collections.abc import Callable, Iterator
from difflib import SequenceMatcher
from typing import Any

import tomlkit
from tomlkit.exceptions import TOMLKitError
from tomlkit.items import AoT, Array, String, StringType, Trivia

from textquest.core.errors import BadFile
from textquest.core.game import Json
from textquest.core.toml_lines import comments, normalise_key
from textquest.store.text_files import decode_as_typed, normalised

LINE_LENGTH = 80  # A longer list gets a line for each value.
NOT_LITERAL = re.compile("'''|[\x00-\x08\x0b-\x1f\x7f]")


def toml_of(data: Json) -> str:
    return tomlkit.dumps(_filled(tomlkit.document(), data))


def rewritten(original: bytes, before: Json, after: Json, read: Callable[[str], object]) -> str:
    """Return the text of a file that reads as `before`, changed to read as `after`.

    `read` is the file's loader, which checks the result. The file's line ends are kept.
    """
    typed, plain = decode_as_typed("", original), toml_of(after)
    text = with_comments_of(normalised(typed), plain)
    # Try to patch the text as it was typed, and then as it is normalised. tomlkit can't patch a
    # few legal layouts, and then the edit matters more than the layout.
    for source in (typed.replace("\r\n", "\n"), normalised(typed)):
        with contextlib.suppress(TOMLKitError, BadFile, ValueError):
            candidate = patched(source, before, after)
            if read(normalised(candidate)) == read(plain):
                text = candidate
                break
    return text.replace("\n", "\r\n") if "\r\n" in typed else text


def patched(source: str, before: Json, after: Json) -> str:
    """Return the TOML `source`, whose data is `before`, changed just enough to hold `after`."""
    document = tomlkit.parse(source if source.endswith("\n") else source + "\n")
    _patch_table(document, before, after)
    return with_comments_of(source, tomlkit.dumps(document))


def with_comments_of(source: str, text: str) -> str:
    """Return `text`, with any comments of `source` that it lacks added at the end."""
    lost = Counter(comments(source)) - Counter(comments(text))
    return text.rstrip("\n") + "\n\n" + "\n".join(lost.elements()) + "\n" if lost else text


def _patch_table(table: Any, before: Json, after: Json) -> None:
    spelling = {normalise_key(key): key for key in table}
    for key in before.keys() - after.keys():
        if key in spelling:
            del table[spelling[key]]
    for key, new in after.items():
        old, written = before.get(key), spelling.get(key, key)
        if old == new:
            continue
        existing = table.get(written)
        if isinstance(existing, dict) and isinstance(old, dict) and isinstance(new, dict):
            _patch_table(existing, old, new)
        elif isinstance(existing, AoT | Array) and old and new and len(existing) == len(old):
            _patch_list(existing, old, new)
        else:
            table[written] = _toml_item(new)


def _patch_list(existing: AoT | Array, before: list[Any], after: list[Any]) -> None:
    # Working from the end keeps the earlier indexes valid.
    for start, end, added in reversed(list(_differences(before, after))):
        kept = _most_alike(before, range(start, end), added)
        for at in reversed(range(start, end)):
            if at not in kept:
                del existing[at]
            elif isinstance(existing[at], dict):
                _patch_table(existing[at], before[at], added[kept.index(at)])
            else:
                existing[at] = _toml_item(added[kept.index(at)])
        for at, new in enumerate(added[len(kept) :], start + len(kept)):
            existing.insert(at, _toml_item(new) if isinstance(existing, AoT) else new)


def _differences(before: list[Any], after: list[Any]) -> Iterator[tuple[int, int, list[Any]]]:
    """Yield the start and end of each changed slice of `before`, with its replacement."""
    old, new = (
        [json.dumps(value, sort_keys=True, default=str) for value in side]
        for side in (before, after)
    )
    for verb, start, end, first, last in SequenceMatcher(None, old, new).get_opcodes():
        if verb != "equal":
            yield start, end, after[first:last]


def _most_alike(before: list[Any], run: range, added: list[Any]) -> list[int]:
    """Return the indexes in `run` of the old entries that most resemble the `added` ones."""

    def similarity(at: int) -> int:
        old = before[at]
        pairs = old.items() if isinstance(old, dict) else ()
        return max((sum(new.get(key) == value for key, value in pairs) for new in added), default=0)

    return sorted(sorted(run, key=similarity, reverse=True)[: len(added)])


def _toml_item(value: Any) -> Any:
    if isinstance(value, dict):
        return _filled(tomlkit.table(), value)
    if _has_header(value):
        return AoT([_toml_item(table) for table in value])
    if isinstance(value, list):
        array = tomlkit.array()
        array.extend(value)
        return array.multiline(len(array.as_string()) > LINE_LENGTH)
    if isinstance(value, str) and "\n" in value and not NOT_LITERAL.search(value):
        return String(StringType.MLL, value, "\n" + value, Trivia())  # It starts on a new line.
    return value


def _filled(table: Any, data: Json) -> Any:
    """Return `table` with `data` added. Plain values go first, as TOML requires."""
    for key, value in sorted(data.items(), key=lambda entry: _has_header(entry[1])):
        table[key] = _toml_item(value)
    return table


def _has_header(value: Any) -> bool:
    return isinstance(value[0] if isinstance(value, list) and value else value, dict)
