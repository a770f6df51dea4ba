"""The escape sequences that switch a terminal into the game's modes and back again."""

SYNCHRONIZED_OUTPUT = 2026
BEGIN_FRAME, END_FRAME = b"\x1b[?2026h", b"\x1b[?2026l"
# kitty's keyboard protocol gives unambiguous codes for every key, with repeats and releases, and
# what the key types under Shift and in the standard layout.
PUSH_KEYBOARD, POP_KEYBOARD = b"\x1b[>15u", b"\x1b[<u"
# Most terminals have one mouse tracking mode at a time, so turning motion off turns drags back on.
MOTION_ON, MOTION_OFF = b"\x1b[?1003h", b"\x1b[?1003l\x1b[?1000h\x1b[?1002h"
BELL = b"\x07"

ENTER = (
    b"\x1b[?1049h"  # The alternate screen.
    b"\x1b[r\x1b[?25l"  # No scroll region, and no cursor.
    b"\x1b[?1006h"  # Mouse reports at any column. It is always sent, as `PtyRelay` looks for it.
    b"\x1b[?1004h\x1b[?2004h"  # Focus reports, and bracketed paste.
)
MOUSE_ON = b"\x1b[?1000h\x1b[?1002h"  # Clicks, drags and the wheel.
MOUSE_OFF = b"\x1b[?1003l\x1b[?1002l\x1b[?1000l\x1b[?1006h"  # `PtyRelay` still sees a mouse mode.
# Some terminals print part of a query that they don't know, so these go before the first frame.
QUERIES = b"\x1b[?2026$p\x1b[?u"
# Across SSH, tmux and GNU screen both call themselves "screen", and only this tells them apart.
DEVICE_QUERY, GNU_SCREEN = b"\x1b[>c", 83
# After output is cut off, this ends any unfinished sequence and frame.
ABORT_FRAME = b"\x18" + END_FRAME
# GNU screen has no alternate screen by default, so the last picture would stay.
CLEAR = b"\x1b[m\x1b[r\x1b[H\x1b[J"
LEAVE = (
    b"\x1b[?2004l\x1b[?1004l\x1b[?1006l\x1b[?1003l\x1b[?1002l\x1b[?1000l"
    b"\x1b[m\x1b[r\x1b[?7h"
    b"\x1b[999H\x1b[K"  # A clean line for the prompt, where there is no alternate screen.
    b"\x1b[?1049l\x1b[?25h"
)
