"""Restoring a terminal on exit, and reading its last replies so that the shell gets none."""

import select
import time

from textquest.input.decoder import Decoder
from textquest.input.terminal_replies import CursorReport
from textquest.term import modes
from textquest.term.pacing import CURSOR_QUERY, Pacer
from textquest.term.tty import DRAIN_WAIT, INPUT, Tty

ANSWER_WAIT = 0.3  # Each answer is awaited for these seconds, plus the link's own delay.
LONGEST_WAIT = 2.0  # The total wait is at most this many seconds.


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
    """Read until every query is answered or the wait runs out. Keys typed meanwhile are lost."""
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
