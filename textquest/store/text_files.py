"""Reading a text file, whatever its encoding and line ends."""

import math
import unicodedata
from codecs import BOM_UTF8
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

from textquest.core import limits
from textquest.core.errors import BadFile
from textquest.store.atomic_files import reporting_os_errors

T = TypeVar("T")
ENCODINGS = ["utf_8", "cp1252", "utf_16", "utf_32"]  # The last two need a byte-order mark.
UNREADABLE = b"\xff".decode(errors="replace")  # This stands for a byte that is not UTF-8.


def can_read(read: Callable[[T], object], source: T) -> bool:
    """Return whether `read` accepts a path or a text without raising `BadFile`."""
    try:
        read(source)
    except BadFile:
        return False
    return True


def read_bytes(path: Path, limit: int = limits.FILE_BYTES) -> bytes:
    with reporting_os_errors(path, "could not be read"), path.open("rb") as file:
        chunks, size = [], 0
        while size <= limit and (chunk := file.read(1 << 20)):
            chunks.append(chunk)
            size += len(chunk)
    if size > limit:
        raise BadFile(path, f"the file is larger than the limit of {limit // 1_000_000} MB")
    return b"".join(chunks)


def read_text(path: Path, limit: int = limits.FILE_BYTES) -> str:
    """Read a file that a person may have edited."""
    return decode(path, read_bytes(path, limit))


def decode(file: object, data: bytes) -> str:
    """Return the normalised text of a file that a person may have edited."""
    return normalised(decode_as_typed(file, data))


def decode_own(file: object, data: bytes) -> str:
    """Return the normalised text of a file that Textquest wrote or comes with, which is UTF-8."""
    try:
        return normalised(data.decode())
    except UnicodeDecodeError:
        raise BadFile(file, "it is damaged: some of its bytes are not UTF-8") from None


def decode_as_typed(file: object, data: bytes) -> str:
    """Return the text of a person's file, with its own spaces and line ends."""
    from charset_normalizer import from_bytes  # A first frame needs it only for a settings file.

    # The library would prefer the encoding whose text looks most like prose, and so misread maps.
    # With one byte to judge by, it takes the first that fits: a mark's, UTF-8 or Windows-1252.
    found = from_bytes(
        data.removeprefix(BOM_UTF8),
        steps=1,
        chunk_size=1,
        threshold=math.inf,
        cp_isolation=ENCODINGS,
        preemptive_behaviour=False,
    ).best()
    advice = "expected UTF-8, Windows-1252, or UTF-16 with a byte-order mark"
    if found is None and b"\0" not in data:
        raise BadFile(file, f"some of its bytes are in an unknown encoding; {advice}")
    if found is None or "\0" in str(found):
        raise BadFile(file, f"this is not a text file; {advice}")
    if found.encoding == "cp1252":
        _refuse_mostly_utf8(file, data)
    return str(found)


def _refuse_mostly_utf8(file: object, data: bytes) -> None:
    """Refuse UTF-8 that has stray bytes, since Windows-1252 would garble its other accents."""
    text = data.decode("utf-8-sig", errors="replace")
    if (stray := text.count(UNREADABLE)) and sum(not each.isascii() for each in text) >= 2 * stray:
        line = text[: text.index(UNREADABLE)].count("\n") + 1
        problem = "the file is UTF-8, but a character on this line is not; type that one again"
        raise BadFile(file, problem, line)


def normalised(text: str) -> str:
    """Return `text` with plain line ends and spaces, and no trailing blanks."""
    text = unicodedata.normalize("NFC", text)  # An accent may be saved apart from its letter.
    text = text.lstrip("\ufeff").rstrip("\x1a").replace("\xa0", " ")
    lines = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n").split("\n")
    return "\n".join(line.rstrip(" \t") for line in lines)
