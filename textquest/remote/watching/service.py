"""The server's side of watching: who may watch whom, and passing frames on.

A watcher gets a frame only after asking for it, and then the latest, so a slow one skips frames and
delays nobody.
"""

from attrs import define

from textquest.remote.boards.records import WITHHELD
from textquest.remote.boards.service import BoardsService, today
from textquest.remote.chat.service import ChatService
from textquest.remote.protocol import Refused, handles
from textquest.remote.server.hub import Hub, Service
from textquest.remote.server.rate_limit import RateLimit
from textquest.remote.server.session import Session
from textquest.remote.watching.frames import MAX_FRAME_BYTES, PlayerState

MAX_WATCHERS = 8
NAME_COLUMNS = 40


@define
class Watch:
    watched: Session
    avoids_daily: bool  # Today's daily run would spoil the watcher's own try.
    ready: bool = True  # The watcher has taken the last frame.
    waiting: tuple[bytes, PlayerState] | None = None  # It came while the watcher wasn't ready.


class WatchingService(Service):
    name = "watching"

    def __init__(self, hub: Hub) -> None:
        super().__init__(hub)
        self._watches: dict[Session, Watch] = {}  # The key is the watcher.
        self._starts = RateLimit(10, "visit", 60)  # The player is told of each.

    async def left(self, session: Session) -> None:
        self.stop(session)
        for watcher in self._watchers_of(session):
            self._end(watcher, f"{session.player.short_label(NAME_COLUMNS)} has left.")

    def preferences_changed(self, session: Session) -> None:
        for watcher in self._watchers_of(session):
            if not self._allows(session, watcher):
                self._end(
                    watcher, f"{session.player.short_label(NAME_COLUMNS)} can no longer be watched."
                )

    @handles("watch.start")
    async def start(self, session: Session, player_id: str) -> None:
        avoids_daily = await self.hub.service(BoardsService).has_try_to_spoil(session.player)
        self.stop(session)
        watched = self.hub.sessions.get(player_id)
        if not watched or watched is session or not self._allows(watched, session):
            raise Refused("That player can't be watched just now.")
        if len(self._watchers_of(watched)) >= MAX_WATCHERS:
            raise Refused(
                f"{watched.player.label} has {MAX_WATCHERS} watchers, which is the limit."
            )
        self._starts.check(session.player.id)
        self._watches[session] = Watch(watched, avoids_daily)
        self._tell_of_watchers(watched)

    @handles("watch.stop")
    def stop(self, session: Session) -> None:
        if watch := self._watches.pop(session, None):
            self._tell_of_watchers(watch.watched)

    @handles("watch.show")
    def show(self, session: Session, frame: bytes, state: PlayerState, daily_day: str) -> None:
        """Pass on a frame. An empty one means that the player is in no game."""
        for watcher in self._watchers_of(session) if len(frame) <= MAX_FRAME_BYTES else ():
            if self._watches[watcher].avoids_daily and daily_day and daily_day == today():
                self._end(watcher, WITHHELD)
            else:
                self._watches[watcher].waiting = frame, state
                self._send_waiting(watcher)

    @handles("watch.next")
    def next_frame(self, session: Session) -> None:
        if watch := self._watches.get(session):
            watch.ready = True
            self._send_waiting(session)

    def _send_waiting(self, watcher: Session) -> None:
        watch = self._watches[watcher]
        if watch.ready and watch.waiting:
            watcher.push("watch.frame", watch.watched.player.id, *watch.waiting)
            watch.ready, watch.waiting = False, None

    def _allows(self, watched: Session, watcher: Session) -> bool:
        is_muted = self.hub.service(ChatService).has_muted(watched, watcher)
        return watched.preferences.watchable and not is_muted

    def _watchers_of(self, session: Session) -> list[Session]:
        return [watcher for watcher, watch in self._watches.items() if watch.watched is session]

    def _end(self, watcher: Session, reason: str) -> None:
        watcher.push("watch.ended", self._watches[watcher].watched.player.id, reason)
        self.stop(watcher)

    def _tell_of_watchers(self, watched: Session) -> None:
        watchers = self._watchers_of(watched)
        self.hub.service(ChatService).set_room(watched, [watched, *watchers])
        watched.push("watch.watchers", [watcher.player for watcher in watchers])
