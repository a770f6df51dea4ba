"""The server's side of live races. It gathers the racers, and passes on where each one is."""

import itertools
import time
from collections.abc import Callable

from attrs import Factory, define

from textquest.core.errors import TextquestError
from textquest.core.limits import NAME_LENGTH, REPLAY_TICKS, TICKS_PER_SECOND
from textquest.core.rng import fresh_seed
from textquest.core.text import capitalised
from textquest.play.ghosts import HeroPlace
from textquest.play.race.standings import Standing, run_race
from textquest.play.run_log import RunLog
from textquest.remote.boards.records import rules_of
from textquest.remote.chat.service import ChatService
from textquest.remote.messages import Invitation
from textquest.remote.protocol import Refused, handles
from textquest.remote.races.records import (
    KIND,
    MAX_RACERS,
    NEW_ROOM,
    Course,
    Room,
    StartOrder,
    first_courses,
)
from textquest.remote.server.hub import Hub, Service
from textquest.remote.server.session import Session, push_to

COUNTDOWN_SECONDS, REMATCH_SECONDS = 5, 3
ANONYMOUS = "Join a race"  # An invitation names no player who is hidden.
BEGUN = "That race has begun without you, so here is another."


@define(eq=False)
class Racer:
    standing: Standing
    places: list[HeroPlace] = Factory(list)
    sent: dict["Racer", int] = Factory(dict)  # This many of each rival's places have been sent.


@define(eq=False)
class Race:
    id: str
    course: Course
    present: list[Session] = Factory(list)
    racers: dict[Session, Racer] = Factory(dict)  # This is empty until the start, and then fixed.
    seed: int = 0
    began: float = 0
    previous: "Race | None" = None  # Until a rematch starts, this is the race before it.
    rematch: "Race | None" = None

    def rivals_of(self, session: Session) -> list[Racer]:
        return [racer for other, racer in self.racers.items() if other is not session]


def judge(on_step: Callable[[], None], course: Course, seed: int, log: str) -> Standing:
    """Play a racer's inputs on the race's own setup, and return how they did."""
    rules = rules_of(course.game)
    first, entries = rules.kit.begin(course.setup(seed)), RunLog.unpack(log, "", None).entries
    return run_race(rules, "", first, entries, course.depths, on_step)[0]


class RacesService(Service):
    name = "races"

    def __init__(self, hub: Hub) -> None:
        super().__init__(hub)
        self._rooms: dict[str, Race] = {}  # These races have not started. The oldest is first.
        self._race_of: dict[Session, Race] = {}
        self._numbers = itertools.count(1)

    async def left(self, session: Session) -> None:
        self._remove(session)

    async def names_changed(self) -> None:
        for room in [*self._rooms.values()]:
            self._announce(room)

    @handles("races.join")
    def join(self, session: Session, wanted: str) -> Room:
        """Put a player in a room: the one wanted, or else any that has space, or a new one."""
        self._remove(session)
        rooms = {id: room for id, room in self._rooms.items() if len(room.present) < MAX_RACERS}
        if wanted.isdigit() and wanted not in rooms:
            session.push("notice", BEGUN)
        room = None if wanted == NEW_ROOM else rooms.get(wanted) or next(iter(rooms.values()), None)
        return self._enter(session, room or self._open_room(first_courses()[0]))

    @handles("races.rematch")
    def rematch(self, session: Session) -> Room:
        if not (last := self._race_of.get(session)):
            raise Refused("That race is over.")
        room = last.rematch
        if not (room and room.id in self._rooms and len(room.present) < MAX_RACERS):
            room = last.rematch = self._open_room(last.course)
            room.previous = last
        self._remove(session, announce_rematch=False)
        done = (other for other, racer in last.racers.items() if racer.standing.state != "racing")
        push_to({*done} & {*last.present}, "notice", f"{_name_of(session)} wants a rematch.")
        return self._enter(session, room)

    @handles("races.leave")
    def leave(self, session: Session, race_id: str) -> None:
        if (race := self._race_of.get(session)) and race.id == race_id:
            self._remove(session)

    @handles("races.choose")
    def choose(self, session: Session, course: Course) -> None:
        if (room := self._race_of.get(session)) and not room.racers:
            room.course = course.checked()
            self._announce(room)

    @handles("races.start")
    def start(self, session: Session) -> None:
        if (room := self._race_of.get(session)) and not room.racers and len(room.present) > 1:
            self._start(room, COUNTDOWN_SECONDS)

    @handles("races.places")
    def exchange_places(self, session: Session, places: list[HeroPlace]) -> None:
        """Take a racer's latest places, and answer with the rivals'. A paused racer gets none."""
        if not ((race := self._race_of.get(session)) and (racer := race.racers.get(session))):
            return
        most = min(2 * TICKS_PER_SECOND * (time.monotonic() - race.began + 60), REPLAY_TICKS)
        taken = places[: max(int(most) - len(racer.places), 0)]
        racer.places += (place._replace(route=place.route[:NAME_LENGTH]) for place in taken)
        news = []
        for rival in race.rivals_of(session):
            news.append(rival.places[racer.sent.get(rival, 0) :][: 10 * TICKS_PER_SECOND])
            racer.sent[rival] = racer.sent.get(rival, 0) + len(news[-1])
        session.push("races.places", race.id, news)

    @handles("races.finish")
    async def finish(self, session: Session, log: str, assisted: bool) -> None:
        race = self._race_of.get(session)
        if race and (racer := race.racers.get(session)) and racer.standing.state == "racing":
            try:
                judged = await self.hub.worker.run(judge, race.course, race.seed, log)
            except TextquestError:
                self._settle(race, racer, racer.standing._replace(state="left"))
                raise Refused("The server could not follow your run, so it has no place.") from None
            self._settle(race, racer, judged._replace(name=racer.standing.name, assisted=assisted))

    def _open_room(self, course: Course) -> Race:
        room = Race(str(next(self._numbers)), course)
        self._rooms[room.id] = room
        return room

    def _enter(self, session: Session, room: Race) -> Room:
        room.present.append(session)
        self._race_of[session] = room
        self.hub.service(ChatService).set_room((KIND, room.id), [*room.present])
        self.hub.presence.set_doing(session, "Waiting to race")
        view = _view_of(room)
        self._announce(room)
        return view

    def _remove(self, session: Session, announce_rematch: bool = True) -> None:
        if not (race := self._race_of.pop(session, None)):
            return
        race.present.remove(session)
        self.hub.service(ChatService).set_room((KIND, race.id), [*race.present])
        self.hub.presence.set_doing(session, "")
        if not (racer := race.racers.get(session)):
            self._announce(race)
        elif racer.standing.state == "racing":
            self._settle(race, racer, racer.standing._replace(state="left"))
        if announce_rematch and race.rematch and race.rematch.id in self._rooms:
            self._announce(race.rematch)

    def _announce(self, room: Race) -> None:
        """Tell a room's players and the lobby of a change in it, which may start a rematch."""
        count, presence = len(room.present), self.hub.presence
        if room.previous and not room.previous.present:
            room.previous = None
            if count > 1:
                self._start(room, REMATCH_SECONDS)
                return
        push_to(room.present, "races.room", _view_of(room))
        if 0 < count < MAX_RACERS:
            hosts = (_name_of(each) for each in room.present if not each.preferences.hidden)
            label = next((f"Join {name}'s race" for name in hosts), ANONYMOUS)
            detail = f"{capitalised(room.course.title)}, {count} waiting"
            presence.invite(Invitation(KIND, room.id, label, detail))
        else:
            presence.withdraw(KIND, room.id)
        if not count:
            del self._rooms[room.id]

    def _start(self, race: Race, seconds: int) -> None:
        del self._rooms[race.id]
        self.hub.presence.withdraw(KIND, race.id)
        race.seed = int(race.course.seed) if race.course.seed else fresh_seed()
        race.began, race.previous = time.monotonic(), None
        race.racers = {session: Racer(Standing(_name_of(session))) for session in race.present}
        for session in race.present:
            rivals = [rival.standing.name for rival in race.rivals_of(session)]
            session.push(
                "races.start", StartOrder(race.id, race.course, race.seed, rivals, seconds)
            )
            self.hub.presence.set_doing(session, f"Racing {race.course.title}")

    def _settle(self, race: Race, racer: Racer, standing: Standing) -> None:
        """Give a racer their last standing, and tell the feed of the winner once all have one."""
        racer.standing = standing
        for session in race.present:
            rivals = [rival.standing for rival in race.rivals_of(session)]
            session.push("races.standings", race.id, rivals)
        ranked = sorted(race.racers.items(), key=lambda each: each[1].standing.order)
        (winner, best), (_, second) = ((session, each.standing) for session, each in ranked[:2])
        is_decided = all(each.standing.state != "racing" for each in race.racers.values())
        if is_decided and best.state == "finished" and best.order != second.order:
            self.hub.presence.post(winner, f"won a race of {len(ranked)} on {race.course.title}")


def _name_of(session: Session) -> str:
    return session.player.short_label()


def _view_of(room: Race) -> Room:
    awaited = room.previous.present if room.previous else []
    names, others = ([*map(_name_of, group)] for group in (room.present, awaited))
    return Room(room.id, room.course, names, others)
