"""The records that the server sends to the Account screen."""

from typing import NamedTuple

CODE_LENGTH, CODE_MINUTES = 8, 10


class KeyInfo(NamedTuple):
    key: str  # This is the SHA-256 of the public key, in hexadecimal.
    last_used: int  # The time is in seconds since 1970, or 0 if it isn't known.
    in_use: bool  # The player is connected with it.
