"""The ways in which reading an SQLite file fails, and which of them mean that it is damaged."""

import sqlite3

SQLITE_ERRORS = (sqlite3.Error, UnicodeDecodeError)  # A message may quote a garbled schema.
# A missing table or column is a plain error, and text that isn't UTF-8 has no code.
DAMAGE_CODES = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR, None)
QUOTING_MESSAGES = ("Could not decode", "malformed database schema")


def is_damage(error: Exception) -> bool:
    return getattr(error, "sqlite_errorcode", None) in DAMAGE_CODES


def reason(error: Exception) -> str:
    """Return a short cause for a message. SQLite's own words may quote a whole garbled row."""
    if isinstance(error, UnicodeDecodeError) or str(error).startswith(QUOTING_MESSAGES):
        return "some of its text is garbled"
    return str(error)
