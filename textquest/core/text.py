"""Formatting text for people to read."""

import re

from textquest.core.limits import TICKS_PER_SECOND

# C0 and C1 controls, lone surrogates, line separators and the marks that reorder a line.
UNSAFE = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udfff\u2028-\u202e\u2066-\u2069]")


def printable(text: str) -> str:
    """Return `text` on one line, without any control character that a terminal would obey."""
    return UNSAFE.sub(lambda found: " " if found[0].isspace() else "?", text)


def printable_lines(text: str) -> str:
    """Return `text` with each of its lines made printable, and its line breaks kept."""
    return "\n".join(map(printable, text.split("\n")))


def capitalised(text: str) -> str:
    """Return `text` with a capital first letter. Unlike `str.capitalize`, keep its other ones."""
    return text[:1].upper() + text[1:]


def sentence(text: str) -> str:
    """Return `text` with a capital letter and a full stop, as a dialog shows an error."""
    return capitalised(text) + ("" if text.endswith((".", "?", "!")) else ".")


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}" + ("" if number == 1 else "s")


def clock_time(ticks: int) -> str:
    minutes, seconds = divmod(ticks // TICKS_PER_SECOND, 60)
    return f"{minutes}:{seconds:02}"


def exact_time(ticks: int) -> str:
    """Return a time to the hundredth of a second, which tells any two ticks apart."""
    return f"{clock_time(ticks)}.{ticks % TICKS_PER_SECOND * 100 // TICKS_PER_SECOND:02}"


def ordinal(number: int) -> str:
    suffix = "th" if number % 100 in (11, 12, 13) else {1: "st", 2: "nd", 3: "rd"}.get(number % 10)
    return f"{number:,}{suffix or 'th'}"
