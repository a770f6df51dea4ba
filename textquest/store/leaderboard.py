"""What the games ask of a server's boards. A game sends its inputs there, and never its figures."""

from typing import NamedTuple, Protocol

from textquest.core.game import Setup


class Submission(NamedTuple):
    """A run that has ended, for the server to play again and rank."""

    game: str
    pack: str  # This is the id of the run's pack, or "" for a built-in level.
    run_id: str
    log: str  # This is the packed `RunLog`.
    digest: str  # The run must end in this state, or else it was played on other levels or tables.
    assisted: bool = False
    chosen_seed: bool = False


class Leaderboard(Protocol):
    def begin(self, setup: Setup, run_id: str) -> None:
        """Take note that a run has begun, since a daily run has only one scored try."""

    def submit(self, run: Submission) -> None:
        """Return once the server has stored the run, or raise a `TextquestError`."""

    def show(self) -> None:
        """Open the menu of boards."""
