"""Measuring how wide the terminal draws East Asian Ambiguous characters."""

from textquest.input.terminal_replies import CursorReport

ROW = 1  # On the first row, a position report would look like F3 with a modifier.
PROBE = f"\x1b[{ROW + 1}H▲".encode()


class WidthProbe:
    """A counter of cursor reports, which picks out the one that answers `PROBE`."""

    def __init__(self) -> None:
        self.wanted = True
        self._answers_left = 0

    def sent(self, unanswered: int) -> None:
        """Record that the width probe was sent, and that `unanswered` queries await replies."""
        self.wanted, self._answers_left = False, unanswered

    def lost(self) -> None:
        """Record that no outstanding query will be answered."""
        self.wanted, self._answers_left = self.wanted or self._answers_left > 0, 0

    def shows_wide(self, report: CursorReport) -> bool:
        """Return whether `report` answers the probe, and shows more than one column."""
        self._answers_left -= 1
        return self._answers_left == 0 and report.y == ROW and report.x > 1
