"""A player's part in a live race. It never waits for the server during play."""

from collections.abc import Callable
from typing import Any

from textquest.games import load_frontend
from textquest.play.ghosts import HeroPlace
from textquest.play.race.race import Race, RaceStart
from textquest.play.race.rival import Rival
from textquest.play.race.standings import Standing
from textquest.play.realtime_frontend import RealTimeFrontend
from textquest.play.realtime_session import SavedSession
from textquest.remote.boards.records import rules_of
from textquest.remote.player.hosted_shell import HostedShell
from textquest.remote.protocol import handles
from textquest.remote.races.records import Course, StartOrder

SEND_TICKS = 3  # The hero's places are sent this many at a time.


def race_start(course: Course, seed: int) -> RaceStart[Any]:
    frontend, rules = load_frontend(course.game), rules_of(course.game)
    assert isinstance(frontend, RealTimeFrontend)
    return RaceStart(frontend, rules, rules.kit.begin(course.setup(seed)), course.depths)


class LiveRace(Race[Any]):
    def __init__(
        self, shell: HostedShell, order: StartOrder, open_rematch: Callable[[], object]
    ) -> None:
        rivals = [Rival(Standing(name)) for name in order.rivals]
        super().__init__(shell, race_start(order.course, order.seed), rivals, open_rematch)
        self._server, self._listeners, self._id = shell.server, shell.listeners, order.id
        self._sent = 0
        self._listeners.append(self)

    def on_stepped(self) -> None:
        super().on_stepped()
        places, session = self.trail.places, self.session
        if len(places) >= self._sent + SEND_TICKS or self.is_over:
            self._server.tell("races.places", places[self._sent :])
            self._sent = len(places)
        if self.is_over and isinstance(session, SavedSession) and session.log:
            self._server.tell("races.finish", session.log.pack(), self.own.assisted)

    def on_closed(self) -> None:
        self._listeners.remove(self)
        if not self.wants_rematch:  # Asking for the rematch takes the player out of this race.
            self._server.tell("races.leave", self._id)

    @handles("races.places")
    def on_places(self, race_id: str, news: list[list[HeroPlace]]) -> None:
        for rival, places in zip(self.rivals, news if race_id == self._id else (), strict=False):
            rival.places += places

    @handles("races.standings")
    def on_standings(self, race_id: str, standings: list[Standing]) -> None:
        for rival, new in zip(self.rivals, standings if race_id == self._id else (), strict=False):
            rival.standing = new
