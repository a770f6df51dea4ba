"""The state of a level in progress."""

from typing import NamedTuple

from attrs import define, field

from textquest.core.game import Event
from textquest.core.geometry import Point
from textquest.core.rng import Rng
from textquest.core.state import Derived, Shared, State, Transient
from textquest.games.crystal.rules.actors import ASLEEP, Bomb, Bullet, Hero, Monster, Spell
from textquest.games.crystal.rules.barriers import terrain_of
from textquest.games.crystal.rules.difficulty import NORMAL, Difficulty
from textquest.games.crystal.rules.level import Level, Map, Place
from textquest.games.crystal.rules.powers import Power
from textquest.games.crystal.rules.tables import Kind, Tuning
from textquest.games.crystal.rules.terrain import Terrain


@define
class Room(State):
    """What a map held when the hero last left it. Clones share rooms, so none is ever changed."""

    LAST_ORIGINAL_FIELD = "opened"

    monsters: tuple[Monster, ...]
    things: dict[Point, str]
    opened: int = 0  # A bit for each barrier.


class Checkpoint(NamedTuple):
    place: Place
    score: int


@define
class World(State):
    LAST_ORIGINAL_FIELD = "events"

    level: Level
    difficulty: Difficulty
    powers: frozenset[Power]
    rng: Rng
    hero: Hero
    rooms: Shared[tuple[Room, ...]]
    checkpoint: Checkpoint  # Where he came into the current map.
    map: Derived[Map]
    terrain: Derived[Terrain]
    monsters: list[Monster]
    things: Shared[dict[Point, str]]
    bullets: list[Bullet]
    next_id: int
    score: int = 0
    opened: int = 0
    bombs: list[Bomb] = field(factory=list)
    rays: list[Bullet] = field(factory=list)
    spell: Spell | None = None
    prison: tuple[Point, ...] = ()  # The spikes among `things` that a spell put there.
    events: Transient[list[Event]] = field(factory=list)

    @property
    def map_number(self) -> int:
        return self.checkpoint.place.map

    @property
    def tuning(self) -> Tuning:
        return self.level.tables.tuning

    @property
    def boss(self) -> Monster | None:
        return next((monster for monster in self.monsters if monster.kind.boss), None)

    @property
    def crystal(self) -> Point | None:
        """Where the crystal is, if it is on this map and no boss holds it."""
        place = self.level.crystal
        return (place.x, place.y) if place.map == self.map_number and not self.boss else None

    def emit(self, kind: str, x: int, y: int, what: str = "") -> None:
        self.events.append(Event(kind, x, y, what))

    def remove_thing(self, cell: Point) -> None:
        self.things = dict(self.things)
        del self.things[cell]

    def open_barriers(self, bits: int) -> None:
        if bits & ~self.opened:
            for bit, barrier in enumerate(self.map.barriers):
                if (bits & ~self.opened) >> bit & 1:
                    self.emit("opened", *min(barrier.cells), barrier.tile)
            self.opened |= bits
            self.terrain = terrain_of(self.map, self.opened)

    def shatter_prison(self) -> None:
        if self.prison:
            self.things = {at: thing for at, thing in self.things.items() if at not in self.prison}
            self.prison = ()

    def room(self) -> Room:
        """The current map as it is now. It shares the live monsters."""
        return Room(tuple(self.monsters), self.things, self.opened)

    def all_rooms(self) -> tuple[Room, ...]:
        return (*self.rooms[: self.map_number], self.room(), *self.rooms[self.map_number + 1 :])

    def spawn(self, kind: Kind, x: int, y: int) -> Monster:
        monster = hatch(kind, self.level, self.next_id, x, y)
        monster.minion = True
        self.next_id += 1
        self.monsters = [*self.monsters, monster]  # Someone may be going through the old list.
        return monster

    def leave_map(self) -> None:
        self.shatter_prison()
        if boss := self.boss:
            # It recovers, or stepping out and in again would make a checkpoint of its wounds.
            others = [m for m in self.monsters if m is not boss and not m.minion]
            self.monsters = [*others, hatch(boss.kind, self.level, boss.id, *self.map.perches[0])]
        self.rooms = self.all_rooms()

    def enter_map(self, place: Place) -> None:
        room = self.rooms[place.map]
        self.checkpoint = Checkpoint(place, self.score)
        self.map = self.level.maps[place.map]
        self.opened = room.opened
        self.terrain = terrain_of(self.map, room.opened)
        self.monsters = [monster.copy() for monster in room.monsters]
        self.things = room.things
        self.bullets, self.bombs, self.rays = [], [], []
        self.spell, self.prison = None, ()


def hatch(kind: Kind, level: Level, number: int, x: int, y: int) -> Monster:
    mood = ASLEEP if kind.boss else ""
    return Monster(
        kind, number, x, y, x, y, kind.full_hp(level.stage), reload=kind.reload * NORMAL, mood=mood
    )


def populate(level: Level) -> tuple[Room, ...]:
    """Every map as it is before the hero comes."""
    rooms = []
    count = 0
    for drawn in level.maps:
        placed = enumerate(drawn.monsters, count)
        monsters = tuple(hatch(kind, level, number, x, y) for number, (kind, x, y) in placed)
        rooms.append(Room(monsters, dict(drawn.things)))
        count += len(monsters)
    return tuple(rooms)
