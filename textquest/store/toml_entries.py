"""A small TOML file as a list of entries, so that a mistake in one entry spoils no other.

tomlkit keeps comments too, but only in a file that is valid from end to end.
"""

import re
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from textquest.core.toml_lines import comments, normalise_key, without_comments
from textquest.store.text_files import can_read

KeyPath = tuple[str, ...]  # The keys that lead to a value.

HEADER = re.compile(r"\s*+\[+([^\]]*)")
ASSIGNMENT = re.compile(r"""([\w \t."'-]++)=[ \t]*""")
# This matches a line of a list or of a long string, which belongs to the entry before it.
CONTINUATION = re.compile(r"""\s*+["'\],]|.*(?:'''|\"\"\")\s*$""")
# Only this much of a file with a mistake is read. It is several times a full settings file.
MOST_ENTRIES, MOST_CHARACTERS = 300, 20_000


class TomlEntry(NamedTuple):
    """A piece of a TOML file: a table's header, a key with its value, or other lines."""

    text: str
    table: KeyPath = ()
    key: KeyPath = ()  # The key is kept as it is spelt. A dotted key has several parts.
    valid: bool = False
    in_bad_table: bool = False

    @property
    def key_path(self) -> KeyPath:
        return (*self.table, *map(normalise_key, self.key))


def split_entries(text: str, parse: Callable[[str], object]) -> list[TomlEntry]:
    """Return the entries of `text`. `parse` checks each one after the valid ones before it."""
    entries: list[TomlEntry] = []
    table: KeyPath = ()
    kept, tried, in_bad_table = "", 0, False
    for piece in _pieces(text):
        bare = without_comments(piece)
        if not bare.strip():
            entries.append(TomlEntry(piece))
            continue
        tried += 1
        header, assignment = HEADER.match(bare), ASSIGNMENT.match(bare)
        readable = tried <= MOST_ENTRIES and len(kept) + len(bare) <= MOST_CHARACTERS
        valid = readable and bool(header or not in_bad_table) and can_read(parse, f"{kept}{bare}\n")
        if header:
            table, in_bad_table = tuple(map(normalise_key, header[1].split("."))), not valid
        if valid:
            kept += f"{bare}\n"
        key = tuple(part.strip() for part in assignment[1].split(".")) if assignment else ()
        entries.append(TomlEntry(piece, table, key, valid, in_bad_table))
    return entries


def with_value(entries: list[TomlEntry], key_path: KeyPath, value: Any) -> str:
    """Return the file's text with one value set, or removed if it is None."""
    import tomlkit

    texts = [entry.text for entry in entries]
    usable = {at: entry for at, entry in enumerate(entries) if not entry.in_bad_table}
    valid = {at: entry for at, entry in usable.items() if entry.valid}
    same = [at for at, entry in usable.items() if entry.key and entry.key_path == key_path]
    around = [at for at, each in valid.items() if each.key and _leads_to(each.key_path, key_path)]
    beside = [at for at, entry in valid.items() if _is_beside(entry, key_path)]
    written = "" if value is None else tomlkit.item(value).as_string()
    if around:
        texts[around[0]] = _with_inline_value(entries[around[0]], key_path, value)
    elif value is None:
        for at in reversed(same):
            texts[at : at + 1] = comments(texts[at])
    elif same:
        at = next((at for at in same if at in valid), same[0])
        texts[at] = _replaced(texts[at], written)
    elif beside:
        neighbour = entries[beside[-1]]
        key = (*neighbour.key[: len(key_path) - 1 - len(neighbour.table)], key_path[-1])
        texts.insert(beside[-1] + 1, f"{'.'.join(key)} = {written}")
    elif len(key_path) == 1:
        texts.insert(0, f"{key_path[0]} = {written}")
    else:
        texts += [f"[{'.'.join(key_path[:-1])}]", f"{key_path[-1]} = {written}", ""]
    return "\n".join(texts)


def _pieces(text: str) -> Iterator[str]:
    """Yield the lines of each entry together, and every other line alone."""
    entry: list[str] = []
    gap: list[str] = []  # Blank lines and comments, which may prove to be inside a list.
    for line, bare in zip(text.split("\n"), without_comments(text).split("\n"), strict=True):
        if not bare.strip():
            gap.append(line)
        elif entry and CONTINUATION.match(bare) and not ASSIGNMENT.match(bare):
            entry += [*gap, line]
            gap = []
        else:
            yield from ["\n".join(entry), *gap] if entry else gap
            entry, gap = [line], []
    yield from ["\n".join(entry), *gap] if entry else gap


def _leads_to(start: KeyPath, key_path: KeyPath) -> bool:
    return len(start) < len(key_path) and key_path[: len(start)] == start


def _is_beside(entry: TomlEntry, key_path: KeyPath) -> bool:
    """Return whether a key written after `entry` can be in the table that `key_path` needs."""
    return _leads_to(entry.table, key_path) and entry.key_path[: len(key_path) - 1] == key_path[:-1]


def _replaced(text: str, written: str) -> str:
    """Return the entry `text` with another value, and with all of its comments."""
    start = ASSIGNMENT.match(text)
    assert start, "an entry with a key begins with it"
    *lines, last = text.split("\n")
    end = last[len(without_comments(last).rstrip()) :]
    return "\n".join([*comments("\n".join(lines)), start[0] + written + end])


def _with_inline_value(entry: TomlEntry, key_path: KeyPath, value: Any) -> str:
    """Return the text of an entry such as `a = {b = 1}`, with a value inside it changed."""
    import tomlkit

    document = tomlkit.parse(entry.text)
    table: Any = document
    for depth, name in enumerate(key_path[len(entry.table) :], len(entry.table) + 1):
        key = next((key for key in table if normalise_key(key) == name), name)
        if depth < len(key_path):
            if key not in table:
                table[key] = tomlkit.inline_table()
            table = table[key]
        elif value is None:
            table.pop(key, None)
        else:
            table[key] = value
    return tomlkit.dumps(document)
