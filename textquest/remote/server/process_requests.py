"""The requests that every player's process makes: for disk space, for CPU time and to log."""

import logging

from textquest.core.text import printable
from textquest.remote.messages import SessionResult
from textquest.remote.protocol import handles
from textquest.remote.server.hub import Service
from textquest.remote.server.session import Session

log = logging.getLogger(__name__)


class ProcessRequests(Service):
    name = "process"
    serves_transfers = True

    @handles("ping")
    def ping(self, session: Session) -> None:
        """Answer, which tells the process that its earlier messages have been handled."""

    @handles("log")
    def write_log(self, session: Session, text: str) -> None:
        log.warning("%s: %s", session, printable(text))

    @handles("disk")
    def reserve_disk(self, session: Session, size: int, essential: bool) -> int:
        return self.hub.quota.reserve(session.folder, size, essential)

    @handles("cpu")
    def job_delay(self, session: Session, used: float) -> float:
        return self.hub.bot_allowance.delay(max(used, 0))

    @handles("result")
    def finish(self, session: Session, result: SessionResult) -> None:
        session.result = result
