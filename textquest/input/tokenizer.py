"""Splitting the bytes from a terminal into whole characters, escape sequences and pastes."""

import re

from textquest.core import limits
from textquest.input.events import Paste

ESC = b"\x1b"
PASTE_START, PASTE_END = b"\x1b[200~", b"\x1b[201~"
LONGEST_SEQUENCE = 64
PASTE_SILENCE = 1.0  # A paste that pauses for this many seconds has lost its end marker.
PASTE_RATE = 1_000  # Below this many bytes a second, the input is typing and the paste has ended.

# The first alternative that fits wins. A `partial` token needs more bytes to be identified.
TOKEN = re.compile(
    rb"""
      (?P<partial>
        (?: \x1b \[ M .{0,2}
          | \x1b \[ \[
          | \x1b \[ (?! \d{1,2} \$ ) [ -?]*+
          | \x1b O [0-9;]*+
          | \x1b [\]PX^_] [^\x00-\x1f]*+
          | \x1b? (?: [\xc2-\xdf] | [\xe0-\xef] [\x80-\xbf]? | [\xf0-\xf4] [\x80-\xbf]{0,2} )
          | \x1b
        ) \Z )
    | (?P<sequence>
          \x1b \[ M .{3}                      # An X10 mouse report, whose bytes can be any.
        | \x1b \[ \[ [A-E]                    # The Linux console's F1 to F5.
        | \x1b \[ \d{1,2} \$                  # rxvt's shifted keys.
        | \x1b \[ [ -?]*+ [@-~]
        | \x1b O [0-9;]*+ [ -~] )
    | (?P<string> \x1b [\]PX^_] [^\x00-\x1f]*+ \x07? )  # A control string, such as OSC or DCS.
    | (?P<junk>
          \x1b \[ [ -?]*+ | \x1b O [0-9;]*+   # A sequence that was interrupted.
        | \x1b \\ )                           # A control string's terminator.
    | (?P<character>
          \x1b? (?: [\x00-\x1a\x1c-\x7f] | [\xc2-\xdf] [\x80-\xbf]
                  | [\xe0-\xef] [\x80-\xbf]{2} | [\xf0-\xf4] [\x80-\xbf]{3} )
        | \x1b )
    | .
    """,
    re.VERBOSE | re.DOTALL,
)


class PasteReader:
    """A collector of one bracketed paste, which keeps at most `limits.PASTE_BYTES` of it."""

    def __init__(self, now: float) -> None:
        self.deadline = now + PASTE_SILENCE
        self._started = now
        self._kept = bytearray()
        self._length = 0
        self._edge = b""  # The last few bytes, which may be the start of the end marker.

    def feed(self, data: bytes, start: int, now: float) -> int | None:
        """Read `data` from `start`. If the paste ends there, return where other input resumes."""
        # A marker split between two reads is looked for first, so that `data` is never copied.
        joint = self._edge + data[start : start + len(PASTE_END) - 1]
        if (end := joint.find(PASTE_END)) >= 0:
            self._keep(joint[:end])
            resume = start + end + len(PASTE_END) - len(self._edge)
        elif (end := data.find(PASTE_END, start)) >= 0:
            self._keep(self._edge + data[start:end])
            resume = end + len(PASTE_END)
        else:
            rest = self._edge + data[start:]
            self._keep(rest[: 1 - len(PASTE_END)])
            self._edge = rest[1 - len(PASTE_END) :]
            earned = self._started + PASTE_SILENCE + self._length / PASTE_RATE
            self.deadline = min(now, earned) + PASTE_SILENCE
            return None
        self._edge = b""
        return resume

    def finish(self) -> Paste:
        self._keep(self._edge)
        text = self._kept.decode(errors="ignore").replace("\r\n", "\n").replace("\r", "\n")
        return Paste(text, cut_short=self._length > limits.PASTE_BYTES)

    def _keep(self, data: bytes) -> None:
        self._kept += data[: limits.PASTE_BYTES - len(self._kept)]
        self._length += len(data)
