"""The sequences that put a terminal into our modes, and take it out again."""

SYNCHRONIZED_OUTPUT = 2026
BEGIN_FRAME, END_FRAME = b"\x1b[?2026h", b"\x1b[?2026l"
# kitty's keyboard protocol: unambiguous codes for every key, with repeats and releases, and with
# what the key types under Shift and in the standard layout.
PUSH_KEYBOARD, POP_KEYBOARD = b"\x1b[>15u", b"\x1b[<u"
# Every move of the mouse. Most terminals have one tracking mode at a time, so drags are put back.
MOTION_ON, MOTION_OFF = b"\x1b[?1003h", b"\x1b[?1003l\x1b[?1000h\x1b[?1002h"
BELL = b"\x07"

ENTER = (
    b"\x1b[?1049h"  # The alternate screen.
    b"\x1b[r\x1b[?25l"  # No scroll region, and no cursor.
    b"\x1b[?1006h"  # The mouse at any column. Sent even with no mouse, as the relay listens for it.
    b"\x1b[?1004h\x1b[?2004h"  # Focus reports, and bracketed paste.
)
MOUSE_ON = b"\x1b[?1000h\x1b[?1002h"  # Clicks, drags and the wheel.
MOUSE_OFF = b"\x1b[?1003l\x1b[?1002l\x1b[?1000l\x1b[?1006h"  # The relay still hears a mouse mode.
# Some terminals print part of a question they don't know, so these go before the first frame.
QUERIES = b"\x1b[?2026$p\x1b[?u"
# Across SSH, tmux and GNU screen both call themselves "screen", and only this tells them apart.
DEVICE_QUERY, GNU_SCREEN = b"\x1b[>c", 83
# For when the output was cut off anywhere: end the sequence, and the frame, that it was in.
ABORT_FRAME = b"\x18" + END_FRAME
# GNU screen has no alternate screen by default, so the last picture would stay.
CLEAR = b"\x1b[m\x1b[r\x1b[H\x1b[J"
LEAVE = (
    b"\x1b[?2004l\x1b[?1004l\x1b[?1006l\x1b[?1003l\x1b[?1002l\x1b[?1000l"
    b"\x1b[m\x1b[r\x1b[?7h"
    b"\x1b[999H\x1b[K"  # A clean line for the prompt, where there is no alternate screen.
    b"\x1b[?1049l\x1b[?25h"
)
