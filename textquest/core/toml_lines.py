"""Scanning TOML text for what tomllib does not record: comments, and the line of each key."""

import re
from functools import lru_cache

from textquest.core.text import printable

KeyPath = tuple[str | int, ...]  # The keys and list positions that lead to a value.

HEADER = re.compile(r"\s*(\[\[?)([\w\s.\"'-]+)\]\]?\s*$")
ASSIGNMENT = re.compile(r"([\w\s.\"'-]+)=")
BRACKET = re.compile(r"[\[\]{}]")
QUOTED_KEY = re.compile(r"""["'][\w -]+["']""")
# Possessive groups keep the memory constant. Before Python 3.11.5, one whose last branch fails part
# of the way through loses its place, so each ends with `(?!)`, which fails at once.
STRING_OR_COMMENT = re.compile(
    r"""'{3}(?:[^']++|'(?!'')|(?!))*+(?:'{3,5}|\Z)"""
    r"""|"{3}(?:[^"\\]++|\\.|"(?!"")|(?!))*+(?:"{3,5}|\\?\Z)"""
    r"""|'[^'\n]*+'?|"(?:[^"\\\n]++|\\.|(?!))*+"?|#[^\n]*""",
    re.DOTALL,
)


def normalise_key(key: str) -> str:
    """Return a key in lower case, without quotes, and with underscores for hyphens."""
    return key.strip(" \t\"'").casefold().replace("-", "_")


def comments(source: str) -> list[str]:
    return [found for found in STRING_OR_COMMENT.findall(source) if found.startswith("#")]


def without_comments(source: str) -> str:
    return STRING_OR_COMMENT.sub(lambda found: "" if found[0][0] == "#" else found[0], source)


def strip_text(source: str) -> str:
    """Blank out the comments and strings, which could pass for keys. Lines and quoted keys stay."""

    def blank(found: re.Match[str]) -> str:
        if QUOTED_KEY.fullmatch(found[0]):
            return found[0]
        return ("" if found[0].startswith("#") else '""') + "\n" * found[0].count("\n")

    return STRING_OR_COMMENT.sub(blank, source)


def format_path(path: KeyPath) -> str:
    """Return a key path in the form `enemies[2].name`, with list entries counted from 1."""
    parts = (f"[{part + 1}]" if isinstance(part, int) else f".{part[:60]}" for part in path)
    return printable("".join(parts).removeprefix("."))


def line_of(source: str, path: KeyPath) -> int:
    lines = find_lines(source)
    path = tuple(normalise_key(part) if isinstance(part, str) else part for part in path)
    while path and path not in lines:
        path = path[:-1]
    return lines.get(path, 1)


@lru_cache(maxsize=1)  # Building one error message calls this several times.
def find_lines(source: str) -> dict[KeyPath, int]:
    """Return the line number of each key and table in a TOML document."""
    lines: dict[KeyPath, int] = {}
    latest: dict[KeyPath, int] = {}  # The index of the last table so far in each list of tables.
    table: KeyPath = ()
    key: KeyPath = ()  # The key of the latest assignment.
    open_lists = open_braces = 0
    for number, line in enumerate(strip_text(source).split("\n"), 1):
        if not open_lists and (header := HEADER.match(line)):
            table = ()
            for name in header[2].split("."):
                table += (
                    (latest[table], normalise_key(name))
                    if table in latest
                    else (normalise_key(name),)
                )
                lines.setdefault(table, number)
            if header[1] == "[[":
                latest[table] = latest.get(table, -1) + 1
                table += (latest[table],)
                lines[table] = number
        elif not open_lists and (assignment := ASSIGNMENT.match(line)):
            *parents, last = map(normalise_key, assignment[1].split("."))
            for depth in range(len(parents)):
                lines.setdefault((*table, *parents[: depth + 1]), number)
            lines[key := (*table, *parents, last)] = number
        for bracket in BRACKET.findall(line):
            if bracket == "{" and open_lists == 1 and not open_braces:  # An inline table in a list.
                latest[key] = latest.get(key, -1) + 1
                lines[(*key, latest[key])] = number
            open_lists += (bracket == "[") - (bracket == "]")
            open_braces += (bracket == "{") - (bracket == "}")
    return lines
