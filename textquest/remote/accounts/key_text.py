"""Showing a key as `ssh-keygen -l` does, and reading one that is written that way."""

import base64

from textquest.core.text import printable

PREFIX = "SHA256:"


def fingerprint(key: str) -> str:
    return PREFIX + base64.b64encode(bytes.fromhex(key)).decode().rstrip("=")


def key_of_fingerprint(text: str) -> str:
    """Return the key that a whole fingerprint names, or "" if `text` is not one."""
    try:
        digest = base64.b64decode(text.removeprefix(PREFIX).rstrip("=") + "=", validate=True)
    except ValueError:
        return ""
    return digest.hex() if text.startswith(PREFIX) and len(digest) == 32 else ""


def ban_text(kind: str, value: str) -> str:
    """Return a banned key, address or name as the host sees it."""
    return fingerprint(value) if kind == "key" else printable(value)
