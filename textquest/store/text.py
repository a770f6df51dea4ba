"""Reading a text file the same however it was saved."""

import codecs
import unicodedata
from pathlib import Path

from textquest.core import limits
from textquest.core.errors import BadFile
from textquest.store.files import cause

MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)


def read_bytes(path: Path, limit: int) -> bytes:
    try:
        with path.open("rb") as file:
            chunks, size = [], 0
            while size <= limit and (chunk := file.read(1 << 20)):
                chunks.append(chunk)
                size += len(chunk)
    except OSError as error:
        raise BadFile(path, f"could not be read: {cause(error)}") from None
    if size > limit:
        raise BadFile(path, f"the file is larger than the limit of {limit // 1_000_000} MB")
    return b"".join(chunks)


def read_text(path: Path, limit: int = limits.FILE_BYTES) -> str:
    return decode(path, read_bytes(path, limit))


def decode(file: object, data: bytes) -> str:
    """The text in `data`, with plain line ends and spaces and no trailing blanks."""
    try:
        text = data.decode(_encoding(data))
    except UnicodeDecodeError:
        text = "\0" if b"\0" in data else data.decode("cp1252", errors="replace")
    if "\0" in text:
        raise BadFile(file, "this is not a text file")
    text = unicodedata.normalize("NFC", text)  # An accent may be saved apart from its letter.
    text = text.lstrip("\ufeff").rstrip("\x1a").replace("\xa0", " ")
    lines = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n").split("\n")
    return "\n".join(line.rstrip(" \t") for line in lines)


def _encoding(data: bytes) -> str:
    for mark, encoding in MARKS:
        if data.startswith(mark):
            return encoding
    # Without a mark, UTF-16 shows by the zero in every other byte of ordinary text.
    start = data[:200]
    for zeros, encoding in ((start[1::2], "utf-16-le"), (start[::2], "utf-16-be")):
        if zeros.count(0) > len(start) // 3:
            return encoding
    return "utf-8"
