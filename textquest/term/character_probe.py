"""Measuring how wide a terminal draws East Asian Ambiguous characters, and if it can repeat them.

Many terminals lack the `rep` that their terminfo entry lists, and others repeat only ASCII.
"""

from textquest.input.terminal_replies import CursorReport

ROW = 1  # On the first row, a position report would look like F3 with a modifier.
PROBE = f"\x1b[{ROW + 1}H▲\x1b[2b".encode()  # This draws one triangle, and asks for two more.
# The cursor is left in one of these columns if a triangle is narrow.
NOT_REPEATED, REPEATED = 1, 3
PROBE_WINDOW = 7  # The window must be this wide and tall, or its edge could stop the cursor.


def is_wide(column: int) -> bool:
    return column > NOT_REPEATED and column != REPEATED


class CharacterProbe:
    """A counter of cursor reports, which picks out the one that answers `PROBE`."""

    def __init__(self) -> None:
        self.wanted = True
        self._answers_left = 0

    def sent(self, unanswered: int) -> None:
        """Record that the probe was sent, and that `unanswered` queries await replies."""
        self.wanted, self._answers_left = False, unanswered

    def lost(self) -> None:
        """Record that no outstanding query will be answered."""
        self.wanted, self._answers_left = self.wanted or self._answers_left > 0, 0

    def column(self, report: CursorReport) -> int | None:
        """Return the cursor's column if `report` answers the probe, or else None."""
        self._answers_left -= 1
        return report.x if self._answers_left == 0 and report.y == ROW else None
