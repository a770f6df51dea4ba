"""Turning the bytes from a terminal into keys, clicks, pastes and replies."""

import math

from textquest.input.escape_sequences import (
    Keystroke,
    decode_character,
    decode_sequence,
    decode_string,
)
from textquest.input.events import Focus, Input, Key, Phase
from textquest.input.key_repeat import RepeatDetector
from textquest.input.repeat_timing import RepeatTiming
from textquest.input.terminal_replies import CursorReport, Reply
from textquest.input.terminfo import DEFAULT_TERM
from textquest.input.tokenizer import ESC, LONGEST_SEQUENCE, PASTE_START, TOKEN, PasteReader

ESC_WAIT = 0.05  # An Esc waits these seconds to see whether it begins a sequence.
LONGEST_ESC_WAIT = 0.5
TAIL_WAIT = 1.0  # For these seconds after a sequence times out, its rest isn't taken for typing.
SPLIT_MEMORY = 5.0  # For these seconds after a sequence ends late, an Esc waits its longest.
REPLY_WAIT = 5.0  # Replies to queries are expected for at most these seconds.
STRING_STARTS = b"]PX^_"


class Decoder:
    """A decoder that gives the same events however the bytes are split between reads.

    It has no clock: the caller passes the time, and calls `flush` once `deadline` has come.
    """

    def __init__(self, term: str = DEFAULT_TERM) -> None:
        self.link_delay = 0.0  # The round trip in seconds. Slow links leave gaps in sequences.
        self._term = term
        self._pending = b""  # The start of an unfinished character or sequence.
        self._give_up_at: float | None = None  # When to stop waiting for the rest of `_pending`.
        self._splitting_until = -math.inf
        self._replies_due_until = -math.inf
        self._late_until: float | None = None  # This is set once `_pending` has timed out.
        self._esc_emitted = False  # Whether the Esc that begins `_pending` was emitted as a key.
        self._paste: PasteReader | None = None
        self._held: dict[str, str] = {}  # The name under which each physical key was pressed.
        self._repeats = RepeatDetector()
        self._last_read = 0.0

    @property
    def deadline(self) -> float | None:
        """Return the time at which `flush` should next be called, or None if nothing waits."""
        return self._repeats.deadline if self._give_up_at is None else self._give_up_at

    def set_single_shot_key(self, name: str, timing: RepeatTiming | None = None) -> None:
        """Name the key whose last press did something that must not repeat, or "" for none.

        With the keyboard's measured `timing`, quick taps of that key are neither delayed nor lost.
        """
        self._repeats.single_shot_key, self._repeats.timing = name, timing

    def expect_strings(self, now: float) -> None:
        """Note that control strings may come before the next cursor report.

        One that is split after its first byte or two looks like Esc or Alt-P, followed by typing.
        """
        self._replies_due_until = now + REPLY_WAIT

    def feed(self, data: bytes, now: float) -> list[Input | Reply]:
        if not data:
            return []
        if self._late_until is not None and not (
            now < self._late_until and self._may_be_tail(data, now)
        ):
            self._forget_pending()
        arrived = self._last_read if self._pending == ESC else now  # When the next token began.
        data, self._pending, self._last_read = self._pending + data, b"", now
        events: list[Input | Reply] = []
        position: int | None = 0
        while position is not None and position < len(data):
            if self._paste is None:
                position, arrived = self._read_token(data, position, arrived, events), now
            elif (position := self._paste.feed(data, position, now)) is not None:
                events += self._repeats.filter(self._paste.finish(), now)
                self._paste = None
        if self._paste is not None:
            self._give_up_at = self._paste.deadline
        elif self._pending and (self._late_until is None or self._esc_emitted):
            self._give_up_at = now + self._esc_wait(now)
        else:
            self._give_up_at = None
        return events

    def flush(self, now: float) -> list[Input | Reply]:
        """Stop waiting for input whose deadline has passed, and return the resulting events."""
        events: list[Input | Reply] = []
        while self.deadline is not None and now >= self.deadline:
            events += self._repeats.flush() if self._give_up_at is None else self._give_up(now)
        return events

    def _esc_wait(self, now: float) -> float:
        if now < max(self._splitting_until, self._replies_due_until):
            return LONGEST_ESC_WAIT
        return min(ESC_WAIT + self.link_delay / 2, LONGEST_ESC_WAIT)

    def _give_up(self, now: float) -> list[Input | Reply]:
        self._give_up_at = None
        pending = self._pending
        if self._paste is not None:
            paste, self._paste = self._paste.finish(), None
            return self._repeats.filter(paste, now)
        if self._esc_emitted:  # What looked like the Esc's tail was typed after all.
            self._forget_pending()
            return self.feed(pending[1:], now)
        may_be_alt = len(pending) == 2 and pending[0] in ESC and pending[1] in STRING_STARTS
        if may_be_alt and now >= self._replies_due_until:
            self._forget_pending()
            return self._repeats.filter(decode_character(pending.decode()), self._last_read)
        self._late_until = now + TAIL_WAIT + self.link_delay
        self._esc_emitted = pending == ESC
        if not self._esc_emitted:
            return []
        return self._repeats.filter(Key("esc"), self._last_read)

    def _may_be_tail(self, data: bytes, now: float) -> bool:
        tails = b"[OP\\" if now < self._replies_due_until else b"[O"
        return self._pending != ESC or data[0] in tails

    def _forget_pending(self) -> None:
        self._pending, self._late_until, self._esc_emitted = b"", None, False

    def _read_token(
        self, data: bytes, start: int, arrived: float, events: list[Input | Reply]
    ) -> int:
        """Decode the token at `start` into `events`, and return where the token ends."""
        found = TOKEN.match(data, start)
        assert found, "the last alternative matches any byte"
        token, kind = found[0], found.lastgroup
        if kind == "partial":
            # A sequence that is already too long will be dropped, so it need not be kept whole.
            self._pending = token[: LONGEST_SEQUENCE + 1]
            return found.end()
        late = self._late_until is not None
        if late:
            self._splitting_until = self._last_read + SPLIT_MEMORY
        self._forget_pending()
        event: Input | Reply | None = None
        if token == PASTE_START:
            self._paste = PasteReader(arrived)
        elif kind == "sequence" and len(token) <= LONGEST_SEQUENCE:
            event = self._decode_sequence(token[1:].decode("latin-1"), late)
        elif kind == "string" and len(token) <= LONGEST_SEQUENCE:
            event = decode_string(token[1:].decode("latin-1"))
        elif kind == "character":
            text = token.decode(errors="replace")
            event = None if "\ufffd" in text else decode_character(text)
        if isinstance(event, CursorReport):
            self._replies_due_until = -math.inf
        events += self._repeats.filter(event, arrived)
        return found.end()

    def _decode_sequence(self, sequence: str, late: bool) -> Input | Reply | None:
        event = decode_sequence(sequence, self._term)
        if isinstance(event, Focus):
            self._held.clear()
        if not isinstance(event, Keystroke):
            return event
        key, place = event
        # A release takes the name of its press, even if Shift or Ctrl was released in between.
        if key.phase is Phase.RELEASE:
            return key._replace(name=self._held.pop(place, key.name), text="")
        if late:
            return None
        if key.phase is Phase.REPEAT:
            return key._replace(name=self._held.get(place, key.name))
        self._held[place] = key.name
        return key
