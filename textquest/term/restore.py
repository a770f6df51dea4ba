"""The last words to a terminal. What it sends meanwhile is swallowed, or the shell would get it."""

import select
import time

from textquest.input.decoder import Decoder
from textquest.input.terminal_replies import CursorReport
from textquest.term import modes
from textquest.term.pacing import CURSOR_QUERY, Pacer
from textquest.term.tty import DRAIN_WAIT, INPUT, Tty

ANSWER_WAIT = 0.3  # Seconds for each answer that is due, beyond the time that the link takes,
LONGEST_WAIT = 2.0  # but no longer than this for all of them.


def send_exit_sequence(sequence: bytes, tty: Tty, decoder: Decoder, pacer: Pacer) -> None:
    if not tty.drain(DRAIN_WAIT):
        tty.discard_output()
        sequence = modes.ABORT_FRAME + sequence
    if tty.in_background():
        tty.write(sequence)
        return
    tty.write(sequence + CURSOR_QUERY)
    pacer.sent(len(sequence + CURSOR_QUERY))
    if tty.drain(DRAIN_WAIT):
        _await_answers(tty, decoder, pacer)


def _await_answers(tty: Tty, decoder: Decoder, pacer: Pacer) -> None:
    """Read until every question is answered, or it seems that none will be. Keys are lost."""
    last = time.monotonic() + LONGEST_WAIT
    while pacer.unanswered and not tty.gone:
        # A terminal that has been answering is given longer: a slow link may hold a big frame.
        patience = ANSWER_WAIT * (2 if pacer.answering else 1) + 2 * (pacer.round_trip or 0)
        left = min(patience, last - time.monotonic())
        if left <= 0 or not select.select([INPUT], [], [], left)[0]:
            return
        for event in decoder.feed(tty.read(), time.monotonic()):
            if isinstance(event, CursorReport):
                pacer.answered()
