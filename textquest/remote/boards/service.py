"""The server's side of the boards."""

import logging

from textquest.core.text import printable
from textquest.remote.protocol import handles
from textquest.remote.server.hub import Service
from textquest.remote.server.session import Session
from textquest.store.scores import Leaderboard, Score

log = logging.getLogger(__name__)


class BoardsService(Service):
    name = "boards"

    @handles("boards.add")
    async def add(self, session: Session, score: Score) -> str:
        return await self.hub.database.run(lambda _: self._leaderboard(session).add(score))

    @handles("boards.scores")
    async def scores(self, session: Session) -> list[Score]:
        return await self.hub.database.run(lambda _: self._leaderboard(session).scores())

    def _leaderboard(self, session: Session) -> Leaderboard:
        def tell_host(text: str) -> None:
            log.warning("%s: %s", session, printable(text))

        player = session.player
        return Leaderboard(self.hub.home, player.name, player.id, tell_host=tell_host)
