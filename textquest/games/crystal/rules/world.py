"""The state of a level in progress."""

from typing import NamedTuple

from attrs import define, field

from textquest.core.game import Event
from textquest.core.geometry import Point
from textquest.core.rng import Rng
from textquest.games.crystal.rules.actors import ASLEEP, Bullet, Hero, Monster
from textquest.games.crystal.rules.difficulty import NORMAL, Difficulty
from textquest.games.crystal.rules.level import Kind, Level, Map, Place
from textquest.games.crystal.rules.powers import Power
from textquest.games.crystal.rules.terrain import Terrain


class Room(NamedTuple):
    """What a map held when the hero last left it. Clones share rooms, so none is ever changed."""

    monsters: tuple[Monster, ...]
    things: dict[Point, str]


class Checkpoint(NamedTuple):
    place: Place
    score: int


@define
class World:
    level: Level
    difficulty: Difficulty
    powers: frozenset[Power]
    rng: Rng
    hero: Hero
    rooms: tuple[Room, ...]
    checkpoint: Checkpoint  # Where he came into the current map.
    map: Map
    terrain: Terrain
    monsters: list[Monster]
    things: dict[Point, str]  # Shared with clones and rooms: replace it, never change it.
    bullets: list[Bullet]
    next_id: int
    score: int = 0
    events: list[Event] = field(factory=list)

    @property
    def map_number(self) -> int:
        return self.checkpoint.place.map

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

    def spawn(self, kind: Kind, x: int, y: int) -> Monster:
        monster = hatch(kind, self.next_id, x, y)
        monster.minion = True
        self.next_id += 1
        self.monsters = [*self.monsters, monster]  # Someone may be going through the old list.
        return monster

    def leave_map(self) -> None:
        rooms = list(self.rooms)
        rooms[self.map_number] = Room(tuple(self.monsters), self.things)
        self.rooms = tuple(rooms)

    def enter_map(self, place: Place) -> None:
        room = self.rooms[place.map]
        self.checkpoint = Checkpoint(place, self.score)
        self.map = self.level.maps[place.map]
        self.terrain = self.map.terrain
        self.monsters = [monster.copy() for monster in room.monsters]
        self.things = room.things
        self.bullets = []

    def copy(self) -> "World":
        return World(
            self.level,
            self.difficulty,
            self.powers,
            Rng(self.rng.state),
            self.hero.copy(),
            self.rooms,
            self.checkpoint,
            self.map,
            self.terrain,
            [monster.copy() for monster in self.monsters],
            self.things,
            [bullet.copy() for bullet in self.bullets],
            self.next_id,
            self.score,
        )


def hatch(kind: Kind, number: int, x: int, y: int) -> Monster:
    mood = ASLEEP if kind.boss else ""
    return Monster(kind, number, x, y, x, y, kind.hp, reload=kind.reload * NORMAL, mood=mood)


def populate(level: Level) -> tuple[Room, ...]:
    """Every map as it is before the hero comes."""
    rooms = []
    count = 0
    for drawn in level.maps:
        placed = enumerate(drawn.monsters, count)
        monsters = tuple(hatch(kind, number, x, y) for number, (kind, x, y) in placed)
        rooms.append(Room(monsters, dict(drawn.things)))
        count += len(monsters)
    return tuple(rooms)
