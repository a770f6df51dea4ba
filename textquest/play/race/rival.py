"""Another racer, whose ghost keeps to the player's own clock."""

from collections.abc import Iterable

from textquest.play.ghosts import HeroPlace
from textquest.play.race.standings import Standing

# A live rival's places come a few at a time. The ghost hurries only if more than this many wait.
SMOOTHED_TICKS = 6


class Rival:
    def __init__(self, standing: Standing, places: Iterable[HeroPlace] = ()) -> None:
        self.standing, self.places = standing, list(places)
        self._shown = 0  # The ghost has been through this many of the places.

    @property
    def place(self) -> HeroPlace | None:
        """Where the ghost is, or None before the start and after the end of its run."""
        has_ended = self.standing.state != "racing" and self._shown == len(self.places)
        return self.places[self._shown - 1] if self._shown and not has_ended else None

    def advance(self, ticks: int) -> None:
        """Move the ghost on by a tick. It never gets further into its run than `ticks`."""
        known = min(ticks, len(self.places))
        self._shown = min(self._shown + 1 + (known - self._shown) // SMOOTHED_TICKS, known)
